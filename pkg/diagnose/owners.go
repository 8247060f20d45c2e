package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func isGenerated(f *merge.Fragment) bool {
	_, stamped := f.Annotations[names.ControllerVersionAnnotation]
	return stamped || familyOf(f) != names.NotGenerated
}

func familyOf(f *merge.Fragment) names.Family {
	return names.FamilyOf(f.Name, f.Labels[manifests.RoleLabel])
}

// selection is the MachineConfigs that a pool merges, in that order.
type selection struct {
	fragments []*merge.Fragment
	// owners has the last that writes each item.
	owners map[merge.Item]*merge.Fragment
}

func selectionOf(p *pool, pieces []*merge.Fragment) *selection {
	s := &selection{merge.Select(p.MachineConfigPool, pieces), map[merge.Item]*merge.Fragment{}}
	for _, f := range s.fragments {
		for _, item := range merge.Items(f.Config) {
			s.owners[item] = f
		}
		for _, argument := range kernelargs.Split(f.Spec.KernelArguments...) {
			s.owners[merge.Item{Kind: merge.KernelArgument, Name: argument}] = f
		}
	}
	return s
}

// selection returns what a pool of the cluster selects.
func (c *cluster) selection(p *pool) *selection {
	if c.selections[p.Name] == nil {
		c.selections[p.Name] = selectionOf(p, c.pieces())
	}
	return c.selections[p.Name]
}

// ownerOf returns the MachineConfig behind a difference from an old config, or nil.
func (s *selection) ownerOf(change diff.Change, old *manifests.MachineConfig) *merge.Fragment {
	if change.Kind == "field" {
		return fieldOwner(s.fragments, change, old)
	}
	return s.owners[merge.Item{Kind: change.Kind, Name: change.Name}]
}

func (s *selection) has(name string) bool {
	return slices.ContainsFunc(s.fragments, func(f *merge.Fragment) bool { return f.Name == name })
}

// trace returns the MachineConfig and the input behind each difference between an old config and a pool's.
func (c *cluster) trace(p *pool, changes []diff.Change, old *manifests.MachineConfig) ([]Difference, []input) {
	now, atInstall := c.selection(p), selectionOf(p, c.installed().pieces)
	differences, inputs := make([]Difference, len(changes)), make([]input, len(changes))
	for i, change := range changes {
		owner := cmp.Or(now.ownerOf(change, old), atInstall.ownerOf(change, old))
		// What a lost MachineConfig overrode has another owner now, which is not to blame.
		if earlier := atInstall.ownerOf(change, old); earlier != nil && !now.has(earlier.Name) && isGenerated(owner) {
			owner = earlier
		}
		inputs[i] = c.inputBehind(owner, change, now)
		differences[i] = Difference{Change: change, Input: inputs[i].name}
		if owner != nil {
			differences[i].MachineConfig = owner.Name
		}
	}
	return differences, inputs
}

func (c *cluster) inputBehind(owner *merge.Fragment, change diff.Change, now *selection) input {
	switch {
	case owner == nil:
		return templateInput(change)
	case !now.has(owner.Name):
		return input{name: "MachineConfig " + owner.Name + ", which only the install has"}
	case !isGenerated(owner):
		return objectInput("MachineConfig", owner.Name)
	}
	return c.generatedInput(owner, change)
}

// fieldOwner returns the last MachineConfig that gives a field of the spec a value that the old config lacks,
// or else the last that has a value of which the change speaks.
func fieldOwner(fragments []*merge.Fragment, change diff.Change, old *manifests.MachineConfig) *merge.Fragment {
	field, _, _ := strings.Cut(strings.TrimPrefix(change.Name, "spec."), "[")
	before := valuesAt(old, field)
	isNew := func(value string) bool { return !slices.Contains(before, value) }
	isLost := func(value string) bool { return strings.Contains(strings.Join(change.Details, " "), value) }
	for _, test := range []func(string) bool{isNew, isLost} {
		for _, f := range slices.Backward(fragments) {
			if change.Action == "changed" && slices.ContainsFunc(valuesAt(&f.MachineConfig, field), test) {
				return f
			}
		}
	}
	return nil
}

// valuesAt returns the scalars at or below a field of a spec, without those that set nothing.
func valuesAt(config *manifests.MachineConfig, field string) []string {
	var values []string
	var collect func(n *doc.Node)
	collect = func(n *doc.Node) {
		if n.Text != "" && n.Text != "false" {
			values = append(values, n.Text)
		}
		for i := range n.Items {
			collect(&n.Items[i])
		}
	}
	if found := doc.Encode(config.Spec).At(field); found != nil {
		collect(found)
	}
	return values
}
