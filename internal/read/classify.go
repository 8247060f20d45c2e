package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// classify reports whether a document is one to keep, and says why if it nearly is.
func (res *result) classify(d Document, named bool) (Document, bool) {
	if res.NamesOnly && d.APIVersion == "" {
		d.APIVersion = res.Kinds.usualAPIVersion(d.Kind)
	}
	if d.Kind == "" || d.APIVersion == "" {
		return res.classifyBare(d, named)
	}
	var k Kind
	row := res.Kinds.Index(&d)
	if row >= 0 {
		k = res.Kinds[row]
	}
	switch {
	case d.IsStore(), d.IsClusterNode(), res.Mode == Install && d.IsImageReferences():
		return d, true
	case row < 0:
		res.nearMiss(d)
	case !slices.Contains(strings.Fields(k.Versions), strings.TrimPrefix(d.APIVersion, k.Group+"/")):
		res.wrongAPIVersion(d, k)
	case k.Only != "" && d.Name != k.Only && !res.AnyName && !res.NamesOnly:
		message := fmt.Sprintf("the cluster reads only the %s named %q, so this one is left out", k.Name, k.Only)
		res.report(finding.CodeIgnored, d.At("metadata.name"), message, "rename it")
	default:
		if !k.Namespaced {
			d.Namespace = ""
		}
		return d, true
	}
	return d, false
}

func (res *result) wrongAPIVersion(d Document, k Kind) {
	code := finding.CodeAPIVersion
	// Build pipelines read mirror sets under either of these groups from files that never reach a cluster.
	twins := []string{names.ConfigGroup, names.OperatorGroup}
	if d.Group() != k.Group && slices.Contains(twins, d.Group()) && slices.Contains(twins, k.Group) {
		code = finding.CodeIgnored
	}
	message := fmt.Sprintf("no cluster serves %s as %q, so it is left out", k.Name, d.APIVersion)
	res.report(code, d.At("apiVersion"), message, "write apiVersion: "+k.apiVersion())
}

// nearMiss reports an object that was probably meant to be one of ours.
func (res *result) nearMiss(d Document) {
	group := d.Group()
	var siblings []string
	for _, k := range res.Kinds {
		if k.Reported {
			continue
		}
		if k.Name == d.Kind && k.isMeantBy(group) {
			res.wrongAPIVersion(d, k)
			return
		}
		if k.Group == group {
			siblings = append(siblings, k.Name)
		}
	}
	if group == names.MachineGroup || group == names.AddonsGroup || isSurelyMisspelt(d.Kind, siblings) {
		message := fmt.Sprintf("%s has no kind %q, so the object is left out", group, d.Kind)
		res.report(finding.CodeUnknownKind, d.At("kind"), message, suggest.Remedy(d.Kind, siblings))
	}
	if group == "template.openshift.io" && slices.ContainsFunc(d.Root.Each("objects"), isOurs) {
		const message = "neither the installer nor the cluster expands a Template, so its objects are left out"
		res.report(finding.CodeIgnored, d.At("objects"), message, "run it through oc process --local first")
	}
}

// isMeantBy reports whether an object with this kind's name, but in another group, was meant to be of this kind.
func (k Kind) isMeantBy(group string) bool {
	if k.Distinct && (group == "" || strings.Contains(group, "openshift")) {
		return true
	}
	_, isTypo := suggest.Close(group, []string{k.Group})
	return isTypo && !strings.HasSuffix(group, ".openshift.io")
}

// isSurelyMisspelt is wary, since most groups have many kinds that we do not know, some with short and similar names.
func isSurelyMisspelt(kind string, known []string) bool {
	const longName, fewLetters = 10, 2
	near, isTypo := suggest.Close(kind, known)
	lengthGap := max(len(near)-len(kind), len(kind)-len(near))
	return strings.EqualFold(near, kind) || (isTypo && len(near) >= longName && lengthGap <= fewLetters)
}

func isOurs(object doc.Node) bool {
	return strings.HasPrefix(object.Str("apiVersion"), names.MachineGroup)
}

// classifyBare deals with a document that lacks its kind or apiVersion.
func (res *result) classifyBare(d Document, named bool) (Document, bool) {
	root := d.Root
	switch {
	case butane.Is(root):
		const remedy = "rename it to end in .bu, and run butane on it to apply it"
		res.report(finding.CodeNotAnObject, d.At("variant"), "this is a Butane config, not a MachineConfig", remedy)
	case res.Mode != Install && named && root.Str("ignition", "version") != "":
		d.Root = under("spec", under("config", root))
		d.APIVersion, d.Kind, d.Name = names.MachineAPI, names.KindMachineConfig, "ignition"
		return d, true
	case res.Mode != Install && strings.HasPrefix(d.Name, "rendered-") && root.Get("spec", "config") != nil:
		// A node's mcs-machine-config-content.json may have no kind.
		d.APIVersion, d.Kind = names.MachineAPI, names.KindMachineConfig
		return d, true
	case res.Mode == Install || d.resemblesOurs() || isOurs(*root):
		field := "kind"
		if d.Kind != "" {
			field = "apiVersion"
		}
		const remedy = "add it at the top level, with exactly this spelling; or move the file away if it is no manifest"
		res.report(finding.CodeNotAnObject, d.At(field), "the document has no "+field, remedy)
	}
	return d, false
}

// resemblesOurs reports whether the document has about the kind of an object that people write for nodes.
// One with a group of its own and no spec only refers to that kind, as an entry in a list of resources does.
func (d *Document) resemblesOurs() bool {
	root := d.Root
	handWritten := []string{
		names.KindMachineConfig, names.KindPool, names.KindKubeletConfig, names.KindRuntimeConfig, names.KindAddons,
	}
	_, hasOurKind := suggest.Close(d.Kind+root.Str("Kind"), handWritten)
	isReference := root.Get("group") != nil && root.Get("spec") == nil
	return hasOurKind && !isReference
}

// under returns a map, on the value's line, that has the value under a key.
func under(key string, value *doc.Node) *doc.Node {
	item := *value
	item.Key = key
	return &doc.Node{Kind: doc.Map, Line: item.Line, Items: []doc.Node{item}}
}
