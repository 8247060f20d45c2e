package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// unversioned is the stamp of a controller that was built without its commit.
const unversioned = "was-not-built-properly"

// runControllers takes a cluster through its changes, and through each payload of an upgrade.
//
// A payload on the way is given the last one's base. What is made from that is made again by the next;
// only what is made once or edited in place lasts.
func runControllers(
	model clusterModel, from clusterBase, past generate.Memory, retries generate.Retries, log *report.Log,
) generate.Outcome {
	cluster := model.in.Cluster
	events := generate.Events{
		Changed: cluster.Changed, Deleted: cluster.Deleted, Before: cluster.Before,
		Restart: from.isFirst || restarts(cluster),
		Upgrade: cluster.Upgrade, Refresh: !from.isReused, Retries: retries,
		Reprint: slices.ContainsFunc(slices.Concat(cluster.Changed, cluster.Deleted), isPrintedByTemplates),
	}
	for _, payload := range cluster.Through {
		var passing report.Log // what still holds is found again
		in := *model.in
		in.Payload = payload
		stop := settle(&in, facts.Rules(&in), &passing).withPools(model.roles(), &passing)
		past = stop.generator(from.base, stampAfter(stop)).Sync(past, events, &passing).Memory
		events = generate.Events{Restart: true, Upgrade: true}
	}
	return model.generator(from.base, stampAfter(model)).Sync(past, events, log)
}

// restarts reports whether the changes have the controllers start again.
func restarts(cluster *manifests.Cluster) bool {
	isFeatureGate := func(o manifests.Object) bool { return o.Kind == "FeatureGate" }
	return cluster.Upgrade || slices.ContainsFunc(cluster.Changed, isFeatureGate)
}

// stampAfter returns the version that the cluster's controllers put on their work once any upgrade is done.
func stampAfter(model clusterModel) string {
	cluster, payload := model.in.Cluster, &model.in.Payload
	if !cluster.Upgrade || cluster.ControllerVersion == unversioned {
		return cmp.Or(cluster.ControllerVersion, model.controllerVersion())
	}
	return cmp.Or(payload.ControllerVersion, "unknown-"+payload.Version)
}

// checkUpgradePath warns of a step that no cluster takes, and passes on what was said of the payloads on the way.
func checkUpgradePath(in *manifests.Input, log *report.Log) {
	if !in.Cluster.Upgrade {
		return
	}
	from := in.Cluster.Version
	for _, payload := range append(slices.Clip(in.Cluster.Through), in.Payload) {
		log.Append(payload.Findings...)
		at, step := finding.Place{File: payload.Images.From.File}, fmt.Sprintf("from %s to %s", from, payload.Version)
		switch release.StepOf(from, payload.Version) {
		case release.Skips:
			log.Add(finding.CodeUpgradePath, at,
				"the step "+step+" skips a minor release, so the MachineConfigs that it would leave behind are missing",
				"give each release on the way to sync --through")
		case release.Back:
			log.Add(finding.CodeUpgradePath, at, "the step "+step+" is a downgrade, which is not supported",
				"check the releases and their order")
		}
		from = payload.Version
	}
	if in.Cluster.ControllerVersion == unversioned {
		log.Add(finding.CodeIncompleteInput, finding.Place{},
			"the cluster's machine-config-controller was built without its version; assuming that the next one "+
				"is too, the update regenerates no kubelet or runtime config's MachineConfig",
			"do not count on the names of pools that have such a config")
	}
}
