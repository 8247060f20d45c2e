package diagnose

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// cluster is all that has been read, with each node in its pool.
type cluster struct {
	opts             Options
	objects          manifests.Objects
	controllerConfig *manifests.ControllerConfig
	files            *gathered.Files
	findings         finding.List
	// unparsed are the errors of the files that were passed over. With any, an object's absence proves nothing.
	unparsed finding.List
	// unread are the files of which a part was not read. lostObjects is set if one of them should have held objects.
	unread      []string
	lostObjects bool
	// absent words the kinds of object that the input lacks.
	absent []string
	statuses
	// disk is nil unless a node's root was given.
	disk *disk

	// pools and nodes are in order of name.
	pools []*pool
	nodes []*node
	// rendered has every rendered config of the dump. One that nothing names may be there as nil.
	rendered map[string]*manifests.MachineConfig
	// pieces are the other MachineConfigs, in the order of merging. They are parsed when first needed.
	pieces func() []*merge.Fragment
	// installed and mistakes, which are check's findings, are also worked out when first needed.
	installed func() *install
	mistakes  func() finding.List
	// selections are kept by the pool's name.
	selections map[string]*selection
}

// pool is a MachineConfigPool with its nodes.
type pool struct {
	*manifests.MachineConfigPool
	nodes []*node
}

func newCluster(objects manifests.Objects, documents []read.Document, files *gathered.Files, opts Options) *cluster {
	c := &cluster{
		opts: opts, objects: objects, files: files, statuses: statusesOf(documents),
		rendered: map[string]*manifests.MachineConfig{}, selections: map[string]*selection{},
	}
	for _, old := range objects.OldRendered {
		c.rendered[old.Name] = nil
	}
	var pieces []manifests.MachineConfig
	for i, mc := range objects.MachineConfigs {
		if names.IsRendered(mc.Name, mc.Labels[manifests.RoleLabel]) {
			c.rendered[mc.Name] = &objects.MachineConfigs[i]
		} else {
			pieces = append(pieces, mc)
		}
	}
	c.pieces = sync.OnceValue(func() []*merge.Fragment { return c.parse(pieces...) })
	c.installed = sync.OnceValue(c.readInstall)
	c.mistakes = sync.OnceValue(func() finding.List { return c.check(pieces) })
	byName := map[string]*pool{}
	for i, p := range objects.Pools {
		byName[p.Name] = &pool{MachineConfigPool: &objects.Pools[i]}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c.pools = append(c.pools, byName[name])
	}
	c.addNodes()
	c.markAwaitingCertificates()
	c.markSuccessors()
	return c
}

// addNodes takes the dump's Nodes, and then those that only a pool, a MachineConfigNode or a log tells of.
func (c *cluster) addNodes() {
	nodes, now := map[string]*node{}, lastHeartbeat(c.objects.Nodes)
	for i := range c.objects.Nodes {
		n := nodeOf(&c.objects.Nodes[i], now)
		n.address = internalIP(c.nodeObjects[n.name])
		// A log bundle is gathered only once the installer has given up waiting.
		n.isStarting = !c.files.Bundle && n.mayBeStarting(createdAt(c.nodeObjects[n.name]), now)
		var name string
		name, n.rivals = pools.OfNode(n.labels, c.objects.Pools)
		n.pool = c.pool(name)
		nodes[n.name] = n
	}
	for _, p := range c.pools {
		for _, said := range message.NodeReasons(p.condition("NodeDegraded").Message) {
			nodes[said.Node] = cmp.Or(nodes[said.Node], reportedNode(said.Node, p, said.Reason))
		}
	}
	for name, status := range c.machineConfigNodes {
		n := cmp.Or(nodes[name], &node{name: name, pool: c.pool(status.Str("spec", "pool", "name"))})
		if said := conditionOf(status, "NodeDegraded"); said.Status == "True" && n.state == "" {
			n.state, n.reason = stateDegraded, said.Message
		}
		if n.isDegraded() || conditionOf(status, pinnedImagesDegraded).Status == "True" {
			nodes[name] = n
		}
	}
	for _, address := range slices.Sorted(maps.Keys(c.files.Hosts)) {
		c.addHost(c.files.Hosts[address], nodes)
	}
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		n := nodes[name]
		n.reason = message.WithoutColors(n.reason)
		c.nodes = append(c.nodes, n)
		if n.pool != nil {
			n.pool.nodes = append(n.pool.nodes, n)
		}
	}
}

// addHost takes a host's log at its word, unless the host's Node has a state of its own.
func (c *cluster) addHost(host *gathered.Host, nodes map[string]*node) {
	failure := host.LastFailure()
	if failure.Text == "" {
		return
	}
	for _, n := range nodes {
		if n.state != "" && (n.name == host.Address || n.hasHostname(host.Name)) {
			return
		}
	}
	n := reportedNode(host.Name, c.pool(names.Master), failure.Text)
	n.host = host
	nodes[n.name] = n
}

// pool returns the dump's pool of that name, or nil.
func (c *cluster) pool(name string) *pool {
	i := slices.IndexFunc(c.pools, func(p *pool) bool { return p.Name == name })
	if i < 0 {
		return nil
	}
	return c.pools[i]
}

// poolOrStandIn returns the pool of that name, or else one that selects that role.
func (c *cluster) poolOrStandIn(name string) *pool {
	standIn := pools.BuiltIn(name)
	return cmp.Or(c.pool(name), &pool{MachineConfigPool: &standIn})
}

// target is the rendered config that the pool's nodes are to run.
func (p *pool) target() string { return p.Spec.Configuration.Name }

// condition returns the pool's condition of that type if it is true, or else the zero value.
func (p *pool) condition(name string) manifests.Condition {
	for _, condition := range p.State().Conditions {
		if condition.Type == name && condition.Status == "True" {
			return condition
		}
	}
	return manifests.Condition{}
}

func (p *pool) where(test func(*node) bool) []*node { return where(p.nodes, test) }

// selected returns the MachineConfigs that a pool merges, in that order.
func (c *cluster) selected(p *pool) []*merge.Fragment { return c.selection(p).fragments }

// parse leaves a broken Ignition config out of its fragment; check's findings tell of it.
func (c *cluster) parse(configs ...manifests.MachineConfig) []*merge.Fragment {
	parsed := fragments.Parse(configs, fragments.Options{Rules: release.Of(c.build())}, new(report.Log))
	merge.Sort(parsed)
	return parsed
}

// build tells which build of upstream the cluster runs, by the control plane's config if it is there.
func (c *cluster) build() release.Build {
	for _, p := range append([]*pool{c.poolOrStandIn(names.Master)}, c.pools...) {
		if config := c.rendered[p.target()]; config != nil {
			return merge.BuildOf(config)
		}
	}
	return release.Build{}
}

// quote returns the cluster's own words, without the secrets in them.
func (c *cluster) quote(text string) string {
	if c.opts.ShowSecrets {
		return text
	}
	return message.Mask(text)
}
