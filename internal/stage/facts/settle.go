// Package facts works out what the cluster will know: which of the payload's
// objects apply, and the ControllerConfig. Both ways in share each rule.
package facts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	featureSetAnnotation   = "release.openshift.io/feature-set"
	majorVersionAnnotation = "release.openshift.io/major-version"
	defaultSet             = "Default"
	customSet              = "CustomNoUpgrade"
)

// Settle returns a copy of the input in which the payload's Etcd, feature gates
// and image policies are objects like any other, as they are in a cluster.
// Settling twice changes nothing more.
func Settle(in *manifests.Input, log *report.Log) *manifests.Input {
	out := *in
	out.Etcd = cmp.Or(in.Etcd, in.Payload.Etcd)
	out.FeatureGate = settleGates(in, log)
	for _, policy := range in.Payload.ImagePolicies {
		if appliesTo(policy.Object, in, featureSet(in.FeatureGate)) && !isUnmanaged(policy.Object, in.ClusterVersion) {
			// The cluster-version operator writes the payload's over any other of its name.
			sameName := func(p manifests.ImagePolicy) bool { return p.Name == policy.Name }
			out.ClusterImagePolicies = slices.DeleteFunc(slices.Clone(out.ClusterImagePolicies), sameName)
			out.ClusterImagePolicies = append(out.ClusterImagePolicies, policy)
		}
	}
	out.Payload.Etcd, out.Payload.FeatureGates, out.Payload.ImagePolicies = nil, nil, nil
	return &out
}

// EtcdOperatorEnabled is the etcd switch.
func EtcdOperatorEnabled(etcd *manifests.Etcd) bool {
	return etcd != nil && etcd.Spec.ManagementState == "Managed"
}

// Gates returns each known feature gate of a settled input.
func Gates(settled *manifests.Input) map[string]bool {
	gates := map[string]bool{}
	for _, list := range settled.FeatureGate.Status.FeatureGates {
		for _, gate := range list.Disabled {
			gates[gate.Name] = false
		}
		for _, gate := range list.Enabled {
			gates[gate.Name] = true
		}
	}
	return gates
}

func featureSet(gate *manifests.FeatureGate) string {
	if gate == nil {
		return defaultSet
	}
	return cmp.Or(gate.Spec.FeatureSet, defaultSet)
}

// profileOf returns the cluster profile. HyperShift uses IBM's on every platform.
func profileOf(in *manifests.Input) string {
	infra := in.Infrastructure
	if in.ControllerConfig != nil {
		infra = in.ControllerConfig.Spec.Infra
	}
	if infra != nil && infra.Status.ControlPlaneTopology == platform.Hosted && !hidden.In(in).FromInstaller {
		return cmp.Or(in.Payload.Profile, "ibm-cloud-managed")
	}
	return cmp.Or(in.Payload.Profile, "self-managed-high-availability")
}

// appliesTo matches a payload object's annotations against the profile, the major version and a feature set.
func appliesTo(o manifests.Object, in *manifests.Input, set string) bool {
	lists := func(annotation, want string) bool {
		value, ok := o.Annotations[annotation]
		return !ok || slices.Contains(strings.Split(value, ","), want)
	}
	include, ok := o.Annotations["include.release.openshift.io/"+profileOf(in)]
	// FeatureGates are marked "false-except-for-the-config-operator".
	included := include == "true" || (ok && o.Kind == "FeatureGate") || len(o.Annotations) == 0
	if !included || !lists(featureSetAnnotation, set) {
		return false
	}
	_, namesMajors := o.Annotations[majorVersionAnnotation]
	return !namesMajors || lists(majorVersionAnnotation, Rules(in).Major())
}

func isUnmanaged(o manifests.Object, version *manifests.ClusterVersion) bool {
	return version != nil && slices.ContainsFunc(version.Spec.Overrides, func(v manifests.Override) bool {
		return v.Unmanaged && v.Kind == "ClusterImagePolicy" && v.Name == o.Name && v.Group == "config.openshift.io"
	})
}

// settleGates returns a FeatureGate whose status has one entry, for the payload's version.
func settleGates(in *manifests.Input, log *report.Log) *manifests.FeatureGate {
	var gate manifests.FeatureGate
	gate.Kind, gate.Name = "FeatureGate", "cluster"
	if in.FeatureGate != nil {
		gate = *in.FeatureGate
	}
	version, status := in.Payload.Version, gate.Status.FeatureGates
	with := func(gates manifests.Gates) *manifests.FeatureGate {
		gates.Version = version
		gate.Status.FeatureGates = []manifests.Gates{gates}
		return &gate
	}
	for _, want := range []string{version, ""} {
		if i := slices.IndexFunc(status, func(g manifests.Gates) bool { return g.Version == want }); i >= 0 {
			return with(status[i])
		}
	}
	set := strings.Replace(featureSet(&gate), customSet, defaultSet, 1)
	offered := map[string]manifests.Gates{}
	for _, candidate := range in.Payload.FeatureGates {
		candidate.Kind = "FeatureGate"
		own := cmp.Or(candidate.Spec.FeatureSet, candidate.Annotations[featureSetAnnotation], defaultSet)
		if len(candidate.Status.FeatureGates) > 0 && appliesTo(candidate.Object, in, own) {
			offered[own] = candidate.Status.FeatureGates[0]
		}
	}
	gates, ok := offered[set]
	if !ok {
		reportNoGates(in, &gate, slices.Sorted(maps.Keys(offered)), log)
	}
	if featureSet(&gate) == customSet {
		custom := gate.Spec.CustomNoUpgrade
		gates = manifests.Gates{
			Enabled:  force(gates.Enabled, custom.Enabled, custom.Disabled),
			Disabled: force(gates.Disabled, custom.Disabled, custom.Enabled),
		}
	}
	return with(gates)
}

func force(gates []manifests.Reference, add, remove []string) []manifests.Reference {
	isRemoved := func(g manifests.Reference) bool { return slices.Contains(remove, g.Name) }
	gates = slices.DeleteFunc(slices.Clone(gates), isRemoved)
	for _, name := range add {
		gates = append(gates, manifests.Reference{Name: name})
	}
	return gates
}

func reportNoGates(in *manifests.Input, gate *manifests.FeatureGate, offered []string, log *report.Log) {
	switch set := featureSet(gate); {
	case len(offered) > 0:
		message := fmt.Sprintf("the payload has no feature gates for the set %q", set)
		remedy := suggest.Remedy(set, append(offered, customSet))
		log.Add(finding.CodeInvalidValue, gate.At("spec.featureSet"), message, remedy)
	case Rules(in).Promised() || len(gate.Status.FeatureGates) > 0:
		at := gate.At("status.featureGates")
		if in.FeatureGate == nil {
			at = finding.Place{File: in.Payload.Images.From.File, Object: at.Object, Field: at.Field}
		}
		message := fmt.Sprintf("no feature gates are listed for version %q, here or in the payload's FeatureGate files",
			in.Payload.Version)
		log.Add(finding.CodeMissingInput, at, message, "give the whole payload, or a FeatureGate with its status")
	}
	// Older releases kept their gates in code, and render without any.
}
