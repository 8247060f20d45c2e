package plan

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// The costs, in rising order.
const (
	free = iota
	reload
	restart
	drain
	reboot
)

var costNames = [...]string{"none", "reload", "restart", "drain", "reboot"}

// effectOf returns an action's cost, and the step that follows the writing of the files, if it has one.
func effectOf(a action) (cost int, step Step) {
	switch a.Type {
	case "DaemonReload":
		return reload, Step{Action: "daemon-reload"}
	case "Reload":
		return reload, Step{Action: "reload-service", Name: a.Reload.ServiceName}
	case "Restart":
		return restart, Step{Action: "restart-service", Name: a.Restart.ServiceName}
	case "Drain":
		return drain, Step{}
	case "Reboot":
		return reboot, Step{}
	}
	return free, Step{}
}

// disruption is one thing that differs, and what a node's daemon does about it.
type disruption struct {
	name    string
	actions []action
}

func (d disruption) cost() int {
	worst := free
	for _, a := range d.actions {
		cost, _ := effectOf(a)
		worst = max(worst, cost)
	}
	return worst
}

const becauseOf = "because of "

func (d disruption) reason() string { return becauseOf + d.name }

// changedOSFields lists the fields that differ, of those that only a new boot takes up.
func (m move) changedOSFields() []string {
	var fields []string
	addUnless := func(same bool, field string) {
		if !same {
			fields = append(fields, field)
		}
	}
	a, b := m.before.spec, m.after.spec
	addUnless(a.OSImageURL == b.OSImageURL, "spec.osImageURL")
	addUnless(slices.Equal(a.KernelArguments, b.KernelArguments), "spec.kernelArguments")
	addUnless(cmp.Or(a.KernelType, "default") == cmp.Or(b.KernelType, "default"), "spec.kernelType")
	addUnless(slices.Equal(a.Extensions, b.Extensions), "spec.extensions")
	return fields
}

// disruptions lists what differs as a node's daemon sees it: by spelling, not by decoded content.
// It refuses or ignores directories and links.
func (m move) disruptions(p policy) []disruption {
	var all []disruption
	for _, field := range m.changedOSFields() {
		all = append(all, disruption{field, rebooting()})
	}
	for _, item := range m.items {
		switch item.Kind {
		case merge.File:
			all = append(all, disruption{item.Name, p.forFile(item.Name)})
		case merge.Unit, merge.Dropin:
			unit, _, _ := strings.Cut(item.Name, ".d/")
			all = append(all, disruption{item.Name, p.forUnit(unit)})
		}
	}
	if !doc.Equal(m.before.Config.Passwd, m.after.Config.Passwd) {
		all = append(all, disruption{"spec.config.passwd", p.SSHKey.Actions})
	}
	return all
}

// disruptionsOf joins those of all moves, and reports whether they count on rules that are not yet applied.
func (c *cluster) disruptionsOf(u update) (all []disruption, needsNewRules bool) {
	index := map[string]int{}
	for _, m := range u.moves {
		current, wanted := c.policies(m.drainsForRegistries())
		own := m.disruptions(wanted)
		needsNewRules = needsNewRules || !reflect.DeepEqual(own, m.disruptions(current))
		for _, d := range own {
			if i, seen := index[d.name]; seen {
				all[i].actions = slices.Concat(all[i].actions, d.actions)
				continue
			}
			index[d.name] = len(all)
			all = append(all, d)
		}
	}
	for _, name := range u.unseen {
		all = append(all, disruption{name, rebooting()})
	}
	if u.isRetuned {
		all = append(all, disruption{"the kernel arguments that TuneD works out", rebooting()})
	}
	_, wanted := c.policies(false)
	for _, change := range u.foreseen {
		all = append(all, disruption{change.Name, wanted.forFile(change.Path)})
	}
	return all, needsNewRules
}

// addUpdate adds the pool's cost, and the steps that each node takes.
func (p *planner) addUpdate(pool *Pool, u update) {
	all, needsNewRules := p.cluster.disruptionsOf(u)
	if needsNewRules {
		const reason = "add the new node disruption rules first, and keep the old ones until the roll-out is " +
			"over; the cost below assumes this"
		pool.addStep(Step{Action: "apply-policy", Name: "MachineConfiguration cluster", Reason: reason})
	}
	if p.addBuild(pool, u) {
		all = append(all, disruption{"on-cluster layering", rebooting()})
	}
	var worst disruption
	for _, d := range all {
		pool.Causes = append(pool.Causes, Cause{d.name, costNames[d.cost()]})
		if d.cost() > worst.cost() {
			worst = d
		}
	}
	pool.Cost = costNames[worst.cost()]
	if worst.cost() >= drain {
		pool.addStep(Step{Action: "drain", Reason: worst.reason()})
	}
	addPodSteps(pool, u.moves)
	if worst.cost() == reboot {
		pool.addStep(Step{Action: "reboot", Reason: worst.reason()})
		return
	}
	for _, d := range all {
		for _, a := range d.actions {
			if _, step := effectOf(a); step.Action != "" {
				step.Reason = d.reason()
				pool.addStep(step)
			}
		}
	}
}

// addStep adds a step, unless the pool takes it already for another reason.
func (p *Pool) addStep(step Step) {
	if !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Action == step.Action && s.Name == step.Name }) {
		p.Steps = append(p.Steps, step)
	}
}
