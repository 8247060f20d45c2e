package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// payloadRepositories returns the repositories of the release image, then of the images that it names.
// Where the payload is not known, they are those in which the releases are published.
func (c *cluster) payloadRepositories() []string {
	release, components := c.rules.Repositories()
	payload := c.in.Payload
	if payload.Images.MachineConfigOperator != "" {
		components = repositoryOf(payload.Images.MachineConfigOperator)
		release = components
	}
	return slices.Compact([]string{cmp.Or(repositoryOf(payload.Image), release), components})
}

func payloadSource(repository string) string {
	return repository + ", from which nodes pull the release's own images"
}

func repositoryOf(image string) string {
	name, _, _ := strings.Cut(image, "@")
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		return name[:colon]
	}
	return name
}

// covers reports whether a scope holds a repository. A scope is a registry, a path in one, or "*.domain".
func covers(scope, repository string) bool {
	if domain, isWildcard := strings.CutPrefix(scope, "*"); isWildcard {
		address, _, _ := strings.Cut(repository, "/")
		host, _, _ := strings.Cut(address, ":")
		return strings.HasPrefix(domain, ".") && strings.HasSuffix(host, domain)
	}
	return scope != "" && isBelow(repository, scope)
}

// isMirrored reports whether a mirror set gives a repository a mirror for pulls by digest.
func (c *cluster) isMirrored(repository string) bool {
	holds := func(m manifests.Mirrors) bool { return len(m.Mirrors) > 0 && covers(m.Source, repository) }
	return slices.ContainsFunc(c.in.MirrorSets, func(set manifests.MirrorSet) bool {
		return slices.ContainsFunc(set.Spec.ImageDigestMirrors, holds) ||
			slices.ContainsFunc(set.Spec.RepositoryDigestMirrors, holds)
	})
}

// checkAllowed knows that policy.json goes by an image's own name, so a mirror lets nothing in.
func (c *cluster) checkAllowed(allowed []string) {
	isAllowed := func(repository string) bool {
		return slices.ContainsFunc(allowed, func(scope string) bool { return covers(scope, repository) })
	}
	if len(allowed) == 0 {
		return
	}
	if missing := slices.DeleteFunc(c.payloadRepositories(), isAllowed); len(missing) > 0 {
		remedy := "add " + strings.Join(missing, " and ") + ", even if the images come through a mirror"
		message := "the list leaves out " + payloadSource(missing[0])
		c.log.Add(finding.CodePayloadShutOut, c.atRegistryList("allowedRegistries"), message, remedy)
	}
}

// checkBlocked knows that upstream spares only the release image's own repository, and only if that has a mirror.
func (c *cluster) checkBlocked(blocked []string) {
	repositories := c.payloadRepositories()
	release, components := repositories[0], repositories[len(repositories)-1]
	isMirrored := c.isMirrored(release)
	for i, scope := range blocked {
		var shutOut string
		switch {
		case covers(scope, release) && !isMirrored:
			shutOut = release
		case covers(scope, components) && components != release:
			shutOut = components
		default:
			continue
		}
		at := c.atRegistryList(doc.Index("blockedRegistries", i))
		message := fmt.Sprintf("%q covers %s", scope, payloadSource(shutOut))
		const remedy = "remove it, or list only the repositories to block"
		found := report.New(finding.CodePayloadShutOut, at, message, remedy)
		if c.isMirrored(shutOut) {
			// Disconnected installs mean to do this. registries.conf lets the mirror through; policy.json does not.
			found.Severity = finding.Note
			found.Message += `; in spite of its mirror, policy.json fails those pulls with "Source image rejected"`
			found.Remedy = "remove it, and set mirrorSourcePolicy: NeverContactSource in the mirror set"
		}
		c.log.Append(found)
	}
}

// checkImagePolicies knows that the images which a release names are signed, if at all, with its publisher's key.
func (c *cluster) checkImagePolicies() {
	const stockPolicy = "openshift"
	repositories := c.payloadRepositories()
	components := repositories[len(repositories)-1]
	for _, policy := range c.in.ClusterImagePolicies {
		i := slices.IndexFunc(policy.Spec.Scopes, func(scope string) bool { return covers(scope, components) })
		if i < 0 || policy.Name == stockPolicy {
			continue
		}
		message := fmt.Sprintf("%q demands this signature of %s", policy.Spec.Scopes[i], payloadSource(components))
		c.log.Add(finding.CodePayloadShutOut, policy.At(doc.Index("spec.scopes", i)), message,
			"narrow the scope to your own repositories, unless every image of the release has that signature")
	}
}
