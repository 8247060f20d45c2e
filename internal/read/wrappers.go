package read

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The keys under which HyperShift's NodePools find their manifests in a ConfigMap.
const (
	nodePoolConfigKey = "config"
	nodePoolTuningKey = "tuning"
)

func (d *Document) isPolicy() bool {
	return d.Group() == "policy.open-cluster-management.io" && (d.Kind == "Policy" || d.Kind == "ConfigurationPolicy")
}

// OnlyInforms reports whether the document is in a Policy that changes no cluster. A ZTP deploy wave has the
// Policy enforced, whatever it says.
func (d *Document) OnlyInforms() bool {
	action := ""
	for _, wrapper := range d.Wrappers {
		own := strings.ToLower(wrapper.Root.Str("spec", "remediationAction"))
		switch {
		case !wrapper.isPolicy():
		case own == "informonly", isTrue(wrapper.Root.Get("spec", "disabled")):
			return true
		case wrapper.Root.Get("metadata", "annotations", "ran.openshift.io/ztp-deploy-wave") != nil:
			action = "enforce"
		case action == "":
			action = own // a Policy's action overrides those of its templates
		}
	}
	isInPolicy := slices.ContainsFunc(d.Wrappers, func(w Document) bool { return w.isPolicy() })
	return isInPolicy && action != "enforce"
}

// unwrap takes the objects that an ACM Policy or a NodePool's ConfigMap carries to a cluster.
func (res *result) unwrap(wrapper Document) {
	root := wrapper.Root
	switch {
	case wrapper.isPolicy() && wrapper.Kind == kindPolicy:
		res.unwrapPolicy(wrapper)
	case wrapper.isPolicy():
		res.unwrapTemplates(wrapper, root.Each("spec", "object-templates"))
		raw := root.Get("spec", "object-templates-raw")
		if raw != nil && hasAction(raw.Text) && strings.Contains(raw.Text, names.MachineGroup) {
			res.takes |= configMaps
			res.passOverInPolicy(inner(wrapper, raw), wrapper.At("spec.object-templates-raw"), policyTemplate())
			return
		}
		if raw != nil && hasAction(raw.Text) && res.mayMakeOurs(raw.Text) {
			res.takes |= configMaps
			res.noteUnseen(inner(wrapper, raw), inReview(policyTemplate())).At = wrapper.At("spec.object-templates-raw")
		}
		for _, templates := range res.parseInner(wrapper, raw) {
			res.unwrapTemplates(wrapper, templates.Root.Items)
		}
	case wrapper.IsStore() && wrapper.Kind == names.KindConfigMap:
		for _, key := range []string{nodePoolConfigKey, nodePoolTuningKey} {
			for _, held := range res.parseInner(wrapper, root.Get("data", key)) {
				wrapper.Duplicates = held.Duplicates
				res.takeInner(forNodePool(inner(wrapper, &held.Root)))
			}
		}
	}
}

// mayMakeOurs is given a Policy's raw template. It may if it names one of our kinds, or leaves a kind to an action.
func (res *result) mayMakeOurs(template string) bool {
	kinds := 0
	for line := range strings.Lines(template) {
		kind, isKind := strings.CutPrefix(strings.TrimLeft(line, " -"), "kind:")
		kind = strings.Trim(kind, " \"'\r\n")
		if isKind && (hasAction(kind) || slices.ContainsFunc(res.Kinds, func(k Kind) bool { return k.Name == kind })) {
			return true
		}
		if isKind {
			kinds++
		}
	}
	return kinds < max(1, strings.Count(template, "objectDefinition:"))
}

// inner returns the document of an object in a wrapper.
func inner(wrapper Document, root *doc.Node) Document {
	d := Document{Source: wrapper.Source, Wrappers: append(slices.Clone(wrapper.Wrappers), wrapper)}.with(root)
	for _, duplicate := range wrapper.Duplicates {
		if root.FieldAt(duplicate.Line) != "" {
			d.Duplicates = append(d.Duplicates, duplicate)
		}
	}
	return d
}

func (res *result) unwrapTemplates(policy Document, templates []doc.Node) {
	const noTemplates = "policy.open-cluster-management.io/disable-templates"
	isLiteral := policy.Root.Str("metadata", "annotations", noTemplates) == "true"
	for _, template := range templates {
		definition := template.Get("objectDefinition")
		if definition == nil {
			continue
		}
		d := inner(policy, definition)
		isOurs, isForbidden := res.Kinds.has(&d), strings.EqualFold(template.Str("complianceType"), "mustnothave")
		if isOurs && !d.OnlyInforms() {
			res.takes |= placements
		}
		switch {
		case isForbidden && isOurs:
			res.noteUnseen(d, missed("the Policy deletes this object from the clusters that have it", byHand))
		case isForbidden:
		case d.IsStore() && d.Namespace == names.ConfigNamespace && mayReachNodes(&d):
			res.noteUnseen(d, missed("a Policy's pull secret or CA bundle is not applied here", byHand))
		case d.IsClusterNode() && d.Root.Get("metadata", "labels") != nil:
			res.noteUnseen(d,
				missed("the Policy labels a node, which may move it to another pool and reboot it", byHand))
		case !isOurs:
			res.takeInner(d)
		case !isLiteral && holdsAction(*definition):
			res.takes |= configMaps
			res.passOverInPolicy(d, d.At(""), policyTemplate())
		case res.isPartial(&d):
			res.passOverInPolicy(d, d.At(""), partialObject())
		default:
			res.takeInner(d)
		}
	}
}

// mayReachNodes is given a ConfigMap or a Secret of openshift-config.
func mayReachNodes(d *Document) bool {
	return d.Name == "pull-secret" || d.Root.Get("data", "ca-bundle.crt") != nil
}

func (res *result) passOverInPolicy(d Document, at finding.Place, why Reason) {
	res.passOver(at, why)
	res.noteUnseen(d, inReview(why)).At = at
}

func holdsAction(n doc.Node) bool {
	return strings.Contains(n.Text, "{{") || slices.ContainsFunc(n.Items, holdsAction)
}

// isPartial knows what a Policy only matches against, or merges into, an object that every cluster has.
func (res *result) isPartial(d *Document) bool {
	root := d.Root
	k := res.Kinds[res.Kinds.Index(d)]
	isPoolPatch := d.Kind == names.KindPool && root.Get("spec", "machineConfigSelector") == nil
	return d.Name == "" || root.Get("spec") == nil || k.Only != "" || isPoolPatch
}

// isValidator knows a pool that is only a status for a generated Policy to wait for.
func (d *Document) isValidator() bool {
	root := d.Root
	isFromCluster := root.Get("metadata", "uid") != nil || root.Str("status", "configuration", "name") != ""
	return d.Kind == names.KindPool && root.Get("spec") == nil && root.Get("status") != nil && !isFromCluster
}

// takeInner leaves out ConfigMaps and Secrets, which a Policy mostly fills in on the cluster.
func (res *result) takeInner(d Document) {
	if d.IsStore() {
		res.unwrap(d)
	} else if !d.IsClusterNode() {
		res.take(d, false)
	}
}

// parseInner parses a text that holds manifests, and gives them the lines of the wrapper's file.
func (res *result) parseInner(wrapper Document, text *doc.Node) []doc.Document {
	if text == nil || !strings.Contains(text.Text, ".openshift.io/") || !strings.Contains(text.Text, "apiVersion") {
		return nil
	}
	lineInFile := func(line int) int {
		if text.Literal {
			return int(text.Line) + line
		}
		return int(text.Line)
	}
	data := []byte(text.Text)
	docs, err := doc.Parse(data)
	res.countExpansion(docs, data)
	switch isOurs := strings.Contains(text.Text, names.MachineGroup); {
	case isTemplate(data, err):
		if isOurs {
			res.passOver(wrapper.Place(), otherToolsTemplate())
		}
		return nil
	case err != nil && isOurs:
		err.Line = lineInFile(err.Line)
		res.fail(Unparsable(wrapper.At(""), err))
	}
	for i := range docs {
		docs[i].Renumber(lineInFile)
	}
	return docs
}

// forNodePool aims an object at the pool worker, as HyperShift does whatever the object says: a NodePool has no other.
func forNodePool(d Document) Document {
	root := *d.Root
	text := func(value string) doc.Node { return doc.Node{Kind: doc.String, Line: root.Line, Text: value} }
	switch d.Kind {
	case names.KindMachineConfig:
		if root.Str("metadata", "labels", names.RoleLabel) != names.Worker {
			root = root.With(text(names.Worker), "metadata", "labels", names.RoleLabel)
		}
	case names.KindKubeletConfig, names.KindRuntimeConfig:
		var selector *doc.Node
		workers := selector.With(text(""), "matchLabels", "pools.operator."+names.MachineGroup+"/"+names.Worker)
		root = root.With(workers, "spec", "machineConfigPoolSelector")
	}
	return d.with(&root)
}
