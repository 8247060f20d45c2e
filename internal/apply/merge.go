package apply

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const lastAppliedAnnotation = "kubectl.kubernetes.io/last-applied-configuration"

// appliedOver returns an applied object as the cluster comes to store it. old may be nil.
func (c *change) appliedOver(d *read.Document, old *doc.Node) *doc.Node {
	if c.isPutBack(old) {
		c.reportPutBack(d)
		merged := c.mergedOver(d, old)
		return withKernelType(old, merged.Get("spec", "kernelType"))
	}
	root := c.mergedOver(d, old)
	keep := func(path ...string) {
		if value := old.Get(path...); value != nil && root.Get(path...) == nil {
			root = root.With(*value, path...)
		}
	}
	keep("metadata", "creationTimestamp")
	keep("metadata", "ownerReferences")
	keep("metadata", "annotations", names.SuffixAnnotation)
	keep("metadata", "annotations", names.ControllerVersionAnnotation)
	if d.Kind == names.KindPool {
		root = c.withoutBuiltInSelector(d, old, root)
		keep("spec", "configuration")
		keep("spec", "machineConfigSelector")
		keep("spec", "nodeSelector")
	}
	if d.Kind == names.KindPool && names.IsBuiltIn(d.Name) {
		keep("metadata", "labels", names.BuiltInLabel)
		keep("metadata", "labels", "pools.operator.machineconfiguration.openshift.io/"+d.Name)
	}
	switch {
	case old != nil && bytes.Equal(specOf(old), specOf(&root)):
		keep("status")
	case d.Kind == "FeatureGate": // its old status would hide the change
	case d.Kind == "Proxy" && len(root.Each("status")) == 0:
		root = root.With(*doc.Encode(proxyStatus(&root, old)), "status")
		c.Report(finding.CodeAssumed, d.At("status"),
			"nodes use the status, which the network operator sets; it is estimated from the spec and the old status",
			"add the status to the file for an exact result")
	default:
		keep("status")
	}
	return &root
}

// mergedOver gives an applied object those of the stored labels, spec and data that no earlier apply had set.
func (c *change) mergedOver(d *read.Document, old *doc.Node) doc.Node {
	root := *d.Root
	if old == nil {
		return root
	}
	last, isKnown := c.lastApplied(old)
	paths := [][]string{{"metadata", "labels"}, {"spec"}, {"data"}}
	switch {
	case isPartOfNode(d):
		paths = append(paths, []string{"metadata", "annotations"})
	case !isKnown:
		c.reportDropped(d, old)
		return root
	}
	for _, path := range paths {
		if merged := mergeThreeWays(last.Get(path...), old.Get(path...), root.Get(path...)); merged != nil {
			root = root.With(*merged, path...)
		}
	}
	return root
}

// isPartOfNode knows a manifest that only sets some of a Node's fields, and is no edited copy of the whole. The kubelet
// and the daemon wrote the others, so an apply keeps them.
func isPartOfNode(d *read.Document) bool {
	return d.IsClusterNode() && d.Root.Get("status") == nil && d.Root.Get("metadata", "uid") == nil
}

// lastApplied returns what was last applied to a stored object, which is nil if nothing was.
func (c *change) lastApplied(stored *doc.Node) (last *doc.Node, isKnown bool) {
	if text := stored.Str("metadata", "annotations", lastAppliedAnnotation); text != "" {
		last, err := doc.ParseOne([]byte(text))
		return last, err == nil
	}
	return nil, familyIn(stored) != names.NotGenerated || c.isAsInstalled(stored)
}

// isAsInstalled reports an object that is older than the operator's first work, and whose spec has not changed since.
// A ConfigMap does not count its changes.
func (c *change) isAsInstalled(stored *doc.Node) bool {
	generation, created := stored.Get("metadata", "generation"), stored.Str("metadata", "creationTimestamp")
	isUnchanged := generation != nil && generation.Text == "1"
	if created == "" || (!isUnchanged && stored.Str("kind") != names.KindConfigMap) {
		return false
	}
	return slices.ContainsFunc(c.Before, func(d read.Document) bool {
		return d.Kind == names.KindControllerConfig && created < d.Root.Str("metadata", "creationTimestamp")
	})
}

// mergeThreeWays is the merge of "oc apply": maps merge, lists do not, and a field goes if it is null,
// or was last applied and now is not. It returns nil for a field that goes.
func mergeThreeWays(last, stored, applied *doc.Node) *doc.Node {
	switch {
	case applied == nil && last == nil:
		return stored
	case applied == nil || applied.Kind == doc.Null:
		return nil
	case stored == nil || stored.Kind != doc.Map || applied.Kind != doc.Map:
		return applied
	}
	merged := *applied
	for _, field := range stored.Items {
		merged = merged.Without(field.Key)
		if value := mergeThreeWays(last.Get(field.Key), &field, applied.Get(field.Key)); value != nil {
			merged = merged.With(*value, field.Key)
		}
	}
	return &merged
}

// reportDropped names the settings that go with a replaced spec, and that the cluster may keep.
func (c *change) reportDropped(d *read.Document, old *doc.Node) {
	var dropped []string
	for _, field := range old.Each("spec") {
		isSet := len(field.Items) > 0 || (field.Text != "" && field.Text != "false")
		if isSet && d.Kind != names.KindPool && d.Root.Get("spec", field.Key) == nil {
			dropped = append(dropped, field.Key)
		}
	}
	if len(dropped) > 0 {
		c.Report(finding.CodeAssumed, d.At("spec"),
			"the dump does not show what was last applied, so these fields are assumed to be removed: "+
				""+strings.Join(dropped, ", "),
			"to keep them, repeat them in the file; oc apply may keep them too, and oc replace loses them for sure")
	}
}

// familyIn returns NotGenerated for any object but a controller's MachineConfig.
func familyIn(object *doc.Node) names.Family {
	if object.Str("kind") != names.KindMachineConfig {
		return names.NotGenerated
	}
	return names.FamilyOf(object.Str("metadata", "name"), object.Str("metadata", "labels", names.RoleLabel))
}

// isPutBack reports a MachineConfig of the templates, in a cluster whose template controller watches those.
func (c *change) isPutBack(stored *doc.Node) bool {
	return familyIn(stored) == names.Templates && c.rulesOf(c.Before).RestoresTemplateOutput()
}

// reportPutBack speaks of a change to one of the templates' MachineConfigs.
func (c *change) reportPutBack(d *read.Document) {
	c.Report(finding.CodeIgnored, d.At("metadata.name"),
		"the cluster generates this MachineConfig, and at once undoes any edit except to its kernelType",
		"override its files from a MachineConfig of your own")
}

// withKernelType sets the one field that the template controller leaves as it finds it. kernelType may be nil.
func withKernelType(stored, kernelType *doc.Node) *doc.Node {
	spec := stored.Get("spec").Without("kernelType")
	if kernelType != nil {
		spec = spec.With(*kernelType, "kernelType")
	}
	root := stored.With(spec, "spec")
	return &root
}

// withoutBuiltInSelector drops a change to what a built-in pool selects, which the operator undoes at once.
func (c *change) withoutBuiltInSelector(d *read.Document, old *doc.Node, root doc.Node) doc.Node {
	const field = "machineConfigSelector"
	stored, applied := old.Get("spec", field), root.Get("spec", field)
	if !names.IsBuiltIn(d.Name) || stored == nil || applied == nil || bytes.Equal(stored.JSON(), applied.JSON()) {
		return root
	}
	if !c.rulesOf(c.Before).RestoresPoolSelectors() {
		return root
	}
	c.Report(finding.CodeIgnored, d.At("spec."+field), "the Machine Config Operator undoes a change to this selector",
		"make a custom pool instead")
	return root.With(root.Get("spec").Without(field), "spec")
}
