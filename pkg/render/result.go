package render

import (
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Result is a render.
type Result struct {
	// Version is the payload's version, if it is known.
	Version string
	// Created is when the payload was built, in RFC 3339, if that is known.
	Created string
	// Tags maps the payload's tags to pull specs. It is nil if no payload was read.
	Tags map[string]string
	// Gates has each feature gate. It is nil if they are not known.
	Gates map[string]bool
	// HasNodes is set if the input has the cluster's Nodes, so that a pool with none is empty.
	HasNodes bool
	// Pools are in order of name.
	Pools []Pool
	// Fragments is each MachineConfig that went into a merge, generated ones too, in order of name.
	Fragments []manifests.MachineConfig
	// ControllerConfig is nil where a cluster's own generated MachineConfigs were reused.
	ControllerConfig *manifests.ControllerConfig
	// APIServer is the input's, which the machine-config server reads its TLS profile from.
	APIServer *manifests.APIServer
	// MachineConfiguration is the input's, with the add-ons' node disruption policy added. It may be nil.
	MachineConfiguration *manifests.MachineConfiguration
	// BootstrapFiles are the bootstrap node's static pods and the manifests to
	// create in the cluster: bootstrap/, manifests/ and PLATFORM/.
	BootstrapFiles []File
	// Rejected has the errors for which a running cluster's controllers reject an object, and go on without it.
	// Each is among the Findings too, as a warning.
	Rejected finding.List
	// Findings holds warnings and notes.
	Findings finding.List
}

// Pool is one pool's render.
type Pool struct {
	Name string
	// Config is the rendered MachineConfig. Config.Name is the rendered name.
	Config manifests.MachineConfig
	// Object is the MachineConfigPool, pointing at Config.
	Object manifests.MachineConfigPool
	// ClusterName is the rendered name that a cluster's pool had, if the input is a cluster's.
	ClusterName string
	// Refusals say why a running cluster does not render the pool anew. Config is then the one that it keeps.
	Refusals []string
	// Delays say why a running cluster keeps ClusterName for now, and comes to Config only at the pool's next change
	// or at its controller's next resync.
	Delays []string
	// Nodes are those that the pool manages, in order of name.
	Nodes []Node
	// Running has the rendered configs, other than Config, that the pool's status or its nodes name.
	Running []manifests.MachineConfig
	// Layered is set if a MachineOSConfig has the pool's OS image built in the cluster.
	Layered bool
	// StaticPods are the decoded files of /etc/kubernetes/manifests, by their base names.
	StaticPods []File
	// Origins has every file, directory, link, unit and drop-in, and each kernel argument.
	Origins []Origin
}

// Node is one machine of a pool.
type Node struct {
	Name string
	// CurrentConfig is the rendered name that it runs.
	CurrentConfig string
}

// Origin says who wrote one thing on a node.
type Origin struct {
	// Kind is file, directory, link, unit, dropin or kernelArgument.
	Kind string `json:"kind"`
	// Name is a path, a unit's name, "unit.d/name", or the argument.
	Name string `json:"name"`
	// Writers are in the order of merging: the last overrode the others.
	Writers []Writer `json:"writers"`
}

// Writer is a MachineConfig, and the template or manifest behind it.
type Writer struct {
	MachineConfig string `json:"machineConfig"`
	// File is relative to the folder that was read; a template's starts with "templates/".
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// File is a file to write.
type File struct {
	// Path is slash-separated and relative, and never leaves its folder.
	Path string
	Data []byte
	// Secret is set if the file can hold a secret, and so needs mode 0600.
	Secret bool
}

// Pool returns the pool of the given name, or nil.
func (r *Result) Pool(name string) *Pool {
	for i := range r.Pools {
		if r.Pools[i].Name == name {
			return &r.Pools[i]
		}
	}
	return nil
}
