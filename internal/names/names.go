// Package names holds the names, labels and paths that upstream has fixed, and
// Kubernetes' rules for names.
package names

import (
	"iter"
	"strings"
)

// The built-in pools and roles.
const (
	Master  = "master"
	Worker  = "worker"
	Arbiter = "arbiter"
)

// Objects, labels and annotations.
const (
	MachineAPI       = "machineconfiguration.openshift.io/v1"
	ControllerConfig = "machine-config-controller"

	BuiltInLabel                = "machineconfiguration.openshift.io/mco-built-in"
	VersionAnnotation           = "machineconfiguration.openshift.io/generated-by-version"
	ControllerVersionAnnotation = "machineconfiguration.openshift.io/generated-by-controller-version"
	ReleaseVersionAnnotation    = "machineconfiguration.openshift.io/release-image-version"
	SuffixAnnotation            = "machineconfiguration.openshift.io/mc-name-suffix"
	PreBuiltAnnotation          = "machineconfiguration.openshift.io/pre-built-image"
)

// Paths on a node.
const (
	PullSecretPath = "/var/lib/kubelet/config.json"
	ForcePath      = "/run/machine-config-daemon-force"
	RegistriesPath = "/etc/containers/registries.conf"
	PolicyPath     = "/etc/containers/policy.json"
	StaticPodDir   = "/etc/kubernetes/manifests/"
	UnitDir        = "/etc/systemd/system/"
)

// IsBuiltIn reports whether upstream itself makes a pool of this name.
func IsBuiltIn(pool string) bool { return pool == Master || pool == Worker || pool == Arbiter }

// IsRendered tells a pool's rendered MachineConfig, which has no role, from its pieces.
func IsRendered(name, role string) bool { return role == "" && strings.HasPrefix(name, "rendered-") }

// PoolOf returns the pool in a rendered name.
func PoolOf(rendered string) string {
	name := strings.TrimPrefix(rendered, "rendered-")
	if end := strings.LastIndex(name, "-"); end > 0 {
		return name[:end]
	}
	return name
}

// Family is a group of generated MachineConfigs that one controller keeps.
type Family uint8

// The families.
const (
	NotGenerated Family = iota
	Templates
	Kubelet
	Runtime
	Registries
	// Once are made if absent, and then left to the administrator.
	Once
)

// FamilyOf tells by its name and role which controller would make a MachineConfig.
func FamilyOf(name, role string) Family {
	stem := name
	if head, number, ok := cutLast(name, "-"); ok && number != "" && strings.Trim(number, "0123456789") == "" {
		stem = head
	}
	switch {
	case IsBuiltIn(role) && (name == "00-"+role || name == "01-"+role+"-kubelet" || name == "01-"+role+"-container-runtime"):
		return Templates
	case name == "97-"+role+"-generated-kubelet", name == "98-"+role+"-generated-kubelet", stem == "99-"+role+"-generated-kubelet":
		return Kubelet
	case stem == "99-"+role+"-generated-containerruntime":
		return Runtime
	case name == "99-"+role+"-generated-registries":
		return Registries
	case name == AutoSizing(role), name == Ulimits(role), name == PreBuilt(role):
		return Once
	}
	return NotGenerated
}

func cutLast(s, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[:i], s[i+len(separator):], true
	}
	return s, "", false
}

// AutoSizing names the MachineConfig that keeps node auto-sizing off.
func AutoSizing(pool string) string { return "50-" + pool + "-auto-sizing-disabled" }

// Ulimits names the MachineConfig that keeps CRI-O's old limit on open files.
func Ulimits(pool string) string { return "00-override-" + pool + "-generated-crio-default-ulimits" }

// PreBuilt names the MachineConfig that holds a pool's pre-built OS image.
func PreBuilt(pool string) string { return "10-prebuiltimage-osimageurl-" + pool }

// TemplateImageKeys pairs each key of images.json with its key in a template's .Images.
func TemplateImageKeys() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, pair := range [][2]string{
			{"machineConfigOperator", "machineConfigOperator"}, {"machineConfigOperator", "apiServerWatcherKey"},
			{"infraImage", "infraImageKey"}, {"keepalivedImage", "keepalivedImage"}, {"corednsImage", "corednsImage"},
			{"haproxyImage", "haproxyImage"}, {"baremetalRuntimeCfgImage", "baremetalRuntimeCfgImage"},
			{"kubeRbacProxy", "kubeRbacProxyImage"}, {"dockerRegistryImage", "dockerRegistryImage"},
			{"etcd", "etcdKey"}, {"kubeClientAgentImage", "kubeClientAgentImageKey"},
			{"clusterEtcdOperatorImage", "clusterEtcdOperatorImageKey"},
		} {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}
