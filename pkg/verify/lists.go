package verify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// object is a pointer to a manifest.
type object[T any] interface {
	*T
	Header() *manifests.Object
}

// keyOf returns an object's kind and name.
func keyOf[T any, P object[T]](o P) string { return o.Header().At("").Object }

// list compares the objects of one kind by name.
func list[T any, P object[T]](c *comparison, place func(*input) *[]T) {
	install, cluster := byKey[T, P](*place(c.install)), byKey[T, P](*place(c.cluster))
	keys := slices.AppendSeq(slices.Collect(maps.Keys(install)), maps.Keys(cluster))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		isIt := func(o T) bool { return keyOf[T, P](&o) == key }
		isOther := func(o T) bool { return !isIt(o) }
		c.add(key, describeObject(key, install[key], cluster[key]), func(into, from *input) {
			others := slices.DeleteFunc(slices.Clone(*place(into)), isIt)
			taken := slices.DeleteFunc(slices.Clone(*place(from)), isOther)
			*place(into) = slices.Concat(others, taken)
		})
	}
}

func byKey[T any, P object[T]](objects []T) map[string]*doc.Node {
	nodes := map[string]*doc.Node{}
	for i := range objects {
		nodes[keyOf[T, P](&objects[i])] = doc.Encode(objects[i])
	}
	return nodes
}

// describeObject words how two objects differ, or returns "". One may be nil.
func describeObject(key string, install, cluster *doc.Node) string {
	if name, isPool := strings.CutPrefix(key, "MachineConfigPool "); isPool && names.IsBuiltIn(name) {
		stock := doc.Encode(pools.BuiltIn(name))
		install, cluster = cmp.Or(install, stock), cmp.Or(cluster, stock)
	}
	switch {
	case install == nil:
		return onlyInCluster
	case cluster == nil:
		return onlyInInstall
	}
	fields := []string{"spec", "metadata.labels", "metadata.annotations." + names.PreBuiltAnnotation}
	return describe(withoutOutput(install), withoutOutput(cluster), fields...)
}

// withoutOutput drops the part of a pool's spec that a render writes.
func withoutOutput(o *doc.Node) *doc.Node {
	rest := o.With(o.Get("spec").Without("configuration"), "spec")
	return &rest
}
