package manifests

import (
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

// ClusterNode is a machine of the cluster: a Node of the core API, without most of its status.
type ClusterNode struct {
	Object
	// Unschedulable is set while the node is cordoned.
	Unschedulable bool `json:"unschedulable,omitempty"`
	// Conditions are those by which upstream counts a node as ready: Ready, DiskPressure and NetworkUnavailable.
	Conditions []NodeCondition `json:"conditions,omitempty"`
	// CPUs counts those that are online. It is 0, and Architecture is empty, where the Node does not say.
	CPUs         int    `json:"cpus,omitempty"`
	Architecture string `json:"architecture,omitempty"`
}

// NodeCondition is one side of a node's health. Status is "True", "False" or "Unknown".
type NodeCondition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
	// The times are in RFC 3339.
	LastTransitionTime string `json:"lastTransitionTime,omitempty"`
	LastHeartbeatTime  string `json:"lastHeartbeatTime,omitempty"`
}

// clusterNode reports no field of the wrong type: nobody writes a Node by hand.
func clusterNode(d *read.Document) ClusterNode {
	root := d.Root
	node := ClusterNode{Object: objectOf(d)}
	if metadata := root.Get("metadata"); metadata != nil {
		doc.Decode(metadata, &node.Metadata, doc.Loose)
	}
	if cordoned := root.Get("spec", "unschedulable"); cordoned != nil {
		node.Unschedulable = strings.EqualFold(cordoned.Text, "true")
	}
	if cpus := root.Get("status", "capacity", "cpu"); cpus != nil {
		node.CPUs, _ = strconv.Atoi(cpus.Text) // 0 if it is no number
	}
	node.Architecture = root.Str("status", "nodeInfo", "architecture")
	for _, condition := range root.Each("status", "conditions") {
		switch condition.Str("type") {
		case "Ready", "DiskPressure", "NetworkUnavailable":
			var kept NodeCondition
			doc.Decode(&condition, &kept, doc.Loose)
			node.Conditions = append(node.Conditions, kept)
		}
	}
	return node
}
