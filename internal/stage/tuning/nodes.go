package tuning

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// checkNodes compares a profile with the machines that it selects, where the input has them.
func (o *operator) checkNodes(p profile, log *report.Log) {
	selector := &manifests.Selector{MatchLabels: p.Spec.NodeSelector}
	nodes := slices.DeleteFunc(slices.Clone(o.Input.Nodes), func(node manifests.ClusterNode) bool {
		return !selector.Matches(node.Labels) || node.CPUs == 0
	})
	if len(nodes) == 0 {
		return
	}
	first := nodes[0]
	isUnlike := func(node manifests.ClusterNode) bool {
		return node.CPUs != first.CPUs || node.Architecture != first.Architecture
	}
	if i := slices.IndexFunc(nodes, isUnlike); i >= 0 {
		message := fmt.Sprintf("the nodes of a profile must be alike, and %s has %s where %s has %s",
			first.Name, hardware(first), nodes[i].Name, hardware(nodes[i]))
		log.Add(finding.CodeUnfitProfile, p.At(nodeSelectorField), message,
			"give each kind of machine a pool and a profile of its own")
	}
	smallest := slices.MinFunc(nodes, func(a, b manifests.ClusterNode) int { return a.CPUs - b.CPUs })
	o.checkCapacity(p, smallest, log)
	p.checkArchitecture(first, log)
}

func hardware(node manifests.ClusterNode) string {
	return strings.Join(strings.Fields(fmt.Sprintf("%d %s CPUs", node.CPUs, node.Architecture)), " ")
}

// checkCapacity allows for offline CPUs, which a node does not count.
func (o *operator) checkCapacity(p profile, node manifests.ClusterNode, log *report.Log) {
	if o.mayHaveOfflineCPUs(p) {
		return
	}
	for _, list := range p.cpuLists() {
		if highest := cpusOf(list.text).Highest(); highest >= node.CPUs {
			message := fmt.Sprintf("this names CPU %d, and the node %s has only the CPUs 0-%d",
				highest, node.Name, node.CPUs-1)
			log.Add(finding.CodeUnfitProfile, p.At(list.field()), message, "list only CPUs that the nodes have")
		}
	}
}

// mayHaveOfflineCPUs goes by the profile that the nodes run now.
func (o *operator) mayHaveOfflineCPUs(p profile) bool {
	spec := &p.Spec
	if before := optional.Value(o.Input.Cluster).Before; before != nil {
		was := optional.Value(find(before.PerformanceProfiles, p.Name))
		spec = &was.Spec
	}
	return optional.Value(spec.CPU.Offlined) != "" || slices.Contains(spec.AdditionalKernelArgs, "nosmt")
}

func (p *profile) checkArchitecture(node manifests.ClusterNode, log *report.Log) {
	if node.Architecture == "amd64" && p.Spec.KernelPageSize == "64k" {
		p.invalid(log, "spec.kernelPageSize", "the node "+node.Name+" is amd64, whose kernel has pages of 4k",
			"remove the field")
	}
	sizes := hugePageSizes(node.Architecture, p.Spec.KernelPageSize)
	for field, size := range p.pageSizes() {
		if !slices.Contains(sizes, size) && slices.Contains(hugePageSizes("", ""), size) {
			message := fmt.Sprintf("the %s kernel of the node %s has no huge pages of %s",
				node.Architecture, node.Name, size)
			p.invalid(log, field, message, oneOf(sizes))
		}
	}
}
