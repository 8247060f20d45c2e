package lint

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	searchList   = "containerRuntimeSearchRegistries"
	searchRemedy = "write a host, with a port if it needs one, and no path"
)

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

func (c *cluster) atRegistryList(field string) finding.Place {
	return c.in.Image.At("spec.registrySources." + field)
}

func (c *cluster) checkRegistryName(list string, i int, name string) {
	say := func(code, fault, remedy string) {
		message := fmt.Sprintf("%q %s", shownRegistry(name), fault)
		c.log.Add(unlessPlaceholder(code, name), c.atRegistryList(doc.Index(list, i)), message, remedy)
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
		say(finding.CodeOddContent, "holds a space or a comma, and matches no image", "write one registry per entry")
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
