package manifests

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// The keys under which HyperShift's NodePools find their manifests in a ConfigMap.
const (
	nodePoolConfigKey = "config"
	nodePoolTuningKey = "tuning"
)

func (d *document) isPolicy() bool {
	return d.group() == "policy.open-cluster-management.io" && (d.Kind == "Policy" || d.Kind == "ConfigurationPolicy")
}

// unwrap takes the objects that an ACM Policy or a NodePool's ConfigMap carries to a cluster.
func (r *reading) unwrap(wrapper document) {
	root := wrapper.Source.root
	switch {
	case wrapper.isPolicy() && wrapper.Kind == "Policy":
		for _, template := range root.Each("spec", "policy-templates") {
			if definition := template.Get("objectDefinition"); definition != nil {
				r.unwrap(r.inner(wrapper, definition))
			}
		}
	case wrapper.isPolicy():
		r.unwrapTemplates(wrapper, root.Each("spec", "object-templates"))
		raw := root.Get("spec", "object-templates-raw")
		if raw != nil && hasAction(raw.Text) && strings.Contains(raw.Text, machineGroup) {
			r.passOver(wrapper.At("spec.object-templates-raw"), policyTemplate())
			return
		}
		for _, templates := range r.parseInner(wrapper, raw) {
			r.unwrapTemplates(wrapper, templates.Root.Items)
		}
	case wrapper.isStore() && wrapper.Kind == "ConfigMap":
		for _, key := range []string{nodePoolConfigKey, nodePoolTuningKey} {
			for _, inner := range r.parseInner(wrapper, root.Get("data", key)) {
				wrapper.duplicates = inner.Duplicates
				r.takeInner(forNodePool(r.inner(wrapper, &inner.Root)))
			}
		}
	}
}

// inner returns the document of an object in a wrapper.
func (r *reading) inner(wrapper document, root *doc.Node) document {
	d := document{Object: Object{Source: wrapper.Source}, wrappedBy: r}.with(root)
	for _, duplicate := range wrapper.duplicates {
		if root.FieldAt(duplicate.Line) != "" {
			d.duplicates = append(d.duplicates, duplicate)
		}
	}
	return d
}

func (r *reading) unwrapTemplates(policy document, templates []doc.Node) {
	const noTemplates = "policy.open-cluster-management.io/disable-templates"
	isLiteral := policy.Source.root.Str("metadata", "annotations", noTemplates) == "true"
	for _, template := range templates {
		definition := template.Get("objectDefinition")
		if definition == nil || strings.EqualFold(template.Str("complianceType"), "mustnothave") {
			continue
		}
		switch d := r.inner(policy, definition); {
		case !d.isKnown():
			r.takeInner(d)
		case !isLiteral && holdsAction(*definition):
			r.passOver(d.At(""), policyTemplate())
		case d.isPartial():
			r.passOver(d.At(""), partialObject())
		default:
			r.takeInner(d)
		}
	}
}

func holdsAction(n doc.Node) bool {
	return strings.Contains(n.Text, "{{") || slices.ContainsFunc(n.Items, holdsAction)
}

// isPartial knows what a Policy only matches against, or merges into, an object that every cluster has.
func (d *document) isPartial() bool {
	root := d.Source.root
	k, _ := d.kind()
	isPoolPatch := d.Kind == "MachineConfigPool" && root.Get("spec", "machineConfigSelector") == nil
	return d.Name == "" || root.Get("spec") == nil || k.only != "" || isPoolPatch
}

// isValidator knows a pool that is only a status for a generated Policy to wait for.
func (d *document) isValidator() bool {
	root := d.Source.root
	isFromCluster := root.Get("metadata", "uid") != nil || root.Str("status", "configuration", "name") != ""
	return d.Kind == "MachineConfigPool" && root.Get("spec") == nil && root.Get("status") != nil && !isFromCluster
}

// takeInner leaves out ConfigMaps and Secrets, which a Policy mostly fills in on the cluster.
func (r *reading) takeInner(d document) {
	if d.isStore() {
		r.unwrap(d)
	} else if !d.isClusterNode() {
		r.take(d, false)
	}
}

// parseInner parses a text that holds manifests, and gives them the lines of the wrapper's file.
func (r *reading) parseInner(wrapper document, text *doc.Node) []doc.Document {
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
	r.countExpansion(docs, data)
	switch isOurs := strings.Contains(text.Text, machineGroup); {
	case isTemplate(data, docs, err):
		if isOurs {
			r.passOver(wrapper.Source.place(), otherToolsTemplate())
		}
		return nil
	case err != nil && isOurs:
		err.Line = lineInFile(err.Line)
		r.Findings = append(r.Findings, unparsable(wrapper.At(""), err))
	}
	for i := range docs {
		docs[i].Renumber(lineInFile)
	}
	return docs
}

// forNodePool aims an object at the pool worker, as HyperShift does whatever the object says: a NodePool has no other.
func forNodePool(d document) document {
	root := *d.Source.root
	text := func(value string) doc.Node { return doc.Node{Kind: doc.String, Line: root.Line, Text: value} }
	switch d.Kind {
	case "MachineConfig":
		if root.Str("metadata", "labels", RoleLabel) != names.Worker {
			root = root.With(text(names.Worker), "metadata", "labels", RoleLabel)
		}
	case "KubeletConfig", "ContainerRuntimeConfig":
		var selector *doc.Node
		workers := selector.With(text(""), "matchLabels", "pools.operator."+machineGroup+"/"+names.Worker)
		root = root.With(workers, "spec", "machineConfigPoolSelector")
	}
	return d.with(&root)
}
