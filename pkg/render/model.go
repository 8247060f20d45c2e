package render

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/osimage"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// clusterFacts is what the first stage learns of a cluster.
type clusterFacts struct {
	// in has the payload's defaults applied.
	in    *manifests.Input
	rules release.Rules
	gates map[string]bool
	// controllerConfig and pullSecret are for the templates, and are set only where those can be expanded.
	controllerConfig *manifests.ControllerConfig
	pullSecret       string
	etcdIsOperated   bool
	topology         string
	// osImage is the release's, before any stream is chosen.
	osImage manifests.OSImage
}

// settle applies the payload to the input. What a reader has refused is absent,
// so after a refusal nothing more is reported as missing.
func settle(in *manifests.Input, rules release.Rules, log *report.Log) clusterFacts {
	if log.Refused() {
		log = new(report.Log)
	}
	settled := facts.Settle(in, log)
	return clusterFacts{
		in: settled, rules: rules, gates: facts.Gates(settled), etcdIsOperated: facts.EtcdOperatorEnabled(settled.Etcd),
		topology: topologyOf(settled.Infrastructure), osImage: settled.Payload.OSImage,
	}
}

func topologyOf(infra *manifests.Infrastructure) string {
	return cmp.Or(optional.Value(infra).Status.ControlPlaneTopology, platform.HighlyAvailable)
}

// withControllerConfig adds what the templates print.
func (k clusterFacts) withControllerConfig(log *report.Log) clusterFacts {
	if slices.ContainsFunc(slices.Concat(k.in.Findings, k.in.Payload.Findings), report.Refuses) {
		return k
	}
	k.pullSecret = facts.PullSecret(k.in.PullSecret, log)
	k.controllerConfig = facts.ControllerConfig(k.in, k.rules, log)
	if k.controllerConfig == nil {
		return k
	}
	spec := &k.controllerConfig.Spec
	k.topology = topologyOf(spec.Infra)
	k.osImage = manifests.OSImage{
		Base: spec.BaseOSContainerImage, Extensions: spec.BaseOSExtensionsContainerImage, Legacy: spec.OSImageURL,
	}
	return k
}

// roles lists the roles that the templates put MachineConfigs in the cluster for.
func (k clusterFacts) roles() []string {
	if k.topology == platform.WithArbiter && k.rules.HasArbiter() {
		return []string{names.Master, names.Worker, names.Arbiter}
	}
	return []string{names.Master, names.Worker}
}

func (k clusterFacts) controllerVersion() string { return cmp.Or(facts.Commit(k.in), "unknown") }

// clusterModel is a cluster's facts, its pools and their OS images: all that the later stages read.
type clusterModel struct {
	clusterFacts
	pools  []manifests.MachineConfigPool
	images osimage.Images
	tuned  tuning.Output
}

// withPools lists the pools. The input need not hold the built-in ones.
func (k clusterFacts) withPools(builtIn []string, log *report.Log) clusterModel {
	return clusterModel{clusterFacts: k, pools: pools.List(k.in.Pools, builtIn, k.topology != platform.Hosted, log)}
}

// withOSImages chooses each pool's OS image, and has the ControllerConfig name the default one.
func (s clusterModel) withOSImages(log *report.Log) clusterModel {
	s.images = osimage.Choose(osimage.Sources{
		Input: s.in, Release: s.osImage, Pools: s.pools, Gates: s.gates,
		Hosted: s.topology == platform.Hosted, Rules: s.rules,
	}, log)
	if s.controllerConfig != nil {
		config := *s.controllerConfig
		config.Spec.BaseOSContainerImage = s.images.Default.Base
		config.Spec.BaseOSExtensionsContainerImage = s.images.Default.Extensions
		s.controllerConfig = &config
	}
	return s
}

// result gathers a render's pools, and what its readers need to know of the cluster.
func (s clusterModel) result(rendered []Pool, merges []*merge.Merged, added addons.Output) *Result {
	payload := &s.in.Payload
	return &Result{
		Version: payload.Version, Created: payload.Created, Tags: payload.Tags, Gates: s.gates,
		Pools: rendered, Fragments: manifestsOf(merges, s.rules.IgnitionSpec()), HasNodes: len(s.in.Nodes) > 0,
		ControllerConfig: s.controllerConfig, APIServer: s.in.APIServer,
		MachineConfiguration: added.Configuration, BootstrapFiles: export(added.Files),
	}
}
