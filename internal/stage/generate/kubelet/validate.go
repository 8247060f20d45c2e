package kubelet

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const settingsField = "spec.kubeletConfig"

// decodeUser reads a KubeletConfig's settings, and returns what is wrong with them.
func decodeUser(kc *manifests.KubeletConfig, rules release.Rules) (*settings, *doc.Node, []finding.Finding) {
	user, root := &settings{}, &doc.Node{}
	at := func(field string) finding.Place { return kc.At(doc.Join(settingsField, field)) }
	if len(kc.Spec.KubeletConfig) > 0 {
		var err *doc.Error
		if root, err = doc.ParseJSON(kc.Spec.KubeletConfig); err != nil {
			return user, root, []finding.Finding{report.New(finding.CodeSyntax, at(""), err.Message, err.Remedy)}
		}
	}
	mode := doc.AnyCase
	if rules.CoercesKubeletScalars() {
		mode = doc.Loose
	}
	found := report.Problems(doc.Decode(root, user, mode), at, "the setting is dropped")
	if !rules.HasKubelet133Fields() {
		for _, field := range doc.Encode(user.Since133).Items {
			found = append(found, report.New(finding.CodeUnknownField, at(field.Key), "release "+rules.Name()+" has no such field, so the setting is dropped", "remove it"))
		}
		user.Since133 = Since133{}
	}
	return user, root, found
}

// Validate reports what upstream refuses or drops in a KubeletConfig.
func Validate(kc *manifests.KubeletConfig, rules release.Rules, log *report.Log) {
	user, root, found := decodeUser(kc, rules)
	log.Append(found...)
	refuse := func(when bool, field, message, remedy string) {
		if when {
			log.Add(finding.CodeInvalidValue, kc.At(doc.Join(settingsField, field)), message, remedy)
		}
	}
	for field, set := range map[string]bool{
		"cgroupDriver": user.CgroupDriver != "", "clusterDNS": len(user.ClusterDNS) > 0, "clusterDomain": user.ClusterDomain != "",
		"featureGates": len(user.FeatureGates) > 0, "staticPodPath": user.StaticPodPath != "",
		"failSwapOn":              rules.ReservesSwapSettings() && user.FailSwapOn != nil,
		"memorySwap.swapBehavior": rules.ReservesSwapSettings() && user.MemorySwap.SwapBehavior != "",
	} {
		refuse(set, field, "the cluster sets this itself, and refuses it in a KubeletConfig", "remove it")
	}
	auto := kc.Spec.AutoSizingReserved
	refuse(auto != nil && *auto && len(user.SystemReserved) > 0, "systemReserved", "it cannot be set together with autoSizingReserved", "keep one of them")
	refuse(rules.ReconcilesReservedCgroup() && user.cgroupsDiffer(), "systemReservedCgroup", "it differs from systemCgroups", "make them equal")

	lowest := int32(1)
	if rules.AllowsKubeletLogLevelZero() {
		lowest = 0
	}
	if level := kc.Spec.LogLevel; level != nil && (*level < lowest || *level > 10) {
		log.Add(finding.CodeInvalidValue, kc.At("spec.logLevel"), fmt.Sprintf("%d is out of range", *level), fmt.Sprintf("use %d to 10", lowest))
	}
	if len(root.Items) == 0 && auto == nil && kc.Spec.LogLevel == nil && kc.Spec.TLSSecurityProfile == nil {
		log.Add(finding.CodeOddContent, kc.At(settingsField), "the KubeletConfig sets nothing", "add settings under spec.kubeletConfig, or remove it")
	}
}

func (s *settings) cgroupsDiffer() bool {
	return s.SystemReservedCgroup != "" && s.SystemCgroups != "" && s.SystemReservedCgroup != s.SystemCgroups
}

// ValidateNode reports what upstream refuses in the Node config.
func ValidateNode(node *manifests.Node, rules release.Rules, log *report.Log) {
	if node == nil {
		return
	}
	if mode := node.Spec.CgroupMode; mode != "" && mode != "v2" && (mode != "v1" || !rules.AllowsCgroupV1()) {
		log.Add(finding.CodeInvalidValue, node.At("spec.cgroupMode"), fmt.Sprintf("release %s has no cgroup mode %q", rules.Name(), mode), "use v2")
	}
	profiles := []string{defaultLatency, mediumLatency, highLatency}
	if profile := node.Spec.WorkerLatencyProfile; profile != "" && !slices.Contains(profiles, profile) {
		log.Add(finding.CodeInvalidValue, node.At("spec.workerLatencyProfile"), fmt.Sprintf("there is no profile %q", profile), suggest.Remedy(profile, profiles))
	}
}
