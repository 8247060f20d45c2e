package diagnose

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// nodeUpdate is the way from the config that a node runs to the one that it was sent to. The two may be the same.
type nodeUpdate struct {
	pool     *pool
	from, to string
	parts    []part
	// isUpgrade is set if the two configs are from different releases.
	isUpgrade bool
}

func (u *nodeUpdate) where(test func(part) bool) []part {
	return slices.DeleteFunc(slices.Clone(u.parts), func(p part) bool { return !test(p) })
}

// updateOf decodes what a node was doing. Where the dump has no Node, its pool tells.
func (c *cluster) updateOf(n *node) *nodeUpdate {
	p := c.poolOrStandIn(n.poolName())
	if n.isListed {
		return c.decodeUpdate(p, n.current, n.desired)
	}
	return c.decodeUpdate(p, p.Status.Configuration.Name, p.target())
}

func (c *cluster) decodeUpdate(p *pool, from, to string) *nodeUpdate {
	u := &nodeUpdate{pool: p, from: from, to: to}
	owners := map[merge.Item]*merge.Fragment{}
	for _, f := range c.selected(p) {
		for _, asked := range partsOf(f) {
			if owners[asked.Item] == nil && c.rendered[to] == nil {
				u.parts = append(u.parts, asked)
			}
			owners[asked.Item] = f
		}
	}
	if after := c.rendered[to]; after != nil {
		u.parts = partsOf(c.parse(*after)[0])
	}
	if c.rendered[from] != nil && c.rendered[to] != nil && from != to {
		u.isUpgrade = merge.BuildOf(c.rendered[from]) != merge.BuildOf(c.rendered[to])
		c.markChanges(u)
	}
	for i := range u.parts {
		asked := &u.parts[i]
		asked.owner = owners[asked.Item]
		asked.input = c.inputOf(*asked, u)
	}
	return u
}

// markChanges says of each part what the update does to it, and adds those that it removes.
func (c *cluster) markChanges(u *nodeUpdate) {
	found, _ := c.compare(c.rendered[u.from], c.rendered[u.to]) // the render controller has parsed both
	edits := map[merge.Item]diff.Change{}
	for _, change := range found {
		if strings.HasPrefix(change.Name, "spec.config.passwd") {
			change.Kind, change.Name = userPart, "core"
		}
		if change.Action != "encoding" {
			edits[merge.Item{Kind: change.Kind, Name: change.Name}] = change
		}
	}
	changeOf := func(item merge.Item, action string) diff.Change {
		if change, isEdited := edits[item]; isEdited || action == "" {
			return change
		}
		return diff.Change{Kind: item.Kind, Name: c.nameOf(item), Action: action}
	}
	before := partsOf(c.parse(*c.rendered[u.from])[0])
	had, has := itemsIn(before), itemsIn(u.parts)
	for i, asked := range u.parts {
		if had[asked.Item] {
			u.parts[i].change = changeOf(asked.Item, "")
		} else {
			u.parts[i].change = changeOf(asked.Item, "added")
		}
	}
	for _, old := range before {
		if !has[old.Item] && old.Kind != imagePart {
			old.change = changeOf(old.Item, "removed")
			u.parts = append(u.parts, old)
		}
	}
}

func itemsIn(parts []part) map[merge.Item]bool {
	items := map[merge.Item]bool{}
	for _, p := range parts {
		items[p.Item] = true
	}
	return items
}

func (c *cluster) inputOf(p part, u *nodeUpdate) input {
	switch {
	case p.owner != nil && !isGenerated(p.owner):
		return c.sourceOf(p.owner)
	case p.Kind == imagePart:
		return releaseInput()
	case p.owner == nil && c.leavesOutWorker(u.pool):
		return selectorInput(u.pool)
	case p.owner == nil:
		return input{}
	// A new release changes what the controllers generate, though nobody has edited what they generate it from.
	case u.isUpgrade && p.isTouched() && !u.isNewSource(p.owner):
		return releaseInput()
	}
	if _, found := configBehind(p.owner); found {
		return c.sourceOf(p.owner)
	}
	if !p.isTouched() {
		return input{}
	}
	in := c.generatedInput(p.owner, p.change)
	if in == configInput("FeatureGate") { // a feature set cannot be taken back
		in.edit = ""
	}
	return in
}

// leavesOutWorker reports whether a custom pool takes the worker's MachineConfigs away from the nodes that join it.
func (c *cluster) leavesOutWorker(p *pool) bool {
	return slices.ContainsFunc(c.mistakes(), func(f finding.Finding) bool {
		return f.Code == finding.CodePoolWithoutWorker && f.Object == selectorInput(p).name
	})
}

// selectorInput is a pool, as the object that chooses MachineConfigs.
func selectorInput(p *pool) input {
	return input{name: "MachineConfigPool " + p.Name, edit: oc("edit", "machineconfigpool", p.Name)}
}

// isNewSource reports whether the config that the pool's nodes run was merged without a MachineConfig.
func (u *nodeUpdate) isNewSource(f *merge.Fragment) bool {
	running := u.pool.Status.Configuration.Source
	return len(running) > 0 && !isSource(running, f.Name)
}

// namedIn returns the parts that a message speaks of. The innermost error counts first, since the command line
// before it names every package and argument of the update; with onlyInner, that line does not count at all.
func (u *nodeUpdate) namedIn(text string, onlyInner bool) []part {
	places := []string{message.Innermost(text)}
	if !onlyInner {
		places = append(places, text)
	}
	for _, words := range places {
		mentions := func(name string) bool { return message.Mentions(words, name) }
		for _, isNamed := range []func(part) bool{
			func(p part) bool {
				isToBlame := p.isUsers() || (p.isTouched() && p.Kind != imagePart)
				return isToBlame && p.isNamedIn(words, text)
			},
			func(p part) bool { return p.isTouched() && slices.ContainsFunc(p.hints, mentions) },
		} {
			if named := u.where(isNamed); len(named) > 0 {
				return named
			}
		}
	}
	return nil
}
