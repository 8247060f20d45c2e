package containers

import (
	"iter"
	"strings"
)

// A scope is a registry, a namespace or a repository, or "*.domain".

func isWildcard(scope string) bool { return strings.HasPrefix(scope, "*.") }

// enclosing yields a scope and every scope that holds it. Looking these up in a
// set keeps the cost of many mirrors linear.
func enclosing(scope string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(scope); end > 0; end = strings.LastIndexByte(scope[:end], '/') {
			if !yield(scope[:end]) {
				return
			}
		}
		// Upstream matches no wildcard where the first colon is a tag's.
		host, _, hasColon := strings.Cut(scope, ":")
		if !hasColon {
			host, _, _ = strings.Cut(scope, "/")
		}
		for i := 0; i < len(host) && !strings.Contains(host, "/"); i++ {
			if host[i] == '.' && !yield("*"+host[i:]) {
				return
			}
		}
	}
}

type scopeSet map[string]bool

func setOf(scopes ...string) scopeSet {
	set := scopeSet{}
	for _, scope := range scopes {
		set[scope] = true
	}
	return set
}

// holds reports whether scope is in the set, or inside one that is.
func (s scopeSet) holds(scope string) bool {
	if len(s) > 0 {
		for outer := range enclosing(scope) {
			if s[outer] {
				return true
			}
		}
	}
	return false
}

func isScope(scope string) bool {
	if domain, ok := strings.CutPrefix(scope, "*."); ok {
		return !strings.ContainsAny(domain, "/@:*")
	}
	return scope != "" && !strings.Contains(scope, "*")
}

// isLocation reports whether text is host[:port][/path], with no scheme, tag or digest.
func isLocation(text string) bool {
	address, path, hasPath := strings.Cut(text, "/")
	host, port, hasPort := strings.Cut(address, ":")
	if !isHost(host) || (hasPort && (port == "" || strings.Trim(port, "0123456789") != "")) {
		return false
	}
	for part := range strings.SplitSeq(path, "/") {
		if hasPath && !isPathPart(part) {
			return false
		}
	}
	return true
}

const lowerAndDigits = "abcdefghijklmnopqrstuvwxyz0123456789"

func isHost(host string) bool {
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || label[0] == '-' || label[len(label)-1] == '-' || strings.Trim(label, lowerAndDigits+"ABCDEFGHIJKLMNOPQRSTUVWXYZ-") != "" {
			return false
		}
	}
	return true
}

// isPathPart wants lower-case words joined by ".", "_", "__" or dashes.
func isPathPart(part string) bool {
	for {
		rest := strings.TrimLeft(part, lowerAndDigits)
		if rest == part || rest == "" {
			return rest != part
		}
		part = strings.TrimLeft(rest, "._-")
		if joint := rest[:len(rest)-len(part)]; joint != "." && joint != "_" && joint != "__" && strings.Trim(joint, "-") != "" {
			return false
		}
	}
}

// repositoryOf drops an image's tag and digest.
func repositoryOf(image string) (repository string, digested bool) {
	repository, _, digested = strings.Cut(image, "@")
	if colon := strings.LastIndexByte(repository, ':'); colon > strings.LastIndexByte(repository, '/') && strings.Contains(repository, "/") {
		repository = repository[:colon]
	}
	return repository, digested
}

// IsPullSpec reports whether image is registry/repository, with or without a tag and a digest.
func IsPullSpec(image string) bool {
	const maxTag, maxName, hexLength = 128, 255, 64
	repository, digested := repositoryOf(image)
	tag, digest, _ := strings.Cut(image[len(repository):], "@")
	if hex, ok := strings.CutPrefix(digest, "sha256:"); digested && (!ok || len(hex) != hexLength || strings.Trim(hex, "0123456789abcdef") != "") {
		return false
	}
	if tag != "" && (len(tag) < 2 || len(tag) > maxTag+1 || tag[1] == '.' || tag[1] == '-' || strings.Trim(strings.ToLower(tag[1:]), lowerAndDigits+"._-") != "") {
		return false
	}
	host, _, hasPath := strings.Cut(repository, "/")
	return hasPath && (host == "localhost" || strings.ContainsAny(host, ".:")) && len(repository) <= maxName && isLocation(repository) &&
		!strings.ContainsFunc(image, func(r rune) bool { return r > '~' })
}

// WithoutTag drops the tag of an image that has a digest, which alone decides what is pulled.
func WithoutTag(image string) string {
	repository, _ := repositoryOf(image)
	_, digest, _ := strings.Cut(image, "@")
	return repository + "@" + digest
}
