package tuning

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// snippetAnnotation holds kubelet settings in JSON, over which the profile's are laid.
const (
	snippetAnnotation = "kubeletconfig.experimental"
	snippetField      = "metadata.annotations." + snippetAnnotation
)

// settings is a KubeletConfiguration being edited.
type settings struct{ doc.Node }

func (s *settings) set(value string, keys ...string) { s.Node = s.With(*doc.Encode(value), keys...) }

func (s *settings) setDefault(value string, keys ...string) {
	if s.Get(keys...) == nil {
		s.set(value, keys...)
	}
}

// kubeletConfig returns the profile's performance-NAME.
func (p *profile) kubeletConfig(rules release.Rules, log *report.Log) manifests.KubeletConfig {
	s := p.snippet(rules, log)
	if p.yieldsToDRA() {
		s.Node = s.Without("cpuManagerPolicyOptions")
		s.set("none", "cpuManagerPolicy")
		s.set("none", "topologyManagerPolicy")
		s.set("None", "memoryManagerPolicy")
	} else {
		p.setManagers(s)
		p.setTopology(s, log)
	}
	kc := manifests.KubeletConfig{Object: merge.Header(names.KindKubeletConfig, kubeletConfigName(p.Name))}
	kc.Source = p.Source
	kc.Spec.MachineConfigPoolSelector = &manifests.Selector{MatchLabels: p.poolLabels}
	if own := p.Spec.MachineConfigPoolSelector; own != nil {
		kc.Spec.MachineConfigPoolSelector.MatchLabels = own
	}
	kc.Spec.KubeletConfig = s.JSON()
	return kc
}

func (p *profile) snippet(rules release.Rules, log *report.Log) *settings {
	written := doc.Encode(map[string]string{})
	if text, isGiven := p.Annotations[snippetAnnotation]; isGiven {
		parsed, err := doc.ParseJSON([]byte(text))
		if err == nil {
			written = parsed
		} else {
			log.Add(finding.CodeInvalidValue, p.At(snippetField), "this is not JSON: "+err.Message,
				`write the kubelet's settings as {"maxPods": 500}`)
		}
	}
	typed, problems := kubelet.AsTyped(written, rules)
	at := func(field string) finding.Place { return p.At(doc.Join(snippetField, field)) }
	log.Append(report.Problems(problems, at, "the setting is dropped")...)
	// The operator takes an empty list for a choice, and adds no reservation of its own.
	if list := written.Get("reservedMemory"); list != nil && list.Kind == doc.List && len(list.Items) == 0 {
		return &settings{typed.With(*list, "reservedMemory")}
	}
	return &settings{*typed}
}

func (p *profile) setManagers(s *settings) {
	s.set("static", "cpuManagerPolicy")
	s.set("5s", "cpuManagerReconcilePeriod")
	s.set("best-effort", "topologyManagerPolicy")
	s.setDefault("100Mi", "evictionHard", "memory.available")
	s.setDefault("10%", "evictionHard", "nodefs.available")
	s.setDefault("15%", "evictionHard", "imagefs.available")
	s.setDefault("5%", "evictionHard", "nodefs.inodesFree")
	s.setDefault("500Mi", "kubeReserved", "memory")
	s.setDefault("500Mi", "systemReserved", "memory")
	s.set(p.reservedForSystem(), "reservedSystemCPUs")
}

// reservedForSystem keeps the profile's spelling, unless the operator joins it with other CPUs.
func (p *profile) reservedForSystem() string {
	cpus := &p.Spec.CPU
	reserved := cpusOf(cpus.Reserved).Union(cpusOf(p.sharedCPUs()))
	switch {
	case p.build.HasDPDKCPUs():
		return reserved.Union(cpusOf(cpus.OVSDPDK)).String()
	case p.sharedCPUs() != "":
		return reserved.String()
	}
	return cpus.Reserved
}

func (p *profile) setTopology(s *settings, log *report.Log) {
	if p.Spec.NUMA.TopologyPolicy == nil {
		return
	}
	policy := *p.Spec.NUMA.TopologyPolicy
	s.set(policy, "topologyManagerPolicy")
	if policy == "single-numa-node" {
		s.setDefault("true", "cpuManagerPolicyOptions", "full-pcpus-only")
	} else if policy != "restricted" {
		return
	}
	s.set("Static", "memoryManagerPolicy")
	if s.Get("reservedMemory") != nil {
		return
	}
	total, err := quantity.Sum(
		s.Str("kubeReserved", "memory"), s.Str("systemReserved", "memory"), s.Str("evictionHard", "memory.available"))
	if err != nil {
		log.Add(finding.CodeInvalidValue, p.At(snippetField),
			"the topology policy "+policy+" needs the sum of the reserved memory, and "+err.Error(),
			"write an amount such as 500Mi, or set reservedMemory")
		return
	}
	type reservation struct {
		NUMANode int               `json:"numaNode"`
		Limits   map[string]string `json:"limits"`
	}
	s.Node = s.With(*doc.Encode([]reservation{{0, map[string]string{"memory": total}}}), "reservedMemory")
}

// settingsOf returns a KubeletConfig's settings in the one spelling that equal ones share.
func settingsOf(kc *manifests.KubeletConfig, rules release.Rules) *doc.Node {
	written, _ := doc.ParseJSON(kc.Spec.KubeletConfig) // a broken one is reported by its own stage
	typed, _ := kubelet.AsTyped(optional.Of(optional.Value(written)), rules)
	return typed
}
