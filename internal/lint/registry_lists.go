package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const searchRemedy = "write a host, with a port if it needs one, and no path"

// checkRegistryLists looks at the Image config, whose lists upstream copies into registries.conf and policy.json.
func (c *cluster) checkRegistryLists() {
	image := c.in.Image
	if image == nil {
		return
	}
	lists := image.Spec.RegistrySources
	for list, registries := range map[string][]string{
		"insecureRegistries": lists.InsecureRegistries, "blockedRegistries": lists.BlockedRegistries,
		"allowedRegistries": lists.AllowedRegistries, searchList: lists.ContainerRuntimeSearchRegistries,
	} {
		for i, name := range registries {
			c.checkRegistryName(list, i, name)
		}
	}
	c.checkAllowed(lists.AllowedRegistries)
	c.checkBlocked(lists.BlockedRegistries)
}

const searchList = "containerRuntimeSearchRegistries"

func (c *cluster) atRegistryList(field string) finding.Place {
	return c.in.Image.At("spec.registrySources." + field)
}

func (c *cluster) checkRegistryName(list string, i int, name string) {
	say := func(code, fault, remedy string) {
		c.log.Add(code, c.atRegistryList(doc.Index(list, i)), fmt.Sprintf("%q %s", shownRegistry(name), fault), remedy)
	}
	isInPolicy := list == "allowedRegistries" || list == "blockedRegistries"
	switch {
	case hasWebScheme(name) && list != "allowedRegistries":
		say(finding.CodeRegistryName, "is a URL, with which CRI-O cannot load registries.conf", schemeRemedy(name))
	case strings.Contains(name, "://"):
		say(finding.CodeRegistryName, "is a URL, which matches no image", schemeRemedy(name))
	case list == searchList && !isRegistryHost(name):
		say(finding.CodeRegistryName, "is not a host, so CRI-O cannot load registries.conf", searchRemedy)
	case strings.ContainsAny(name, " \t,"):
		say(finding.CodeOddContent, "holds a space or a comma, and matches no image", "write one registry an entry")
	case isInPolicy && strings.HasSuffix(name, "/"):
		say(finding.CodeOddContent, "ends in a slash, and matches no image in policy.json", "remove the slash")
	}
}

func hasWebScheme(name string) bool {
	return strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://")
}

// shownRegistry returns a name for a message, without the login that a URL may have.
func shownRegistry(name string) string {
	scheme, address, isURL := strings.Cut(name, "://")
	if !isURL {
		return secrets.Mask(name)
	}
	if bare := withoutLogin(address); bare != address {
		return scheme + "://" + secrets.Hidden + "@" + bare
	}
	return name
}

func withoutLogin(address string) string {
	beforeDigest, _, _ := strings.Cut(address, "@sha256:")
	return address[strings.LastIndexByte(beforeDigest, '@')+1:]
}

func schemeRemedy(name string) string {
	_, address, _ := strings.Cut(name, "://")
	return "write " + strings.TrimRight(withoutLogin(address), "/")
}

// isRegistryHost reports whether name is a host and perhaps a port, as a search registry must be.
func isRegistryHost(name string) bool {
	host, port, hasPort := strings.Cut(strings.TrimRight(name, "/"), ":")
	_, err := strconv.ParseUint(port, 10, 64)
	return names.IsObjectName(strings.ToLower(host)) && (!hasPort || err == nil)
}

// payloadRepositories returns the repositories of the release image, then of the images that it names.
// Where the payload is not known, they are those in which the releases are published.
func (c *cluster) payloadRepositories() []string {
	release, components := "quay.io/openshift-release-dev/ocp-release", "quay.io/openshift-release-dev/ocp-v4.0-art-dev"
	if c.rules.IsOKD() {
		release, components = "quay.io/okd/scos-release", "quay.io/okd/scos-content"
	}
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
		c.log.Add(finding.CodePayloadShutOut, at, message, "remove it, or list only the repositories to block")
	}
}
