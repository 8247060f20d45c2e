package read

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// Kind is a kind of object that is kept.
type Kind struct {
	Group, Name string
	// Versions are those that some promised release serves, parted by spaces.
	Versions string
	// Only is the one name that the cluster reads, if it reads only one.
	Only string
	// Distinct is set if no other project is likely to have a kind of this name.
	Distinct bool
	// Namespaced is set unless the API server clears the namespace.
	Namespaced bool
	// Reported is set for a kind that tells only how a cluster is doing. One that a person wrote is no concern.
	Reported bool
}

func (k Kind) apiVersion() string { return k.Group + "/" + strings.Fields(k.Versions)[0] }

// Kinds is the table of kinds.
type Kinds []Kind

// Index returns the row of a document's kind, or -1.
func (kinds Kinds) Index(d *Document) int {
	group := d.Group()
	return slices.IndexFunc(kinds, func(k Kind) bool {
		return k.Name == d.Kind && k.Group == group && (!k.Reported || k.isReportedBy(d))
	})
}

func (k Kind) isReportedBy(d *Document) bool {
	isFromCluster := d.hasUID() || d.Root.Get("status") != nil
	return isFromCluster && d.APIVersion == k.apiVersion() && d.Name != "" && len(d.Wrappers) == 0
}

func (kinds Kinds) has(d *Document) bool { return kinds.Index(d) >= 0 }

// usualAPIVersion returns "" for a kind that is not in the table.
func (kinds Kinds) usualAPIVersion(name string) string {
	if name == names.KindConfigMap || name == names.KindSecret {
		return "v1"
	}
	for _, k := range kinds {
		if k.Name == name {
			return k.apiVersion()
		}
	}
	return ""
}
