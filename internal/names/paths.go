package names

// Paths on a node.
const (
	PullSecretPath = "/var/lib/kubelet/config.json"
	ForcePath      = "/run/machine-config-daemon-force"
	RegistriesPath = "/etc/containers/registries.conf"
	PolicyPath     = "/etc/containers/policy.json"
	StaticPodDir   = "/etc/kubernetes/manifests/"
	UnitDir        = "/etc/systemd/system/"
)
