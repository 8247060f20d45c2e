package names

import "strings"

// Family is a group of generated MachineConfigs that one controller keeps.
type Family uint8

// The families.
const (
	NotGenerated Family = iota
	Templates
	Kubelet
	Runtime
	Registries
	Credentials
	// Once are made if absent, and then left to the administrator.
	Once
)

// FamilyOf tells by its name and role which controller would make a MachineConfig.
func FamilyOf(name, role string) Family {
	switch name {
	case "00-" + role, "01-" + role + "-kubelet", "01-" + role + "-container-runtime":
		if IsBuiltIn(role) {
			return Templates
		}
	case FromNodeConfig(role), FromFeatureGates(role):
		return Kubelet
	case FromRegistries(role):
		return Registries
	case FromCredentialProvider(role):
		return Credentials
	case AutoSizing(role), Ulimits(role), RuncPin(role), "99-" + role + runcPin, PreBuilt(role):
		return Once
	}
	for _, family := range []Family{Kubelet, Runtime} {
		if _, ok := SuffixOf(name, family, role); ok {
			return family
		}
	}
	return NotGenerated
}

// FromNodeConfig names the MachineConfig that follows the Node config.
func FromNodeConfig(pool string) string { return "97-" + pool + "-generated-kubelet" }

// FromFeatureGates names the MachineConfig that follows the feature gates.
func FromFeatureGates(pool string) string { return "98-" + pool + "-generated-kubelet" }

// FromRegistries names the MachineConfig that follows the Image config, the mirror sets and the image policies.
func FromRegistries(pool string) string { return "99-" + pool + "-generated-registries" }

// FromCredentialProvider names the MachineConfig that follows the CRIOCredentialProviderConfig.
func FromCredentialProvider(pool string) string {
	return "97-" + pool + "-generated-credentialproviderconfig"
}

// FromConfig names the MachineConfig of a kubelet or runtime config. The suffix is "", "1", "2" and so on.
func FromConfig(family Family, pool, suffix string) string {
	name := "99-" + pool + "-generated-kubelet"
	if family == Runtime {
		name = "99-" + pool + "-generated-containerruntime"
	}
	if suffix == "" {
		return name
	}
	return name + "-" + suffix
}

// SuffixOf undoes FromConfig. It reports false for a name of another form.
func SuffixOf(name string, family Family, pool string) (string, bool) {
	rest, hasStem := strings.CutPrefix(name, FromConfig(family, pool, ""))
	if !hasStem || rest == "" {
		return "", hasStem
	}
	suffix, hasHyphen := strings.CutPrefix(rest, "-")
	return suffix, hasHyphen && suffix != "" && strings.Trim(suffix, "0123456789") == ""
}

// AutoSizing names the MachineConfig that keeps node auto-sizing off.
func AutoSizing(pool string) string { return "50-" + pool + "-auto-sizing-disabled" }

// Ulimits names the MachineConfig that keeps CRI-O's old limit on open files.
func Ulimits(pool string) string { return "00-override-" + pool + "-generated-crio-default-ulimits" }

const runcPin = "-generated-crio-default-container-runtime"

// RuncPin names the MachineConfig that keeps runc as the default runtime.
func RuncPin(pool string) string { return "00-override-" + pool + runcPin }

// PreBuilt names the MachineConfig that holds a pool's pre-built OS image.
func PreBuilt(pool string) string { return "10-prebuiltimage-osimageurl-" + pool }
