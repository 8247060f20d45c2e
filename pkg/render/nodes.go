package render

import (
	"slices"
	"strconv"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func isLayered(pool string, configs []manifests.MachineOSConfig) bool {
	namesIt := func(config manifests.MachineOSConfig) bool { return config.Spec.MachineConfigPool.Name == pool }
	return slices.ContainsFunc(configs, namesIt)
}

// nodesOf returns the nodes that a pool manages, of all those that its selector matches.
func nodesOf(pool string, all []manifests.MachineConfigPool, nodes []manifests.ClusterNode) []Node {
	var own []Node
	for _, node := range nodes {
		if manager, _ := pools.OfNode(node.Labels, all); manager == pool {
			own = append(own, Node{node.Name, node.Annotations[names.CurrentConfigAnnotation]})
		}
	}
	return own
}

// running returns the rendered configs, other than the pool's own, that a stored pool's status or its nodes name.
func running(pool *Pool, stored manifests.PoolStatus, rendered []manifests.MachineConfig) []manifests.MachineConfig {
	isRun := map[string]bool{stored.Configuration.Name: true}
	for _, node := range pool.Nodes {
		isRun[node.CurrentConfig] = true
	}
	var configs []manifests.MachineConfig
	for _, mc := range rendered {
		if isRun[mc.Name] && mc.Name != pool.Config.Name {
			configs = append(configs, mc)
			delete(isRun, mc.Name)
		}
	}
	return configs
}

// noteDegradedNodes says that a pool whose name is right may still not be rolling out.
func noteDegradedNodes(pool *manifests.MachineConfigPool, model clusterModel, log *report.Log) {
	var degraded []string
	for _, node := range model.in.Nodes {
		state := node.Annotations[names.NodeStateAnnotation]
		manager, _ := pools.OfNode(node.Labels, model.pools)
		if manager == pool.Name && (state == "Degraded" || state == "Unreconcilable") {
			degraded = append(degraded, node.Name)
		}
	}
	counted, _ := strconv.Atoi(string(pool.Status.Other["degradedMachineCount"])) // 0 if there is no such field
	const remedy = "run bootstrap-render diagnose to learn why"
	switch {
	case len(degraded) > 0:
		const most = 2
		message := "it has " + report.Count(len(degraded), "degraded node") + ": " + report.InWords(degraded, most)
		log.Add(finding.CodeDegradedNodes, pool.At("status"), message, remedy)
	case counted > 0:
		log.Add(finding.CodeDegradedNodes, pool.At("status"), "it has "+report.Count(counted, "degraded node"), remedy)
	}
}
