package manifests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// classify reports whether a document is one to keep, and says why if it nearly is.
func (c *Collection) classify(d document, named bool) (document, bool) {
	if c.NamesOnly && d.APIVersion == "" {
		d.APIVersion = usualAPIVersion(d.Kind)
	}
	if d.Kind == "" || d.APIVersion == "" {
		return c.classifyBare(d, named)
	}
	switch k, isKnown := d.kind(); {
	case d.isStore(), d.isClusterNode(), c.strict && d.isImageReferences():
		return d, true
	case !isKnown:
		c.nearMiss(d)
	case !slices.Contains(strings.Fields(k.versions), strings.TrimPrefix(d.APIVersion, k.group+"/")):
		c.wrongAPIVersion(d, k)
	case k.only != "" && d.Name != k.only && !c.anyName && !c.NamesOnly:
		message := fmt.Sprintf("the cluster reads only the %s named %q, so this one is left out", k.name, k.only)
		c.report(finding.CodeIgnored, d.At("metadata.name"), message, "rename it")
	default:
		if d.Kind != "ImagePolicy" {
			d.Namespace = "" // the API server clears it on the other kinds
		}
		return d, true
	}
	return d, false
}

func (c *Collection) wrongAPIVersion(d document, k kind) {
	code := finding.CodeAPIVersion
	// Build pipelines read mirror sets under either of these groups from files that never reach a cluster.
	twins := []string{configGroup, operatorGroup}
	if d.group() != k.group && slices.Contains(twins, d.group()) && slices.Contains(twins, k.group) {
		code = finding.CodeIgnored
	}
	message := fmt.Sprintf("no cluster serves %s as %q, so it is left out", k.name, d.APIVersion)
	c.report(code, d.At("apiVersion"), message, "write apiVersion: "+k.apiVersion())
}

// nearMiss reports an object that was probably meant to be one of ours.
func (c *Collection) nearMiss(d document) {
	group := d.group()
	var siblings []string
	for _, k := range kinds {
		if k.name == d.Kind && k.isMeantBy(group) {
			c.wrongAPIVersion(d, k)
			return
		}
		if k.group == group {
			siblings = append(siblings, k.name)
		}
	}
	if group == machineGroup || group == addonsGroup || isSurelyMisspelt(d.Kind, siblings) {
		message := fmt.Sprintf("%s has no kind %q, so the object is left out", group, d.Kind)
		c.report(finding.CodeUnknownKind, d.At("kind"), message, suggest.Remedy(d.Kind, siblings))
	}
	if group == "template.openshift.io" && slices.ContainsFunc(d.Source.root.Each("objects"), isOurs) {
		const message = "neither the installer nor the cluster expands a Template, so its objects are left out"
		c.report(finding.CodeIgnored, d.At("objects"), message, "run it through oc process --local first")
	}
}

// isMeantBy reports whether an object with this kind's name, but in another group, was meant to be of this kind.
func (k kind) isMeantBy(group string) bool {
	if k.distinct && (group == "" || strings.Contains(group, "openshift")) {
		return true
	}
	_, isTypo := suggest.Close(group, []string{k.group})
	return isTypo && !strings.HasSuffix(group, ".openshift.io")
}

// isSurelyMisspelt is wary, since most groups have many kinds that we do not know, some with short and similar names.
func isSurelyMisspelt(kind string, known []string) bool {
	const longName, fewLetters = 10, 2
	near, isTypo := suggest.Close(kind, known)
	lengthGap := max(len(near)-len(kind), len(kind)-len(near))
	return strings.EqualFold(near, kind) || (isTypo && len(near) >= longName && lengthGap <= fewLetters)
}

func isOurs(object doc.Node) bool { return strings.HasPrefix(object.Str("apiVersion"), machineGroup) }

// classifyBare deals with a document that lacks its kind or apiVersion.
func (c *Collection) classifyBare(d document, named bool) (document, bool) {
	root := d.Source.root
	switch {
	case butane.Is(root):
		const remedy = "rename it to end in .bu, and run butane on it to apply it"
		c.report(finding.CodeNotAnObject, d.At("variant"), "this is a Butane config, not a MachineConfig", remedy)
	case !c.strict && named && root.Str("ignition", "version") != "":
		d.Source.root = under("spec", under("config", root))
		d.APIVersion, d.Kind, d.Name = machineGroup+"/v1", "MachineConfig", "ignition"
		return d, true
	case !c.strict && strings.HasPrefix(d.Name, "rendered-") && root.Get("spec", "config") != nil:
		// A node's mcs-machine-config-content.json may have no kind.
		d.APIVersion, d.Kind = machineGroup+"/v1", "MachineConfig"
		return d, true
	case c.strict || d.resemblesOurs() || isOurs(*root):
		field := "kind"
		if d.Kind != "" {
			field = "apiVersion"
		}
		const remedy = "add it at the top level, in this case; or move the file away if it is no manifest"
		c.report(finding.CodeNotAnObject, d.At(field), "the document has no "+field, remedy)
	}
	return d, false
}

// resemblesOurs reports whether the document has about the kind of an object that people write for nodes.
// One with a group of its own and no spec only refers to that kind, as an entry in a list of resources does.
func (d *document) resemblesOurs() bool {
	root := d.Source.root
	handWritten := []string{"MachineConfig", "MachineConfigPool", "KubeletConfig", "ContainerRuntimeConfig", "Addons"}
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
