package upstream

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Misreading is a part of an install that upstream's bootstrap reads otherwise than its cluster does.
type Misreading struct {
	At finding.Place
	// What says what the bootstrap does, and Remedy how to write the part so that both read it alike.
	What, Remedy string
}

// AsTheClusterReads returns the install with each such part written so that both read it alike, and lists the parts.
func (i *Install) AsTheClusterReads() (*Install, []Misreading) {
	mended := *i
	mended.manifests, mended.byFlag = maps.Clone(i.manifests), maps.Clone(i.byFlag)
	found := mended.joinTrustBundles()
	for _, name := range slices.Sorted(maps.Keys(i.manifests)) {
		if misread, isMisread := misreadingOf(name, i.manifests[name]); isMisread {
			mended.manifests[name] = manifestOf(unlisted(i.manifests[name].objects)...)
			found = append(found, misread)
		}
	}
	return &mended, found
}

func misreadingOf(name string, m manifest) (Misreading, bool) {
	at := finding.Place{File: name}
	isJSON := bytes.HasPrefix(bytes.TrimSpace(m.data), []byte("{"))
	switch {
	case slices.ContainsFunc(m.objects, listsMachineObjects):
		return Misreading{at, "drops the items of this List", "save each item as a document of its own"}, true
	case isJSON && slices.ContainsFunc(m.objects, unprotectsKernel) &&
		!bytes.Contains(m.data, []byte(`"protectKernelDefaults":false`)):
		return Misreading{at, "misses protectKernelDefaults: false in indented JSON", "save the file as YAML"}, true
	}
	return Misreading{}, false
}

func listsMachineObjects(object doc.Node) bool {
	isRead := func(item doc.Node) bool { return strings.Contains(item.Str("apiVersion"), ".openshift.io/") }
	return isList(object) && slices.ContainsFunc(unlisted(object.Each("items")), isRead)
}

func unprotectsKernel(object doc.Node) bool {
	setting := object.Get("spec", "kubeletConfig", "protectKernelDefaults")
	return setting != nil && setting.Text == "false"
}

// joinTrustBundles puts all that the cluster trusts in the one place that the bootstrap reads.
func (i *Install) joinTrustBundles() []Misreading {
	const key = "ca-bundle.crt"
	var seen, joined string
	for _, object := range i.manifests[trustFile].objects {
		seen = object.Str("data", key)
	}
	var found []Misreading
	for _, bundle := range i.input.TrustBundles {
		isSeen := joined == "" && string(bundle.Data) == seen
		joined += string(bundle.Data)
		if !isSeen && len(bundle.Data) > 0 {
			found = append(found, Misreading{
				bundle.From, "misses these certificates, which the cluster adds to every node",
				"put them all, as PEM text, under data." + key + " in manifests/" + trustFile +
					", and name user-ca-bundle as the Proxy's trustedCA",
			})
		}
	}
	if len(found) > 0 {
		whole := store[string]{Object: configObject(names.KindConfigMap, "user-ca-bundle")}
		whole.Data = map[string]string{key: joined}
		i.byFlag[trustFlag] = manifestOf(*doc.Encode(whole)).data
	}
	return found
}
