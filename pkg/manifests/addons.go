package manifests

import (
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Addons is the add-ons file, of apiVersion bootstrap-render/v1. docs/addons.md describes it.
type Addons struct {
	Object
	Prepull          []Prepull         `json:"prepull,omitempty"`
	SystemContainers []SystemContainer `json:"systemContainers,omitempty"`
	Nodes            []NodeSettings    `json:"nodes,omitempty"`
}

// Prepull has the nodes of some pools pull images as they boot.
type Prepull struct {
	Pools []string `json:"pools"`
	// Images are tags of the payload, such as "pod", or pull specs.
	Images []string `json:"images"`
}

// SystemContainer runs as static pods on every node of a pool.
type SystemContainer struct {
	Name string `json:"name"`
	Pool string `json:"pool"`
	// Image is a tag of the payload, or a pull spec.
	Image string `json:"image"`
	// Components get a pod each when the control plane is highly available.
	Components []string          `json:"components,omitempty"`
	Command    []string          `json:"command,omitempty"`
	Args       []string          `json:"args,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	Mounts     []Mount           `json:"mounts,omitempty"`
}

// Mount shows a path of the host to a system container.
type Mount struct {
	HostPath string `json:"hostPath"`
	// MountPath is HostPath unless set.
	MountPath string `json:"mountPath,omitempty"`
	ReadOnly  bool   `json:"readOnly,omitempty"`
}

// NodeSettings is what to set on a node once it has joined.
type NodeSettings struct {
	Name string `json:"name"`
	// Schedulable is left as it is when nil.
	Schedulable *bool             `json:"schedulable,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
}

// ReadAddons reads an add-ons file. An unknown or repeated field is an error;
// pools, images and labels are checked where they are used. The result is nil
// if there is an error.
func ReadAddons(file Location) (*Addons, error) {
	c := newSet(read.Install)
	c.AddFile(read.Location(file))
	var found, log report.Log
	objects := decodeAll(c, &found)
	for _, f := range found.Findings() {
		if f.Severity == finding.Error {
			f = report.New(finding.CodeInvalidAddons, f.Place, f.Message, f.Remedy)
		}
		log.Append(f)
	}
	if objects.Addons == nil && !log.Refused() {
		const remedy = `start it with "apiVersion: ` + names.AddonsGroup + `/v1" and "kind: Addons"`
		log.Add(finding.CodeInvalidAddons, read.Location(file).Place(), "the file holds no add-ons", remedy)
	}
	if err := log.Err(); err != nil {
		return nil, err
	}
	return objects.Addons, nil
}
