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
