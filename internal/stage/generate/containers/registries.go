package containers

import (
	"fmt"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Registries is the Image config, the mirror sets and the image policies, validated and joined.
type Registries struct {
	rules      release.Rules
	image      manifests.Image
	hasMirrors bool
	sources    []*mirrored
	// The release's own repository makes the blocked lists of registries.conf and policy.json differ.
	blocked, rejected, allowed []string
	policies                   policies
}

// ReadRegistries reports what upstream refuses in the objects. The release image may be unknown.
func ReadRegistries(o *manifests.Objects, releaseImage string, rules release.Rules, log *report.Log) *Registries {
	r := &Registries{rules: rules, image: ignition.Value(o.Image), hasMirrors: len(o.MirrorSets) > 0, sources: gatherMirrors(o.MirrorSets, log)}
	lists := r.image.Spec.RegistrySources
	for field, scopes := range map[string][]string{
		"insecureRegistries": lists.InsecureRegistries, "blockedRegistries": lists.BlockedRegistries, "allowedRegistries": lists.AllowedRegistries,
	} {
		for i, scope := range scopes {
			if !isScope(scope) {
				log.Add(finding.CodeInvalidValue, r.at(doc.Index(field, i)), fmt.Sprintf("%q is not a valid scope", scope), "write a registry, a repository or *.domain")
			}
		}
	}
	repository := r.sortBlocked(releaseImage, log)
	r.allowed = append(r.allowed, lists.AllowedRegistries...)
	if len(r.allowed) > 0 && len(r.rejected) > 0 && !slices.Equal(r.allowed, []string{repository}) {
		log.Add(finding.CodeInvalidValue, r.at("allowedRegistries"), "only one of allowedRegistries and blockedRegistries may be set", "keep one list")
	}
	r.policies = readPolicies(o, r, log)
	return r
}

func (r *Registries) at(field string) finding.Place {
	return r.image.At("spec.registrySources." + field)
}

// sortBlocked keeps the release image reachable, and returns its repository.
func (r *Registries) sortBlocked(releaseImage string, log *report.Log) string {
	repository, digested := repositoryOf(releaseImage)
	all := r.image.Spec.RegistrySources.BlockedRegistries
	for i, scope := range all {
		if setOf(scope).holds(repository) {
			if !digested || !r.hasOpenMirror(repository, all) {
				log.Add(finding.CodeIgnored, r.at(doc.Index("blockedRegistries", i)), "this would block the release image, which has no other mirror, so it is left out",
					"mirror "+repository+" first")
				continue
			}
			r.allowed = append(r.allowed, repository)
		}
		if r.blocked = append(r.blocked, scope); scope != repository {
			r.rejected = append(r.rejected, scope)
		}
	}
	return repository
}

func (r *Registries) hasOpenMirror(repository string, blocked []string) bool {
	var conf registriesConf
	forDigests := slices.DeleteFunc(slices.Clone(r.sources), func(m *mirrored) bool { return m.pull != byDigest })
	conf.edit(forDigests, blocked, r.image.Spec.RegistrySources.InsecureRegistries, new(report.Log)) // Files reports the same
	isBlocked := setOf(blocked...)
	return slices.ContainsFunc(endpoints(conf.index(), repository), func(e string) bool { return !isBlocked.holds(e) })
}

// Files returns the files of a pool's generated registries MachineConfig. There may be none.
func (r *Registries) Files(originals Originals, log *report.Log) ([]types.File, error) {
	var (
		files []types.File
		conf  registriesConf
	)
	lists := r.image.Spec.RegistrySources
	// An empty list of insecure registries, unlike an absent one, has the file rewritten.
	if lists.InsecureRegistries != nil || r.blocked != nil || r.hasMirrors {
		if err := readTOML(names.RegistriesPath, originals, &conf); err != nil {
			return nil, err
		}
		conf.edit(r.sources, r.blocked, lists.InsecureRegistries, log)
		conf.fitRelease(r.rules)
		files = append(files, tomlFile(names.RegistriesPath, conf))
	}
	if r.rejected != nil || r.allowed != nil || len(r.policies.scopes) > 0 {
		policyFiles, err := r.policyFiles(originals, &conf)
		if err != nil {
			return nil, err
		}
		files = append(files, policyFiles...)
	}
	if search := lists.ContainerRuntimeSearchRegistries; search != nil {
		dropin := registriesConf{Search: search}
		dropin.fitRelease(r.rules)
		files = append(files, tomlFile("/etc/containers/registries.conf.d/01-image-searchRegistries.conf", dropin))
	}
	return files, nil
}

// sigstoreFile has signatures looked for beside the images, in each scope and on each of its mirrors.
func (r *Registries) sigstoreFile(conf *registriesConf) (types.File, error) {
	type lookup struct {
		Attachments bool `json:"use-sigstore-attachments"`
	}
	docker, byScope := map[string]lookup{}, conf.index()
	scopes := maps.Clone(r.policies.scopes)
	for scope := range scopes {
		docker[scope] = lookup{true}
	}
	for scope := range byScope {
		if r.policies.scopes.holds(scope) {
			scopes[scope] = true
		}
	}
	for scope := range scopes {
		for _, endpoint := range endpoints(byScope, scope) {
			if !isLocation(endpoint) {
				return types.File{}, fmt.Errorf("the mirrors of the signed scope %s give %s, which is no repository", scope, endpoint)
			}
			docker[endpoint] = lookup{true}
		}
	}
	text, err := doc.Marshal(map[string]map[string]lookup{"docker": docker})
	return ignition.TextFile("/etc/containers/registries.d/sigstore-registries.yaml", text), err
}
