package diagnose

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// statuses are the objects that only tell how a cluster is doing. Package manifests has no types for them.
type statuses struct {
	// machineConfigNodes, operators, osConfigs and nodeObjects are by name.
	machineConfigNodes, operators, osConfigs, nodeObjects map[string]*doc.Node
	builds, certificateRequests                           []*doc.Node
	clusterVersion                                        *doc.Node
}

func statusesOf(documents []read.Document) statuses {
	type byName = map[string]*doc.Node
	s := statuses{machineConfigNodes: byName{}, operators: byName{}, osConfigs: byName{}, nodeObjects: byName{}}
	for _, d := range read.Latest(documents) {
		switch {
		case d.IsClusterNode():
			s.nodeObjects[d.Name] = d.Root
		case d.Kind == "MachineConfigNode":
			s.machineConfigNodes[d.Name] = d.Root
		case d.Kind == "ClusterOperator":
			s.operators[d.Name] = d.Root
		case d.Kind == "MachineOSConfig":
			s.osConfigs[d.Name] = d.Root
		case d.Kind == "MachineOSBuild":
			s.builds = append(s.builds, d.Root)
		case d.Kind == "CertificateSigningRequest":
			s.certificateRequests = append(s.certificateRequests, d.Root)
		case d.Kind == "ClusterVersion":
			s.clusterVersion = d.Root
		}
	}
	return s
}

// conditionOf returns the zero value if the object is nil, or has no condition of that type.
func conditionOf(object *doc.Node, name string) manifests.Condition {
	conditions := object.Each("status", "conditions")
	i := slices.IndexFunc(conditions, func(c doc.Node) bool { return c.Str("type") == name })
	if i < 0 {
		return manifests.Condition{}
	}
	c := conditions[i]
	return manifests.Condition{Type: name, Status: c.Str("status"), Reason: c.Str("reason"), Message: c.Str("message")}
}

func nameIn(object *doc.Node) string    { return object.Str("metadata", "name") }
func createdAt(object *doc.Node) string { return object.Str("metadata", "creationTimestamp") }
