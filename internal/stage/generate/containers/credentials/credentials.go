// Package credentials adds CRI-O's credential provider to the kubelet's, for the
// images that a CRIOCredentialProviderConfig names.
package credentials

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	gate       = "CRIOCredentialProviderConfig"
	dropinPath = names.UnitDir + "kubelet.service.d/40-kubelet-crio-image-credential-provider.conf"
	pluginDir  = "/usr/libexec/kubelet-image-credential-provider-plugins"
)

// Applies reports whether a cluster's controller acts on the config, which may be nil.
func Applies(
	config *manifests.CRIOCredentialProviderConfig, gates map[string]bool, rules release.Rules, log *report.Log,
) bool {
	if config == nil {
		return false
	}
	served := "v1alpha1"
	if rules.HasStableCredentialProviderConfig() {
		served = "v1"
	}
	var field, message, remedy string
	switch {
	case !rules.HasCredentialProviderConfig():
		message, remedy = "release "+rules.Name()+" has no such kind", "it needs release 4.22"
	case !gates[gate]:
		message, remedy = "it is left out while the gate "+gate+" is off", "enable the gate"
	case config.APIVersion != "" && !strings.HasSuffix(config.APIVersion, "/"+served):
		message = "release " + rules.Name() + " does not serve this version of the kind, so it is left out"
		field, remedy = "apiVersion", "write config.openshift.io/"+served
	default:
		return true
	}
	log.Add(finding.CodeIgnored, config.At(field), message, remedy)
	return false
}

// Pool is what a built-in pool's files are made from, apart from the config.
type Pool struct {
	PlatformType string
	// Originals gives a file as the pool's templates wrote it.
	Originals func(path string) ([]byte, error)
	// Current is the config of the MachineConfig that the cluster made before, or nil.
	Current *ignition.Config
}

// Files returns the files of a built-in pool's generated MachineConfig. There may be none.
func Files(config *manifests.CRIOCredentialProviderConfig, pool Pool, log *report.Log) ([]types.File, error) {
	path, fromTemplates := configPath(pool.PlatformType)
	conf := providerConf{APIVersion: "kubelet.config.k8s.io/v1", Kind: "CredentialProviderConfig"}
	if fromTemplates {
		if err := conf.read(path, pool.Originals); err != nil {
			return nil, err
		}
	}
	images := unclaimedImages(config, conf, log)
	if len(images) == 0 {
		return nil, nil
	}
	conf.serve(images)
	text, err := doc.Marshal(conf)
	if err != nil {
		return nil, err
	}
	files := []types.File{ignition.TextFile(path, text)}
	if !fromTemplates {
		files = append(files, kubeletDropin(path, pool.Current, config.At(""), log))
	}
	return files, nil
}

// configPath says where the kubelet's providers are listed, and whether the templates write that file.
func configPath(platformType string) (path string, fromTemplates bool) {
	registry, fromTemplates := map[string]string{"AWS": "ecr", "GCP": "gcr", "Azure": "acr"}[platformType]
	if !fromTemplates {
		registry = "generic"
	}
	return "/etc/kubernetes/credential-providers/" + registry + "-credential-provider.yaml", fromTemplates
}

// unclaimedImages returns the config's patterns that overlap no other provider's, sorted and each once.
func unclaimedImages(config *manifests.CRIOCredentialProviderConfig, conf providerConf, log *report.Log) []string {
	var images []string
	for i, image := range config.Spec.MatchImages {
		if rival := conf.providerOf(image); rival != "" {
			message := fmt.Sprintf("the provider %q has these images, so the pattern is left out", rival)
			log.Add(finding.CodeIgnored, config.At(doc.Index("spec.matchImages", i)), message, "remove it")
			continue
		}
		images = append(images, image)
	}
	slices.Sort(images)
	return slices.Compact(images)
}

// kubeletDropin points the kubelet at its providers. Upstream's never changes, so the cluster's own is kept.
func kubeletDropin(configPath string, current *ignition.Config, at finding.Place, log *report.Log) types.File {
	if text, ok := ignition.FileData(current, dropinPath); ok {
		return ignition.TextFile(dropinPath, text)
	}
	const message = "the kubelet's drop-in has the same effect as the cluster's but lacks its comment, " +
		"so the cluster's names will differ from these"
	log.Add(finding.CodeIncompleteInput, at, message, "for exact names, use a dump from after the first matchImages")
	flags := "--image-credential-provider-bin-dir=" + pluginDir + " --image-credential-provider-config=" + configPath
	text := "[Service]\nEnvironment=\"KUBELET_CRIO_IMAGE_CREDENTIAL_PROVIDER_FLAGS=" + flags + "\"\n"
	return ignition.TextFile(dropinPath, []byte(text))
}
