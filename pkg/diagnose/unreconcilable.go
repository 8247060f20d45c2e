package diagnose

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// refusedChange is a pool's way from the config that it runs to what its MachineConfigs now merge to.
type refusedChange struct {
	*cluster
	pool *pool
	// from is empty if the dump lacks it.
	from *merge.Fragment
	// sources are the MachineConfigs that from was merged from.
	sources []manifests.Reference
}

func (c *cluster) unreconcilableNodes(field string, nodes []*node) Trouble {
	t := troubleOf(Unreconcilable, nodes, "")
	p := c.poolOrStandIn(nodes[0].poolName())
	c.explainRefusal(&t, p, cmp.Or(nodes[0].current, p.Status.Configuration.Name), field)
	return t
}

// explainRefusal names the refused fields, and the MachineConfigs that change them. field is the message's, or "".
func (c *cluster) explainRefusal(t *Trouble, p *pool, fromName, field string) {
	r := refusedChange{cluster: c, pool: p, from: &merge.Fragment{}, sources: p.Status.Configuration.Source}
	if p.target() == fromName {
		r.sources = p.Spec.Configuration.Source
	}
	var fields []string
	if from := c.rendered[fromName]; from != nil {
		r.from = c.parse(*from)[0]
		fields = r.refusedFields(c.selected(p)...)
	}
	if len(fields) == 0 && field != "" {
		fields = []string{field}
	}
	t.Summary = fmt.Sprintf("pool %s has an unreconcilable change, which running nodes refuse", p.Name)
	if len(fields) > 0 {
		t.Summary += ": " + inWords(fields)
	}
	if !r.blameAdditions(t, fields) && !r.blameRemovals(t) {
		t.notef("No MachineConfig in the dump explains it.")
		t.mend("Undo the last change to the pool's MachineConfigs",
			command("oc", "get", "machineconfigs", "--sort-by=.metadata.creationTimestamp"))
	}
}

// refusedFields returns the fields that a node refuses to change on its way to a merge of these fragments.
func (r refusedChange) refusedFields(fragments ...*merge.Fragment) []string {
	if len(fragments) == 0 { // the dump has left them out
		return nil
	}
	merged := merge.Merge(r.pool.MachineConfigPool, fragments, manifests.OSImage{}, release.Of(r.build()))
	to := reconcilable.Config{Ignition: merged.Config, FIPS: merged.Spec.FIPS}
	// A section that is overridden in vain is still named, by the cluster's own message.
	overrides := optional.Value(r.objects.MachineConfiguration).Spec.IrreconcilableValidationOverrides.Storage
	var fields []string
	for _, refusal := range reconcilable.Refusals(fixedPart(r.from), to, overrides) {
		fields = append(fields, refusal.Field)
	}
	return fields
}

// blameAdditions lays each MachineConfig alone over the running config, and blames those that make it refuse.
func (r refusedChange) blameAdditions(t *Trouble, fields []string) (blamed bool) {
	for _, f := range r.selected(r.pool) {
		if !hasFixedFields(f) {
			continue
		}
		own := slices.DeleteFunc(r.refusedFields(r.from, f), func(field string) bool { return !isAmong(field, fields) })
		if len(own) == 0 {
			continue
		}
		blamed = true
		t.notef("MachineConfig %s changes %s.", f.Name, inWords(own))
		if isSource(r.sources, f.Name) {
			t.mend("Undo the edit; the pool then continues by itself, and reboots nodes only for other changes",
				oc("edit", "machineconfig", f.Name))
		} else {
			t.mend("Delete it, after saving a copy; the pool then continues by itself, without anything that it holds",
				oc("delete", "machineconfig", f.Name))
		}
	}
	return blamed
}

// hasFixedFields reports whether a MachineConfig sets anything that a running node cannot change.
func hasFixedFields(f *merge.Fragment) bool {
	return len(reconcilable.Refusals(reconcilable.Config{}, fixedPart(f), nil)) > 0
}

func fixedPart(f *merge.Fragment) reconcilable.Config {
	return reconcilable.Config{Ignition: optional.Value(f.Config), FIPS: f.Spec.FIPS}
}

// isAmong allows for a message, which names a list where the rule names a user or a file in it.
func isAmong(field string, fields []string) bool {
	list, _, _ := strings.Cut(field, "[")
	if path.IsAbs(field) {
		list = "spec.config.storage.files"
	}
	return slices.Contains(fields, field) || slices.Contains(fields, list)
}

// blameRemovals names the MachineConfigs that the pool has lost: to take a disk away is refused too.
func (r refusedChange) blameRemovals(t *Trouble) (blamed bool) {
	if r.leavesOutWorker(r.pool) {
		t.notef("The pool's machineConfigSelector, %s, leaves out the worker's MachineConfigs, which its nodes run.",
			selectorText(r.pool.Spec.MachineConfigSelector))
		t.mend("Select the roles worker and "+r.pool.Name+"; "+rollsOut, selectorInput(r.pool).edit)
		return true
	}
	gone := r.lostSources(r.pool, r.sources)
	if len(gone) > 0 {
		t.notef("The running config has parts from %s, which the pool no longer has.", inWords(gone))
		t.mend("Create " + inWords(gone) + " again, unchanged; no node reboots for that")
	}
	return len(gone) > 0
}

func isSource(sources []manifests.Reference, name string) bool {
	return slices.ContainsFunc(sources, func(source manifests.Reference) bool { return source.Name == name })
}

// lostSources returns the sources that a pool no longer selects. If it selects none, the dump has left them out.
func (c *cluster) lostSources(p *pool, sources []manifests.Reference) []string {
	selected := map[string]bool{}
	for _, name := range c.selectedNames(p) {
		selected[name] = true
	}
	var gone []string
	for _, source := range sources {
		if len(selected) > 0 && !selected[source.Name] {
			gone = append(gone, source.Name)
		}
	}
	return gone
}
