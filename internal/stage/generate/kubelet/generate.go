// Package kubelet generates the MachineConfigs that follow from feature gates,
// the Node config and KubeletConfigs.
package kubelet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"dario.cat/mergo"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/tlsprofile"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// ConfigPath is where the templates put the kubelet's config.
const ConfigPath = "/etc/kubernetes/kubelet.conf"

const (
	sizingPath = "/etc/node-sizing-enabled.env"

	defaultLatency = "Default"
	mediumLatency  = "MediumUpdateAverageReaction"
	highLatency    = "LowUpdateSlowReaction"
)

// Base is a pool's kubelet config before any KubeletConfig.
type Base struct {
	// Template is the kubelet.conf that the templates gave.
	Template *doc.Node
	Gates    map[string]bool
	// Latency is the worker latency profile. Only the pool "worker" has one.
	Latency string
	// APIServer may be nil.
	APIServer *manifests.APIServer
	Rules     release.Rules
}

// settings returns a new value each time, for the caller to edit.
func (b Base) settings() (*settings, error) {
	s := &settings{}
	known, _ := withoutLaterFields(b.Template, b.Rules)
	for _, p := range doc.Decode(known, s, doc.Loose) {
		if p.Message != "" {
			return nil, fmt.Errorf("in the templates' %s, %s %s", ConfigPath, p.Field, p.Message)
		}
	}
	if s.FeatureGates == nil {
		s.FeatureGates = map[string]bool{}
	}
	maps.Copy(s.FeatureGates, b.Gates)
	switch b.Latency {
	case defaultLatency:
		s.NodeStatusUpdateFrequency = duration(10 * time.Second)
	case mediumLatency:
		s.NodeStatusUpdateFrequency = duration(20 * time.Second)
	case highLatency:
		s.NodeStatusUpdateFrequency = duration(time.Minute)
	}
	s.fillLaterFields(b.Rules)
	return s, nil
}

func (b Base) write(s *settings) (types.File, error) {
	s.APIVersion, s.Kind = "kubelet.config.k8s.io/v1beta1", "KubeletConfiguration"
	if b.Rules.WritesKubeletYAML() {
		text, err := doc.Marshal(s)
		return ignition.TextFile(ConfigPath, text), err
	}
	text, err := json.MarshalIndent(s, "", "  ")
	return ignition.TextFile(ConfigPath, append(text, '\n')), err
}

// File returns kubelet.conf with the gates and the latency profile in it.
func (b Base) File() (types.File, error) {
	s, err := b.settings()
	if err != nil {
		return types.File{}, err
	}
	return b.write(s)
}

// Files returns what a valid KubeletConfig writes.
func (b Base) Files(kc *manifests.KubeletConfig) ([]types.File, error) {
	s, err := b.settings()
	if err != nil {
		return nil, err
	}
	switch profile := kc.Spec.TLSSecurityProfile; {
	case profile != nil:
		s.TLSMinVersion, s.TLSCipherSuites = tlsprofile.Resolve(profile, b.Rules)
	case b.Rules.KubeletConfigsResetTLS():
		s.TLSMinVersion, s.TLSCipherSuites = tlsprofile.ResolveCluster(b.APIServer, b.Rules)
	}
	user, written, _ := decodeUser(kc, b.Rules) // Validate has reported the findings

	// These three reach the kubelet through a script's environment, not its config.
	reserved := map[string]string{}
	for _, key := range []string{"memory", "cpu", "ephemeral-storage"} {
		if value, ok := user.SystemReserved[key]; ok {
			reserved[key] = value
			delete(user.SystemReserved, key)
		}
	}
	if err := s.overlay(user, written, b.Rules); err != nil {
		return nil, err
	}

	var files []types.File
	if auto := kc.Spec.AutoSizingReserved; auto != nil || len(reserved) > 0 {
		files = append(files, sizingFile(len(reserved) == 0 && *auto, reserved))
	}
	if level := kc.Spec.LogLevel; level != nil {
		files = append(files, ignition.TextFile("/etc/systemd/system/kubelet.service.d/20-logging.conf",
			fmt.Appendf(nil, "[Service]\nEnvironment=\"KUBELET_LOG_LEVEL=%d\"\n", *level)))
	}
	config, err := b.write(s)
	return append(files, config), err
}

// overlay applies the user's settings. As upstream, it takes a zero or false for
// "not set" wherever the template has a value; protectKernelDefaults is the one exception.
func (s *settings) overlay(user *settings, written *doc.Node, rules release.Rules) error {
	if protect := written.Get("protectKernelDefaults"); protect != nil && protect.Text == "false" {
		s.ProtectKernelDefaults = false
	}
	// Upstream's merge cannot see into a quantity, so these two never carry over.
	user.Logging.Options.JSON.InfoBufferSize = ""
	if text := user.Logging.Options.Text; text != nil {
		text.InfoBufferSize = ""
	}
	if err := mergo.Merge(s, user, mergo.WithOverride); err != nil {
		return fmt.Errorf("the settings do not merge: %w", err)
	}
	if rules.ReconcilesReservedCgroup() {
		return s.reconcileReservedCgroup(user)
	}
	return nil
}

// reconcileReservedCgroup drops the templates' systemReservedCgroup where the user's settings rule it out.
func (s *settings) reconcileReservedCgroup(user *settings) error {
	isReserved := func(key string) bool { return key == "system-reserved" || key == "system-reserved-compressible" }
	enforced := user.EnforceNodeAllocatable
	if user.SystemReservedCgroup == "" && len(enforced) > 0 && !slices.ContainsFunc(enforced, isReserved) {
		s.SystemReservedCgroup = ""
	}
	if s.ReservedSystemCPUs != "" {
		s.SystemReservedCgroup = ""
		s.EnforceNodeAllocatable = slices.DeleteFunc(s.EnforceNodeAllocatable, isReserved)
		if !slices.Contains(s.EnforceNodeAllocatable, "pods") {
			s.EnforceNodeAllocatable = slices.Insert(s.EnforceNodeAllocatable, 0, "pods")
		}
	}
	if s.cgroupsDiffer() {
		return fmt.Errorf("with the templates' settings, systemReservedCgroup %q differs from systemCgroups %q",
			s.SystemReservedCgroup, s.SystemCgroups)
	}
	return nil
}

func sizingFile(auto bool, reserved map[string]string) types.File {
	const form = "NODE_SIZING_ENABLED=%t\nSYSTEM_RESERVED_MEMORY=%s\nSYSTEM_RESERVED_CPU=%s\nSYSTEM_RESERVED_ES=%s\n"
	memory := cmp.Or(reserved["memory"], "1Gi")
	cpu := cmp.Or(reserved["cpu"], "500m")
	storage := cmp.Or(reserved["ephemeral-storage"], "1Gi")
	return ignition.TextFile(sizingPath, fmt.Appendf(nil, form, auto, memory, cpu, storage))
}

// FixedSizing returns the file that keeps auto-sizing off.
func FixedSizing() types.File {
	file := sizingFile(false, nil)
	file.Overwrite = nil
	return file
}

// CgroupArguments returns the kernel arguments of a cgroup mode.
func CgroupArguments(mode string, rules release.Rules) []string {
	if mode == "v1" {
		return []string{"systemd.unified_cgroup_hierarchy=0", "systemd.legacy_systemd_cgroup_controller=1"}
	}
	arguments := []string{"systemd.unified_cgroup_hierarchy=1", `cgroup_no_v1="all"`}
	switch {
	case rules.EnablesPSI():
		arguments = append(arguments, "psi=1")
	case rules.DisablesPSI():
		arguments = append(arguments, "psi=0")
	}
	return arguments
}
