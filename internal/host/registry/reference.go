package registry

import (
	"regexp"
	"strings"
	"sync"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Reference is a pull spec.
type Reference struct {
	// Repository starts with the registry's host, and is spelled as it was given.
	Repository string
	// Tag counts only where Digest is zero.
	Tag    string
	Digest v1.Hash
}

// pullSpec is the grammar of the distribution spec. The libraries that have it
// compile their patterns when a program starts, which every render would pay for.
var pullSpec = sync.OnceValue(func() *regexp.Regexp {
	const (
		host = `(?:[a-zA-Z0-9][a-zA-Z0-9.-]*|\[[0-9a-fA-F:]+\])(?::[0-9]+)?`
		word = `[a-z0-9]+(?:[._-]+[a-z0-9]+)*`
	)
	return regexp.MustCompile(`^(` + host + `(?:/` + word + `)+)(?::(\w[\w.-]*))?(?:@(.+))?$`)
})

// ParseReference reads a pull spec. It supplies no default: there must be a registry, and a tag or a digest.
func ParseReference(text string) (Reference, bool) {
	parts := pullSpec().FindStringSubmatch(text)
	if parts == nil {
		return Reference{}, false
	}
	ref := Reference{Repository: parts[1], Tag: parts[2]}
	if host := hostOf(ref.Repository); host != "localhost" && !strings.ContainsAny(host, ".:") {
		return Reference{}, false
	}
	if parts[3] == "" {
		return ref, ref.Tag != ""
	}
	digest, err := v1.NewHash(parts[3])
	ref.Digest = digest
	return ref, err == nil
}

// ByDigest reports whether the reference has a digest.
func (r Reference) ByDigest() bool { return r.Digest != v1.Hash{} }

// String spells the reference by its digest if it has one, else by its tag.
func (r Reference) String() string {
	if r.ByDigest() {
		return r.Repository + "@" + r.Digest.String()
	}
	return r.Repository + ":" + r.Tag
}

func hostOf(repository string) string {
	host, _, _ := strings.Cut(repository, "/")
	return host
}
