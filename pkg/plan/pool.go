package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/foresight"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// planner is one plan under way.
type planner struct {
	Options
	from, to  *render.Result
	cluster   cluster
	log       report.Log
	foresight *foresight.Foresight
}

// config is a rendered config, parsed once.
type config struct {
	spec manifests.MachineConfigSpec
	*contents.Contents
	// pods are by path.
	pods map[string]*staticPod
}

func parse(mc *manifests.MachineConfig) (*config, error) {
	parsed, err := contents.Of(mc)
	if err != nil {
		return nil, err
	}
	return &config{mc.Spec, parsed, podsOf(parsed)}, nil
}

// move is a node's way from one config to another.
type move struct {
	before, after *config
	// items are those that the two spell differently.
	items []merge.Item
}

// update is all that a pool's nodes have to do.
type update struct {
	// starts are the configs that some node has yet to leave.
	starts []start
	// Each start has a move, or is named in unseen if the input lacks its config.
	moves     []move
	unseen    []string
	layering  layering
	isRetuned bool
	// foreseen are the changes that no move shows.
	foreseen []foresight.Change
}

func (p *planner) planPool(pair pairs.Pair) (Pool, error) {
	pool := Pool{
		Name: pair.Name, Cost: costNames[free],
		Steps: []Step{}, Causes: []Cause{}, Errors: []string{}, Nodes: []string{},
	}
	pool.From, pool.To = pair.Names()
	if pair.To == nil {
		err := p.addRemoval(&pool, pair)
		return pool, err
	}
	p.warnIfLoose(pair)
	u, err := p.updateOf(pair)
	if err != nil {
		return pool, err
	}
	p.addRefusals(&pool, pair.To, u)
	p.addPulls(&pool, pair.To, u)
	if len(u.starts) == 0 {
		return pool, nil
	}
	if pair.From != nil {
		pool.From = u.starts[0].name
	}
	for _, s := range u.starts {
		pool.Nodes = append(pool.Nodes, s.nodes...)
	}
	slices.Sort(pool.Nodes)
	p.addUpdate(&pool, u)
	p.addRollOut(&pool, pair)
	return pool, nil
}

// addRemoval costs a pool that goes as its nodes' way back to worker.
// Where the other side has the Nodes, they are in the plan of their new pool instead.
func (p *planner) addRemoval(pool *Pool, pair pairs.Pair) error {
	const reason = "relabel its nodes first; they then update to their new pool's config"
	pool.Steps = []Step{{Action: "remove-pool", Name: pair.Name, Reason: reason}}
	pair.To = p.to.Pool(names.Worker)
	isEmpty := p.from.HasNodes && len(pair.From.Nodes) == 0
	if pair.To == nil || p.to.HasNodes || isEmpty || names.IsBuiltIn(pair.Name) {
		return nil
	}
	u, err := p.updateOf(pair)
	if err != nil {
		return err
	}
	var back Pool
	p.addUpdate(&back, u)
	pool.Cost = back.Cost
	pool.Causes = append(pool.Causes, back.Causes...)
	return nil
}

// warnIfLoose tells of a rendered config that is compared with MachineConfigs which are only a part of one.
func (p *planner) warnIfLoose(pair pairs.Pair) {
	if pair.From == nil {
		return
	}
	from, to := pair.Names()
	if (from == "" && names.IsRendered(to, "")) || (to == "" && names.IsRendered(from, "")) {
		p.log.Add(finding.CodeIncompleteInput, finding.Place{Object: "MachineConfigPool " + pair.Name},
			"one side is loose MachineConfigs and not a rendered config, so everything else in the pool counts "+
				"as a change",
			"render them with bootstrap-render sync --apply, and plan with its output")
	}
}

func (p *planner) updateOf(pair pairs.Pair) (update, error) {
	u := update{layering: p.layeringOf(pair), foreseen: p.foresight.In(pair.Name), isRetuned: isRetuned(pair)}
	u.starts = slices.DeleteFunc(p.startsOf(pair), func(s start) bool {
		isThere := s.config != nil && doc.Equal(s.config.Spec, pair.To.Config.Spec)
		return isThere && pair.From != nil && !u.layering.switches() && len(u.foreseen) == 0 && !u.isRetuned
	})
	if len(u.starts) == 0 {
		return u, nil
	}
	p.warnIfRetuned(pair)
	after, err := parse(&pair.To.Config)
	if err != nil {
		return u, err
	}
	for _, s := range u.starts {
		if s.config == nil {
			u.unseen = append(u.unseen, s.name)
			message := fmt.Sprintf("its nodes run %s, which is not in the dump, so a reboot is assumed", s.name)
			at := finding.Place{Object: "MachineConfigPool " + pair.Name}
			p.log.Add(finding.CodeIncompleteInput, at, message, "add that MachineConfig to the dump")
			continue
		}
		before, err := parse(s.config)
		if err != nil {
			return u, err
		}
		u.moves = append(u.moves, move{before, after, contents.Changed(before.Contents, after.Contents)})
	}
	return u, nil
}

func (u update) foreseesReboot() bool {
	return slices.ContainsFunc(u.foreseen, func(c foresight.Change) bool { return c.Path == "" })
}

// addRefusals adds what the render controller has refused already, and what the nodes would.
func (p *planner) addRefusals(pool *Pool, target *render.Pool, u update) {
	all := slices.Clone(target.Refusals)
	for _, m := range u.moves {
		all = append(all, m.refusals(p.cluster.storageOverrides())...)
		isRebooted := u.layering.switches() || (u.layering.after && !p.cluster.rules.ReusesLayeredImages()) ||
			u.foreseesReboot()
		if why := p.cluster.compressedRegistries(m); why != "" && !isRebooted {
			all = append(all, why)
		}
	}
	for _, refusal := range all {
		if !slices.Contains(pool.Errors, refusal) {
			pool.Errors = append(pool.Errors, refusal)
		}
	}
	pool.Refused = len(pool.Errors) > 0
}

// refusals lists the changes that degrade a running node.
func (m move) refusals(overrides []string) []string {
	var all []string
	for _, refusal := range reconcilable.Refusals(m.before.reconcilable(), m.after.reconcilable(), overrides) {
		all = append(all, refusal.Field+": "+refusal.Why)
	}
	for _, item := range m.items {
		entry := m.after.Find(item)
		if entry == nil {
			continue
		}
		if _, err := entry.Data(); err != nil && !errors.Is(err, ignition.ErrTooBig) {
			all = append(all, item.Name+": a running node reads only data URLs that decode")
		}
	}
	return all
}

func (c *config) reconcilable() reconcilable.Config {
	return reconcilable.Config{Ignition: c.Config, FIPS: c.spec.FIPS}
}
