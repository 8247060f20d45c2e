// Package pod is the part of a Kubernetes Pod that static pods here use.
// Pods are built as values and then encoded, so that text stays text.
package pod

import (
	"strings"
)

// Pod is a static pod.
type Pod struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   `json:"metadata"`
	Spec       Spec `json:"spec"`
}

// Metadata names and labels a pod.
type Metadata struct {
	Name        string            `json:"name"`
	Namespace   string            `json:"namespace,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Spec is a pod's containers and volumes.
type Spec struct {
	InitContainers    []Container  `json:"initContainers,omitempty"`
	Containers        []Container  `json:"containers"`
	HostNetwork       bool         `json:"hostNetwork"`
	PriorityClassName string       `json:"priorityClassName,omitempty"`
	Tolerations       []Toleration `json:"tolerations"`
	Volumes           []Volume     `json:"volumes,omitempty"`
}

// Container is one container.
type Container struct {
	Name            string   `json:"name"`
	Image           string   `json:"image"`
	ImagePullPolicy string   `json:"imagePullPolicy,omitempty"`
	Command         []string `json:"command,omitempty"`
	Args            []string `json:"args,omitempty"`
	Env             []Env    `json:"env,omitempty"`
	VolumeMounts    []Mount  `json:"volumeMounts,omitempty"`
	Resources       struct {
		Requests map[string]string `json:"requests,omitempty"`
	} `json:"resources,omitempty"`
	SecurityContext          Security `json:"securityContext,omitempty"`
	LivenessProbe            Probe    `json:"livenessProbe,omitempty"`
	TerminationMessagePolicy string   `json:"terminationMessagePolicy,omitempty"`
}

// Env is one environment variable.
type Env struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Security lifts a container's confinement.
type Security struct {
	Privileged     bool `json:"privileged,omitempty"`
	SELinuxOptions struct {
		Type string `json:"type"`
	} `json:"seLinuxOptions,omitempty"`
}

// Probe is a liveness check, by HTTP or by command.
type Probe struct {
	HTTPGet struct {
		Path string `json:"path"`
		Port int    `json:"port"`
	} `json:"httpGet,omitempty"`
	Exec struct {
		Command []string `json:"command"`
	} `json:"exec,omitempty"`
	InitialDelaySeconds int `json:"initialDelaySeconds,omitempty"`
	TimeoutSeconds      int `json:"timeoutSeconds,omitempty"`
	FailureThreshold    int `json:"failureThreshold,omitempty"`
}

// Toleration lets a pod stay on a tainted node.
type Toleration struct {
	Operator string `json:"operator"`
}

// Volume is a path of the host, or else an empty folder.
type Volume struct {
	Name     string `json:"name"`
	HostPath struct {
		Path string `json:"path"`
	} `json:"hostPath,omitempty"`
	EmptyDir *struct{} `json:"emptyDir,omitempty"`
}

// Mount shows a volume to a container.
type Mount struct {
	Name             string `json:"name"`
	MountPath        string `json:"mountPath"`
	ReadOnly         bool   `json:"readOnly,omitempty"`
	MountPropagation string `json:"mountPropagation,omitempty"`
}

// New returns a pod on the host's network that tolerates every taint.
func New(namespace, name string) *Pod {
	return &Pod{
		APIVersion: "v1",
		Kind:       "Pod",
		Metadata:   Metadata{Name: name, Namespace: namespace},
		Spec: Spec{
			HostNetwork:       true,
			PriorityClassName: "system-node-critical",
			Tolerations:       []Toleration{{"Exists"}},
		},
	}
}

// NewContainer returns a container that uses an image already on the node.
func NewContainer(name, image string, mounts ...Mount) Container {
	return Container{
		Name:                     name,
		Image:                    image,
		VolumeMounts:             mounts,
		ImagePullPolicy:          "IfNotPresent",
		TerminationMessagePolicy: "FallbackToLogsOnError",
	}
}

// Host adds a volume for a path of the host, and returns its mount.
func (p *Pod) Host(name, hostPath, mountPath string) Mount {
	volume := Volume{Name: name}
	volume.HostPath.Path = hostPath
	p.Spec.Volumes = append(p.Spec.Volumes, volume)
	return Mount{Name: name, MountPath: mountPath, MountPropagation: "HostToContainer"}
}

// Scratch adds an empty volume, and returns its mount.
func (p *Pod) Scratch(name, mountPath string) Mount {
	p.Spec.Volumes = append(p.Spec.Volumes, Volume{Name: name, EmptyDir: &struct{}{}})
	return Mount{Name: name, MountPath: mountPath}
}

// Literal escapes an argument or a value so that the kubelet, which expands
// "$(NAME)" and shortens "$$", passes it on unchanged.
func Literal(text string) string {
	var b strings.Builder
	for i := range len(text) {
		if text[i] == '$' && i+1 < len(text) && (text[i+1] == '(' || text[i+1] == '$') {
			b.WriteByte('$')
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
