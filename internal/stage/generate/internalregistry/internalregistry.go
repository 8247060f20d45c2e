// Package internalregistry makes what an InternalReleaseImage adds to a render: a MachineConfig
// for each of master and worker, and the registry's password in the pull secret.
//
// Upstream compiles these MachineConfigs' templates into its controller, so a release's own set lacks
// them. The user adds them to the set, from upstream's source.
package internalregistry

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	gate = "NoRegistryClusterInstall"
	port = "22625"
	user = "openshift"
)

// Registry is the registry on the masters. A nil one adds nothing.
type Registry struct {
	image *manifests.InternalReleaseImage
	rules release.Rules
}

// Read returns nil unless the release acts on the object, which may be nil.
func Read(image *manifests.InternalReleaseImage, gates map[string]bool, rules release.Rules) *Registry {
	if image == nil || !gates[gate] || !rules.HasInternalRegistry() {
		return nil
	}
	if strings.HasSuffix(image.APIVersion, "/v1") && !rules.HasStableInternalReleaseImage() {
		return nil
	}
	return &Registry{image, rules}
}

// Complete reports whether the input and the templates have all that the registry is made from.
func (r *Registry) Complete(set *templates.Set) bool {
	if r == nil {
		return true
	}
	var log report.Log
	return r.checkComplete(set, &log)
}

func (r *Registry) checkComplete(set *templates.Set, log *report.Log) bool {
	at, secrets := r.image.At(""), r.image.Secrets
	const secretRemedy = "add its manifest, in the namespace openshift-machine-config-operator"
	switch {
	case !r.rules.SecuresInternalRegistry():
		const message = "this build makes the registry's MachineConfig in an older way that bootstrap-render " +
			"does not support"
		log.Add(finding.CodeUnsupported, at, message,
			"use the release's own machine-config-controller bootstrap for this install")
	case !set.HasInternalRegistry():
		const message = "its MachineConfigs come from templates that are built into the machine-config-controller"
		const remedy = "copy pkg/controller/internalreleaseimage/templates from the machine-config-operator " +
			"repository, at the " +
			"payload's commit, into the templates as the folder internalreleaseimage"
		log.Add(finding.CodeUnsupported, at, message, remedy)
	case secrets.Certificate == nil || secrets.Key == nil:
		const message = "the Secret internal-release-image-tls, with tls.crt and tls.key, is not in the input"
		log.Add(finding.CodeMissingInput, at, message, secretRemedy)
	case r.rules.HasInternalRegistryPassword() && len(secrets.Password) == 0:
		const message = "the Secret internal-release-image-registry-auth, with a password, is not in the input"
		log.Add(finding.CodeMissingInput, at, message, secretRemedy)
	default:
		return true
	}
	return false
}

// MachineConfigs returns the two MachineConfigs, or reports what is missing.
func (r *Registry) MachineConfigs(
	set *templates.Set, config *manifests.ControllerConfig, log *report.Log,
) []*merge.Fragment {
	if r == nil || !r.checkComplete(set, log) {
		return nil
	}
	data := templates.RegistryData{
		RegistryEnabled:     true,
		DockerRegistryImage: config.Spec.Images["dockerRegistryImage"],
		IriTLSCert:          string(r.image.Secrets.Certificate),
		IriTLSKey:           string(r.image.Secrets.Key),
		IriHtpasswd:         string(r.image.Secrets.Htpasswd),
		RootCA:              string(config.Spec.RootCAData),
	}
	var fragments []*merge.Fragment
	for _, role := range []string{names.Master, names.Worker} {
		fragments = append(fragments, set.ExpandInternalRegistry(role, data, log))
	}
	return fragments
}

// PullSecret returns the pull secret with the registry's password, for both of its addresses.
func (r *Registry) PullSecret(pullSecret string, config *manifests.ControllerConfig, log *report.Log) string {
	if r == nil || !r.rules.HasInternalRegistryPassword() || len(r.image.Secrets.Password) == 0 {
		return pullSecret
	}
	var content map[string]any
	_ = json.Unmarshal([]byte(pullSecret), &content) // anything but an object has no auths
	auths, ok := content["auths"].(map[string]any)
	domain := optional.Value(config.Spec.DNS).Spec.BaseDomain
	if !ok || domain == "" {
		const message = "the registry's password needs a pull secret with auths, and a DNS with a baseDomain"
		log.Add(finding.CodeMissingInput, r.image.At(""), message, "complete them")
		return pullSecret
	}
	auth := base64.StdEncoding.EncodeToString([]byte(user + ":" + string(r.image.Secrets.Password)))
	hosts := []string{"api-int." + domain + ":" + port, "localhost:" + port}
	// A pull secret that has both already keeps its order of keys.
	if hasAuth(auths[hosts[0]], auth) && hasAuth(auths[hosts[1]], auth) {
		return pullSecret
	}
	for _, host := range hosts {
		auths[host] = map[string]string{"auth": auth}
	}
	merged, _ := json.Marshal(content) // it was decoded from JSON
	return string(merged)
}

func hasAuth(entry any, auth string) bool {
	fields, _ := entry.(map[string]any)
	return fields["auth"] == auth
}
