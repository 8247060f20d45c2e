// Package containers joins the Image config, the mirror sets and the image policies into
// the files of a pool's generated registries MachineConfig.
//
// The packages below it each write one subject's files: crio the runtime's and its storage's,
// registries the mirrors', policy the signatures', and credentials the kubelet's credential providers'.
package containers

import (
	"fmt"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/policy"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Originals returns a file as the templates gave it, or an error if they gave none.
type Originals = func(path string) ([]byte, error)

// Registries is the Image config, the mirror sets and the image policies, validated and joined.
type Registries struct {
	rules         release.Rules
	image         manifests.Image
	hasMirrorSets bool
	mirrors       registries.Mirrors
	// blocked is the Image config's list, less what would put the release image out of reach.
	blocked  []string
	policies *policy.Policies
}

// ReadRegistries reports what upstream refuses in the objects. The release image may be unknown.
func ReadRegistries(objects *manifests.Objects, releaseImage string, rules release.Rules, log *report.Log) *Registries {
	r := &Registries{
		rules:         rules,
		image:         optional.Value(objects.Image),
		hasMirrorSets: len(objects.MirrorSets) > 0,
		mirrors:       registries.GatherMirrors(objects.MirrorSets, log),
	}
	r.checkScopes("insecureRegistries", r.sources().InsecureRegistries, log)
	r.checkScopes("blockedRegistries", r.sources().BlockedRegistries, log)
	r.checkScopes("allowedRegistries", r.sources().AllowedRegistries, log)
	access := r.readLists(releaseImage, log)
	r.policies = policy.Read(objects, access, rules, log)
	return r
}

func (r *Registries) sources() manifests.RegistrySources { return r.image.Spec.RegistrySources }

func (r *Registries) at(field string) finding.Place {
	return r.image.At("spec.registrySources." + field)
}

func (r *Registries) checkScopes(field string, scopes []string, log *report.Log) {
	for i, scope := range scopes {
		if !imagename.IsScope(scope) {
			message := fmt.Sprintf("%q is not a valid scope", scope)
			const remedy = "write a registry, a repository or *.domain"
			log.Add(finding.CodeInvalidValue, r.at(doc.Index(field, i)), message, remedy)
		}
	}
}

// readLists works out what is blocked and allowed. The release image must stay within reach.
func (r *Registries) readLists(releaseImage string, log *report.Log) policy.Access {
	repository := imagename.Repository(releaseImage)
	blocked := imagename.ScopesOf(r.sources().BlockedRegistries...)
	var endpoints []string
	if blocked.Holds(repository) && imagename.HasDigest(releaseImage) {
		endpoints = r.digestEndpoints(repository)
	}
	hasOpenMirror := false
	for _, endpoint := range endpoints {
		if !imagename.IsCanonical(endpoint) {
			message := "the release image's mirror " + endpoint +
				" is not a full repository name, so nothing is blocked or allowed"
			log.Add(finding.CodeIgnored, r.at("blockedRegistries"), message, "correct the mirror")
			return policy.Access{ReleaseRepository: repository}
		}
		hasOpenMirror = hasOpenMirror || !blocked.Holds(endpoint)
	}
	r.blocked = r.sources().BlockedRegistries
	if !hasOpenMirror {
		r.blocked = r.blockedExcept(repository, log)
	}
	return r.access(repository, log)
}

// digestEndpoints returns where a repository's images are pulled from by digest.
func (r *Registries) digestEndpoints(repository string) []string {
	var conf registries.Conf
	var reportedByFiles report.Log
	conf.Edit(r.mirrors.ForDigests(), r.sources().BlockedRegistries, r.sources().InsecureRegistries, &reportedByFiles)
	return conf.Index().Endpoints(repository)
}

// blockedExcept returns the blocked scopes that do not hold the release's repository.
func (r *Registries) blockedExcept(repository string, log *report.Log) []string {
	var blocked []string
	for i, scope := range r.sources().BlockedRegistries {
		if imagename.ScopesOf(scope).Holds(repository) {
			const message = "this would block the release image, which has no other mirror, so it is left out"
			at := r.at(doc.Index("blockedRegistries", i))
			log.Add(finding.CodeIgnored, at, message, "mirror "+repository+" first")
			continue
		}
		blocked = append(blocked, scope)
	}
	return blocked
}

// access returns the lists of policy.json. It judges an image by its own name, not
// its mirror's, so the release's repository is allowed even where it is blocked.
func (r *Registries) access(repository string, log *report.Log) policy.Access {
	access := policy.Access{ReleaseRepository: repository}
	for _, scope := range r.blocked {
		if imagename.ScopesOf(scope).Holds(repository) {
			access.Allowed = append(access.Allowed, repository)
		}
		if scope != repository {
			access.Rejected = append(access.Rejected, scope)
		}
	}
	access.Allowed = append(access.Allowed, r.sources().AllowedRegistries...)
	allowsMore := len(access.Allowed) > 0 && !slices.Equal(access.Allowed, []string{repository})
	if allowsMore && len(access.Rejected) > 0 {
		const message = "only one of allowedRegistries and blockedRegistries may be set"
		log.Add(finding.CodeInvalidValue, r.at("allowedRegistries"), message, "keep one list")
	}
	return access
}

// Files returns the files of a pool's generated registries MachineConfig. There may be none.
func (r *Registries) Files(originals Originals, log *report.Log) ([]types.File, error) {
	var files []types.File
	var conf registries.Conf
	// An empty list of insecure registries, unlike an absent one, has the file rewritten.
	if insecure := r.sources().InsecureRegistries; insecure != nil || r.blocked != nil || r.hasMirrorSets {
		var err error
		conf, err = registries.Read(originals)
		if err != nil {
			return nil, err
		}
		conf.Edit(r.mirrors, r.blocked, insecure, log)
		files = append(files, conf.File(r.rules))
	}
	policyFiles, err := r.policies.Files(&conf, originals)
	if err != nil {
		return nil, err
	}
	files = append(files, policyFiles...)
	if search := r.sources().ContainerRuntimeSearchRegistries; search != nil {
		files = append(files, registries.SearchFile(search, r.rules))
	}
	return files, nil
}
