package manifests

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/apply"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

// Cluster is what a running cluster remembers, and what is about to happen to it.
type Cluster struct {
	// Generated and Rendered are kept out of Objects.MachineConfigs, which are the users'.
	Generated, Rendered []MachineConfig
	// ControllerConfig is the one that the cluster stores, if the dump has it.
	ControllerConfig *ControllerConfig
	// Version and ControllerVersion are the release and upstream's commit that the cluster runs before any upgrade.
	Version, ControllerVersion string
	// States has the state of each kubelet and runtime config before any change, by "Kind name".
	States map[string]State
	// Markers names the ConfigMaps of upstream's namespace, some of which record that a default has been made.
	// It is nil if the dump has no ConfigMap of that namespace.
	Markers []string
	// Lacks lists the objects that every cluster has and the dump does not, such as "Proxy cluster".
	Lacks []string

	// Changed are the objects that Collection.Apply put in or altered, and Deleted those that Collection.Delete named.
	Changed, Deleted []Object
	// Before has the config objects as they were before that, without MachineConfigs. It is nil if nothing was done.
	Before *Objects
	// Upgrade is set when Input.Payload is not the cluster's own.
	Upgrade bool
	// Through are the payloads that the upgrade passes on its way to Input.Payload, in order.
	Through []Payload
}

// Afresh returns a copy of a cluster's input in which the controllers have yet to do their work, so that each
// MachineConfig follows from the config objects as they are now. Only the defaults that are made once are kept.
// Any other input is returned as it is.
func (in *Input) Afresh() *Input {
	if in.Cluster == nil {
		return in
	}
	out, cluster := *in, *in.Cluster
	cluster.Generated = slices.DeleteFunc(slices.Clone(cluster.Generated), func(mc MachineConfig) bool {
		family := mc.family()
		return family != names.NotGenerated && family != names.Once
	})
	cluster.Rendered, cluster.States = nil, nil
	out.Cluster = &cluster
	return &out
}

func (mc *MachineConfig) family() names.Family { return names.FamilyOf(mc.Name, mc.Labels[RoleLabel]) }

// remember takes from the dump, as it was before any change, what the controllers have recorded in it.
func (cluster *Cluster) remember(c *apply.Store) {
	cluster.States = map[string]State{}
	for _, d := range c.Dumped() {
		switch {
		case d.Kind == names.KindKubeletConfig || d.Kind == names.KindRuntimeConfig:
			object := objectOf(&d)
			cluster.States[d.Kind+" "+d.Name] = object.State()
		case d.Kind == names.KindConfigMap && d.Namespace == names.OperatorNamespace:
			cluster.Markers = append(cluster.Markers, d.Name)
		}
	}
	if c.Before == nil {
		return
	}
	isMachineConfig := func(d read.Document) bool { return d.Kind == names.KindMachineConfig }
	earlier := read.Set{Documents: slices.DeleteFunc(slices.Clone(c.Before), isMachineConfig)}
	before := decodeAll(&earlier, new(report.Log)) // what still matters of its findings is found again
	cluster.Before = &before
}

// lacks lists the objects that were never in the dump, of those that every cluster has.
func lacks(c *apply.Store) []string {
	var absent []string
	all := slices.Concat(c.Before, c.Documents)
	for _, kind := range []string{
		"APIServer", "ClusterVersion", "DNS", "FeatureGate", "Image", "Infrastructure", "Network", "Node", "Proxy",
	} {
		name := "cluster"
		if kind == "ClusterVersion" {
			name = "version"
		}
		isIt := func(d read.Document) bool {
			return d.Identity() == read.Identity{Group: names.ConfigGroup, Kind: kind, Name: name}
		}
		if !slices.ContainsFunc(all, isIt) {
			absent = append(absent, kind+" "+name)
		}
	}
	return absent
}
