// Package names holds the names, labels and paths that upstream has fixed, and
// Kubernetes' rules for names.
package names

import (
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
	OSOverriddenAnnotation      = "machineconfiguration.openshift.io/os-image-url-overridden"
	CurrentConfigAnnotation     = "machineconfiguration.openshift.io/currentConfig"
	NodeStateAnnotation         = "machineconfiguration.openshift.io/state"
	PreBuiltAnnotation          = "machineconfiguration.openshift.io/pre-built-image"
)

// EtcdLimit is the most bytes that etcd takes in one request.
const EtcdLimit = 3 << 19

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
