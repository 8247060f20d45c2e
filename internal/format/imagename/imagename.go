// Package imagename reads the names of container images, and the scopes that hold them.
package imagename

import (
	_ "crypto/sha256" // a digest parses only if its algorithm is linked
	"strings"

	"github.com/distribution/reference"
)

// IsPullSpec reports whether image is registry/repository, with or without a tag and a SHA-256 digest.
func IsPullSpec(image string) bool {
	parsed, err := reference.Parse(image)
	named, isNamed := parsed.(reference.Named)
	if err != nil || !isNamed {
		return false
	}
	if pinned, ok := named.(reference.Digested); ok && pinned.Digest().Algorithm() != "sha256" {
		return false
	}
	registry := reference.Domain(named)
	isRegistry := registry == "localhost" || strings.ContainsAny(registry, ".:")
	return isRegistry && len(named.Name()) <= reference.RepositoryNameTotalLengthMax && IsLocation(named.Name())
}

// IsImage reports whether text names an image, if only by a short name such as "busybox".
func IsImage(text string) bool {
	_, err := reference.ParseNormalizedNamed(text)
	return err == nil
}

// IsCanonical reports whether a runtime takes text for a repository as it stands, with no
// default registry or namespace put before it.
func IsCanonical(text string) bool {
	_, err := reference.ParseNamed(text)
	return err == nil
}

// IsLocation reports whether text is host[:port][/path], with no scheme, tag or digest.
// The host is never an IPv6 address, which the nodes' runtime cannot parse.
func IsLocation(text string) bool {
	host, _, _ := strings.Cut(text, "/")
	// With a repository below it, a host alone cannot pass for a repository's name.
	below, err := reference.WithName(text + "/repository")
	return err == nil && host != "" && reference.Domain(below) == host && !strings.HasPrefix(host, "[")
}

// Repository drops an image's tag and digest. A registry or a wildcard stays as it is.
func Repository(image string) string {
	parsed, err := reference.Parse(image)
	named, isNamed := parsed.(reference.Named)
	if err != nil || !isNamed || !strings.Contains(image, "/") {
		return image
	}
	return named.Name()
}

// HasDigest reports whether a pull spec pins its image.
func HasDigest(image string) bool { return strings.Contains(image, "@") }

// WithoutTag drops the tag of an image that has a digest, which alone decides what is pulled.
func WithoutTag(image string) string {
	_, digest, _ := strings.Cut(image, "@")
	return Repository(image) + "@" + digest
}
