package upstream

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

const (
	trustFlag = "additional-trust-bundle-config-file"
	trustFile = "user-ca-bundle-config.yaml"
)

// Install is the installer's files as they are when bootkube.sh comes to the machine configs.
// The manifests keep the user's bytes wherever they can, so that a fault of our reader shows too.
type Install struct {
	input     *manifests.Input
	templates *templates.Set
	// manifests are by their base names.
	manifests map[string]manifest
	// byFlag has the content of each file that the first step is given.
	byFlag map[string][]byte
}

// NewInstall lays out the assets that an input was read from. A nil set is the embedded one.
func NewInstall(assets fs.FS, in *manifests.Input, set *templates.Set) (*Install, error) {
	if in.Payload.Tags == nil {
		return nil, errors.New("the release's programs need the payload's image-references; " +
			"give the whole folder that oc adm release extract --to writes")
	}
	var reader read.Set
	dir := reader.FindInstallDir(assets)
	if dir == nil {
		return nil, reader.Findings
	}
	i := &Install{input: in, templates: cmp.Or(set, templates.Default()), manifests: map[string]manifest{}}
	if err := i.copyManifests(&reader, dir); err != nil {
		return nil, err
	}
	i.translateButane()
	i.addFromPayload()
	i.nameFiles(dir)
	return i, nil
}

// copyManifests lays openshift/ over manifests/, unless the script has done so and edited the copies since.
func (i *Install) copyManifests(reader *read.Set, dir *read.InstallDir) error {
	folders := []string{"manifests", "openshift"}
	if dir.File("openshift-manifests.done").Exists() {
		slices.Reverse(folders)
	}
	for _, folder := range folders {
		for _, entry := range reader.List(dir.File(folder)) {
			file := dir.File(path.Join(folder, entry.Name()))
			if info, err := fs.Stat(file.FS, file.Name); err == nil && !info.Mode().IsRegular() {
				continue
			}
			data, err := fs.ReadFile(file.FS, file.Name)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", file, err)
			}
			i.manifests[entry.Name()] = parseManifest(data)
		}
	}
	return nil
}

// translateButane does what a user of the stock installer does beforehand.
func (i *Install) translateButane() {
	for name, m := range i.manifests {
		if !slices.ContainsFunc(m.objects, isButane) {
			continue
		}
		translated := slices.DeleteFunc(slices.Clone(m.objects), isButane)
		for _, mc := range i.input.MachineConfigs {
			isWritten := slices.ContainsFunc(translated, sameObject(doc.Encode(mc)))
			if path.Base(mc.Source.File) == name && !isWritten {
				translated = append(translated, *doc.Encode(mc))
			}
		}
		i.manifests[name] = manifestOf(translated...)
	}
}

func isButane(object doc.Node) bool { return object.Str("variant") != "" && object.Str("kind") == "" }

// addFromPayload does what the script's earlier steps do.
func (i *Install) addFromPayload() {
	settled := facts.Settle(i.input, new(report.Log)) // a render reports what is wrong
	gate := *settled.FeatureGate
	gate.APIVersion = "config.openshift.io/v1"
	i.Put(doc.Encode(gate))
	for _, policy := range settled.ClusterImagePolicies {
		isIt := func(p manifests.ImagePolicy) bool { return p.Source == policy.Source }
		if slices.ContainsFunc(i.input.Payload.ImagePolicies, isIt) {
			i.Put(doc.Encode(policy))
		}
	}
	i.manifests["image-references"] = manifestOf(*imageReferences(&i.input.Payload))
}

// Put adds an object in a file of its own, and takes any other of its name out of theirs.
func (i *Install) Put(object *doc.Node) {
	for name, m := range i.manifests {
		if slices.ContainsFunc(m.objects, sameObject(object)) {
			i.manifests[name] = manifestOf(slices.DeleteFunc(slices.Clone(m.objects), sameObject(object))...)
		}
	}
	name := fmt.Sprintf("added_%s_%s.yaml", object.Str("kind"), object.Str("metadata", "name"))
	i.manifests[name] = manifestOf(*object)
}

// nameFiles finds the file for each flag of the first step.
func (i *Install) nameFiles(dir *read.InstallDir) {
	in := i.input
	i.byFlag = map[string][]byte{
		"image-references":    i.manifests["image-references"].data,
		"config-file":         i.manifests["cluster-config.yaml"].data,
		"infra-config-file":   i.fileOf("Infrastructure", "cluster"),
		"network-config-file": i.fileOf("Network", "cluster"),
		"proxy-config-file":   i.fileOf("Proxy", "cluster"),
		"dns-config-file":     i.fileOf("DNS", "cluster"),
		// A log bundle has no manifest of the pull secret, and a folder of manifests no certificates.
		"pull-secret": manifestOf(*pullSecret(in.PullSecret.Data)).data,
		"root-ca":     in.RootCA.Data,
		"kube-ca":     in.KubeCA.Data,
	}
	if m, exists := i.manifests[trustFile]; exists {
		i.byFlag[trustFlag] = m.data
	}
	if len(in.CloudCA.Data) > 0 {
		i.byFlag["cloud-provider-ca-file"] = in.CloudCA.Data
	}
	generated := dir.File(read.GeneratedCloudConfig)
	if data, err := fs.ReadFile(generated.FS, generated.Name); err == nil {
		i.byFlag["cloud-config-file"] = data
	} else if in.Infrastructure != nil && in.Infrastructure.Spec.CloudConfig.Name != "" {
		i.byFlag["cloud-config-file"] = i.fileOf(names.KindConfigMap, in.Infrastructure.Spec.CloudConfig.Name)
	}
}

// fileOf returns a file that holds the one object, or nothing.
func (i *Install) fileOf(kind, name string) []byte {
	for _, file := range slices.Sorted(maps.Keys(i.manifests)) {
		m := i.manifests[file]
		for _, object := range unlisted(m.objects) {
			isOperators := path.Dir(object.Str("apiVersion")) == names.OperatorGroup
			switch {
			case object.Str("kind") != kind || object.Str("metadata", "name") != name || isOperators:
			case len(m.objects) == 1 && !isList(m.objects[0]):
				return m.data
			default:
				return manifestOf(object).data
			}
		}
	}
	return nil
}
