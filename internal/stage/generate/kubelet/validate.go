package kubelet

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	settingsField   = "spec.kubeletConfig"
	highestLogLevel = 10
	setByCluster    = "the cluster sets this itself, and refuses it in a KubeletConfig"
)

// decodeUser reads a KubeletConfig's settings, and returns what is wrong with them.
func decodeUser(kc *manifests.KubeletConfig, rules release.Rules) (*settings, *doc.Node, []finding.Finding) {
	user, root := &settings{}, &doc.Node{}
	at := func(field string) finding.Place { return kc.At(doc.Join(settingsField, field)) }
	if len(kc.Spec.KubeletConfig) > 0 {
		parsed, err := doc.ParseJSON(kc.Spec.KubeletConfig)
		if err != nil {
			return user, root, []finding.Finding{report.New(finding.CodeSyntax, at(""), err.Message, err.Remedy)}
		}
		root = parsed
	}
	mode := doc.AnyCase
	if rules.CoercesKubeletScalars() {
		mode = doc.Loose
	}
	known, dropped := withoutLaterFields(root, rules)
	found := report.Problems(doc.Decode(known, user, mode), at, "the setting is dropped")
	for _, field := range dropped {
		message := "release " + rules.Name() + " has no such field, so the setting is dropped"
		found = append(found, report.New(finding.CodeUnknownField, at(field), message, "remove it"))
	}
	return user, root, found
}

// Validate reports what upstream refuses or drops in a KubeletConfig.
func Validate(kc *manifests.KubeletConfig, rules release.Rules, log *report.Log) {
	user, root, found := decodeUser(kc, rules)
	log.Append(found...)
	refuse := func(field, message, remedy string) {
		log.Add(finding.CodeInvalidValue, kc.At(doc.Join(settingsField, field)), message, remedy)
	}
	for _, field := range user.reservedFields(rules) {
		refuse(field, setByCluster, "remove it")
	}
	auto := kc.Spec.AutoSizingReserved
	if auto != nil && *auto && len(user.SystemReserved) > 0 {
		refuse("systemReserved", "it cannot be set together with autoSizingReserved", "keep one of them")
	}
	if rules.ReconcilesReservedCgroup() && user.cgroupsDiffer() {
		refuse("systemReservedCgroup", "it differs from systemCgroups", "make them equal")
	}
	validateLogLevel(kc, rules, log)
	if len(root.Items) == 0 && auto == nil && kc.Spec.LogLevel == nil && kc.Spec.TLSSecurityProfile == nil {
		log.Add(finding.CodeOddContent, kc.At(settingsField), "the KubeletConfig sets nothing",
			"add settings under spec.kubeletConfig, or remove it")
	}
}

// reservedFields lists the fields that are set, though only the cluster may set them.
func (s *settings) reservedFields(rules release.Rules) []string {
	var fields []string
	reserve := func(field string, isSet bool) {
		if isSet {
			fields = append(fields, field)
		}
	}
	reserve("cgroupDriver", s.CgroupDriver != "")
	reserve("clusterDNS", len(s.ClusterDNS) > 0)
	reserve("clusterDomain", s.ClusterDomain != "")
	reserve("featureGates", len(s.FeatureGates) > 0)
	reserve("staticPodPath", s.StaticPodPath != "")
	if rules.ReservesSwapSettings() {
		reserve("failSwapOn", s.FailSwapOn != nil)
		reserve("memorySwap.swapBehavior", s.MemorySwap.SwapBehavior != "")
	}
	return fields
}

func validateLogLevel(kc *manifests.KubeletConfig, rules release.Rules, log *report.Log) {
	lowest := int32(1)
	if rules.AllowsKubeletLogLevelZero() {
		lowest = 0
	}
	if level := kc.Spec.LogLevel; level != nil && (*level < lowest || *level > highestLogLevel) {
		log.Add(finding.CodeInvalidValue, kc.At("spec.logLevel"), fmt.Sprintf("%d is out of range", *level),
			fmt.Sprintf("use %d to %d", lowest, highestLogLevel))
	}
}

func (s *settings) cgroupsDiffer() bool {
	return s.SystemReservedCgroup != "" && s.SystemCgroups != "" && s.SystemReservedCgroup != s.SystemCgroups
}

// ValidateInPool reports what upstream refuses in a KubeletConfig because of a pool that it selects.
func ValidateInPool(
	kc *manifests.KubeletConfig, pool *manifests.MachineConfigPool, rules release.Rules, log *report.Log,
) {
	hasKey := bytes.Contains(kc.Spec.KubeletConfig, []byte(`"staticPodPath"`))
	if hasKey && rules.ChecksStaticPodPathByPool() && isControlPlane(pool) {
		log.Add(finding.CodeInvalidValue, kc.At(doc.Join(settingsField, "staticPodPath")), setByCluster, "remove it")
	}
}

func isControlPlane(pool *manifests.MachineConfigPool) bool {
	const label = "node-role.kubernetes.io/master"
	if pool.Name == names.Master || pool.Name == names.Arbiter {
		return true
	}
	selector := pool.Spec.NodeSelector
	if selector == nil {
		return false
	}
	for _, expression := range selector.MatchExpressions {
		if expression.Key == label && (expression.Operator == "Exists" || expression.Operator == "In") {
			return true
		}
	}
	_, selects := selector.MatchLabels[label]
	return selects
}

// ValidateNode reports what upstream refuses in the Node config.
func ValidateNode(node *manifests.Node, rules release.Rules, log *report.Log) {
	if node == nil {
		return
	}
	if mode := node.Spec.CgroupMode; mode != "" && mode != "v2" && (mode != "v1" || !rules.AllowsCgroupV1()) {
		log.Add(finding.CodeInvalidValue, node.At("spec.cgroupMode"),
			fmt.Sprintf("release %s has no cgroup mode %q", rules.Name(), mode), "use v2")
	}
	profiles := []string{defaultLatency, mediumLatency, highLatency}
	if profile := node.Spec.WorkerLatencyProfile; profile != "" && !slices.Contains(profiles, profile) {
		log.Add(finding.CodeInvalidValue, node.At("spec.workerLatencyProfile"),
			fmt.Sprintf("there is no profile %q", profile), suggest.Remedy(profile, profiles))
	}
}
