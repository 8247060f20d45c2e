package server

import (
	"encoding/json"
	"errors"
	"path"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// The files that the server adds.
const (
	kubeletCAPath    = "/etc/kubernetes/kubelet-ca.crt"
	cloudCAPath      = "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem"
	annotationsPath  = "/etc/machine-config-daemon/node-annotations.json"
	kubeconfigPath   = "/etc/kubernetes/kubeconfig"
	contentPath      = "/etc/mcs-machine-config-content.json"
	encapsulatedPath = "/etc/ignition-machine-config-encapsulated.json"
	registryCADir    = "/etc/docker/certs.d"
)

// firstSpecWithKernelArguments sorts as the specs do, since each part is one digit.
const firstSpecWithKernelArguments = "3.3.0"

// newNode is a node that asks for its config.
type newNode struct {
	rendered   manifests.MachineConfig
	kubeconfig []byte
	spec       string
	rules      release.Rules

	registryCAs []RegistryCA
}

func (n newNode) ignition(facts manifests.ControllerConfigSpec) ([]byte, error) {
	config, _ := ignition.ReadRendered(n.rendered.Spec.Config)
	if config == nil {
		return nil, errors.New("it is not a valid Ignition config")
	}
	stored := storedForm(n.rendered)
	if n.spec < firstSpecWithKernelArguments && len(config.KernelArguments.ShouldNotExist) == 0 {
		// The daemon sets them at first boot instead.
		for _, argument := range config.KernelArguments.ShouldExist {
			stored.Spec.KernelArguments = append(stored.Spec.KernelArguments, string(argument))
		}
		config.KernelArguments = types.KernelArguments{}
	}
	files := config.Storage.Files
	files = withBundle(files, kubeletCAPath, facts.KubeAPIServerServingCAData)
	files = withBundle(files, cloudCAPath, facts.CloudProviderCAData)

	annotations, annotationsErr := json.Marshal(n.annotations())
	content, contentErr := json.MarshalIndent(stored, "", "    ")
	encapsulated, encapsulatedErr := n.encapsulate(stored)
	if err := errors.Join(annotationsErr, contentErr, encapsulatedErr); err != nil {
		return nil, err
	}
	files = append(files,
		servedFile(annotationsPath, annotations),
		servedFile(kubeconfigPath, n.kubeconfig),
		servedFile(contentPath, content))
	for _, ca := range n.registryCAs {
		files = append(files, servedFile(path.Join(registryCADir, ca.Host, "ca.crt"), ca.Bundle))
	}
	files = append(files, servedFile(encapsulatedPath, encapsulated))
	config.Storage.Files = files
	converted, err := ignition.Downgrade(*config, n.spec)
	if err != nil {
		return nil, err
	}
	if n.rules.ServesEmptySections() && n.spec == n.rules.IgnitionSpec() {
		return json.Marshal(converted)
	}
	return doc.Encode(converted).JSON(), nil
}

// annotations are the ones that the daemon gives the node when it first runs.
func (n newNode) annotations() map[string]string {
	const prefix = "machineconfiguration.openshift.io/"
	annotations := map[string]string{
		prefix + "currentConfig": n.rendered.Name,
		prefix + "desiredConfig": n.rendered.Name,
		prefix + "state":         "Done",
	}
	if n.rules.ServesFirstPivotConfig() {
		annotations[prefix+"firstPivotConfig"] = n.rendered.Name
	}
	if image := n.rendered.Annotations[names.PreBuiltAnnotation]; image != "" && n.rules.HasPreBuiltImages() {
		annotations[prefix+"currentImage"] = image
		annotations[prefix+"desiredImage"] = image
	}
	return annotations
}

// encapsulate returns the MachineConfig with an empty Ignition config: the part that Ignition does not apply.
// Only the cluster's server writes that config in the node's spec.
func (n newNode) encapsulate(stored storedConfig) ([]byte, error) {
	spec := n.rules.IgnitionSpec()
	if isFromCluster(n.rendered) {
		spec = n.spec
	}
	empty, err := ignition.Downgrade(ignition.Config{}, spec)
	if err != nil {
		return nil, err
	}
	stored.Spec.Config = doc.Encode(empty).JSON()
	return json.Marshal(stored)
}

// withBundle puts a CA bundle in place of the rendered one, which may have been rotated since.
func withBundle(files []types.File, path string, bundle []byte) []types.File {
	if len(bundle) == 0 {
		return files
	}
	file := servedFile(path, bundle)
	i := slices.IndexFunc(files, func(f types.File) bool { return f.Path == path })
	if i < 0 {
		return append(files, file)
	}
	files[i].Contents.Source = file.Contents.Source
	return files
}

func servedFile(path string, content []byte) types.File {
	file := types.File{Node: types.Node{Path: path, Overwrite: optional.Of(true)}}
	file.Mode = optional.Of(0o644)
	file.Contents.Source = optional.Of(ignition.InlineURL(string(content)))
	return file
}
