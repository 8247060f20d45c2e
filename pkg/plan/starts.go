package plan

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// start is a config that some of a pool's nodes run. A pool that is paused or rolling out has not
// brought its nodes to the config that it points at, and so may have several.
type start struct {
	name string
	// config is nil where the input names the config and does not hold it.
	config *manifests.MachineConfig
	// nodes is empty where the input has no Node objects.
	nodes []string
}

// nodesOf returns the nodes that a pool has once the change is made, and whether they are known.
func (p *planner) nodesOf(pair pairs.Pair) (nodes []render.Node, known bool) {
	switch {
	case p.to.HasNodes:
		return pair.To.Nodes, true
	case p.from.HasNodes && pair.From != nil:
		return pair.From.Nodes, true
	}
	return nil, false
}

func (p *planner) startsOf(pair pairs.Pair) []start {
	// A new pool's nodes come from worker.
	old := cmp.Or(pair.From, p.from.Pool(names.Worker), &render.Pool{})
	nodes, _ := p.nodesOf(pair)
	if len(nodes) == 0 || !p.from.HasNodes {
		starts := p.startsByStatus(old)
		for _, node := range nodes {
			starts[0].nodes = append(starts[0].nodes, node.Name)
		}
		return starts
	}
	var starts []start
	running := p.configsByNode()
	for _, node := range nodes {
		name := cmp.Or(running[node.Name], old.Config.Name)
		i := slices.IndexFunc(starts, func(s start) bool { return s.name == name })
		if i < 0 {
			i = len(starts)
			starts = append(starts, p.startAt(name, old))
		}
		starts[i].nodes = append(starts[i].nodes, node.Name)
	}
	return starts
}

// startsByStatus goes by the last config that all of a pool's nodes reached. Unless the
// pool is paused, some may have gone on to the one that it points at.
func (p *planner) startsByStatus(pool *render.Pool) []start {
	if p.foresight.IsRolledOut {
		return []start{p.startAt(pool.Config.Name, pool)}
	}
	var starts []start
	for _, config := range pool.Running {
		starts = append(starts, p.startAt(config.Name, pool))
	}
	reached := pool.Object.Status.Configuration.Name
	if len(starts) == 0 && reached != "" && reached != pool.Config.Name {
		starts = append(starts, p.startAt(reached, pool))
	}
	if len(starts) == 0 || !pool.Object.Spec.Paused {
		starts = append(starts, p.startAt(pool.Config.Name, pool))
	}
	return starts
}

// configsByNode names what each node runs, whichever pool it was in.
func (p *planner) configsByNode() map[string]string {
	running := map[string]string{}
	for _, pool := range p.from.Pools {
		for _, node := range pool.Nodes {
			running[node.Name] = pool.Config.Name
			if !p.foresight.IsRolledOut {
				running[node.Name] = cmp.Or(node.CurrentConfig, pool.Config.Name)
			}
		}
	}
	return running
}

// startAt finds a config by name. Loose MachineConfigs have none, so the pool's own comes first.
func (p *planner) startAt(name string, own *render.Pool) start {
	for _, pool := range slices.Concat([]render.Pool{*own}, p.from.Pools, p.to.Pools) {
		for _, config := range append([]manifests.MachineConfig{pool.Config}, pool.Running...) {
			if config.Name == name {
				return start{name: name, config: &config}
			}
		}
	}
	return start{name: name}
}
