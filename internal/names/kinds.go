package names

// API groups.
const (
	MachineGroup  = "machineconfiguration.openshift.io"
	ConfigGroup   = "config.openshift.io"
	OperatorGroup = "operator.openshift.io"
	AddonsGroup   = "bootstrap-render"
)

// The kinds that several packages name. The table of all kinds is in package manifests.
const (
	KindMachineConfig    = "MachineConfig"
	KindPool             = "MachineConfigPool"
	KindKubeletConfig    = "KubeletConfig"
	KindRuntimeConfig    = "ContainerRuntimeConfig"
	KindControllerConfig = "ControllerConfig"
	KindAddons           = "Addons"
	KindConfigMap        = "ConfigMap"
	KindSecret           = "Secret"
)

// The namespaces whose ConfigMaps and Secrets a render reads.
const (
	OperatorNamespace = "openshift-machine-config-operator"
	ConfigNamespace   = "openshift-config"
	ManagedNamespace  = "openshift-config-managed"
	SystemNamespace   = "kube-system"
)

// The payload's ConfigMaps, and the tag of upstream's image.
const (
	ImagesConfigMap  = "machine-config-operator-images"
	OSImageConfigMap = "machine-config-osimageurl"
	OperatorTag      = "machine-config-operator"
)

// RoleLabel says which pools select a MachineConfig.
const RoleLabel = MachineGroup + "/role"
