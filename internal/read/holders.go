package read

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// noteHolder notes an object that carries node configuration for another tool to apply, and is not unwrapped:
// a SyncSet, a ManifestWork, a Template, a ConfigMap of install manifests.
func (res *result) noteHolder(d Document) {
	if d.hasUID() || d.isKustomization() || res.Kinds.has(&d) {
		return
	}
	held := d.Root.Without("apiVersion", "kind", "metadata")
	if data := d.Root.Get("data"); data != nil && d.Kind == names.KindConfigMap {
		held = data.Without(nodePoolConfigKey, nodePoolTuningKey)
	}
	if res.holdsOurs(held) {
		res.noteUnseen(d, missed("this holds node configuration that another tool applies, and that is not read here",
			"preview the manifests that it holds, in a folder of their own"))
	}
}

// holdsOurs looks for an object of our kinds, as a value or as text.
func (res *result) holdsOurs(n doc.Node) bool {
	if strings.Contains(n.Text, ".openshift.io/v") && strings.Contains(n.Text, "apiVersion") {
		return slices.ContainsFunc(res.Kinds, func(k Kind) bool {
			return k.Distinct && strings.Contains(n.Text, k.Group+"/v") && strings.Contains(n.Text, k.Name)
		})
	}
	if n.Get("apiVersion") != nil && (n.Get("spec") != nil || n.Get("patch") != nil) {
		object := n // only this copy goes to the heap
		if d := (Document{}).with(&object); res.Kinds.has(&d) {
			return true
		}
	}
	return slices.ContainsFunc(n.Items, res.holdsOurs)
}
