package releaseimage

import (
	"context"
	"fmt"
	"os"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// source is where a release and its components are.
type source struct {
	// store holds the release image, which has this digest.
	store  image.Store
	digest v1.Hash
	// repository is the release's name at a registry. A copy on disk seldom records it.
	repository string
	// client is nil for a source on disk, whose store holds the components too.
	client *registry.Client
}

func (s *source) storeOf(component registry.Reference) image.Store {
	if s.client == nil {
		return s.store
	}
	return s.client.Repository(component)
}

func (s *source) close() {
	if s.client != nil {
		s.client.Close()
	}
}

// open prefers a path to a pull spec, so that no registry is contacted in doubt.
func (l *loader) open(ctx context.Context, text string) (*source, error) {
	text, isPullSpec := strings.CutPrefix(text, "docker://")
	l.reading = finding.Place{File: text}
	rest, isLayout := strings.CutPrefix(text, "oci:")
	if path, name, exists := splitPath(rest); exists && !isPullSpec {
		return l.openDisk(ctx, path, name)
	}
	if isLayout {
		return nil, invalid("there is no such folder", "write oci:DIR or oci:DIR:NAME, where DIR holds index.json")
	}
	if ref, ok := registry.ParseReference(text); ok {
		return l.openRegistry(ctx, ref)
	}
	if hasLogin(text) {
		l.reading = finding.Place{} // so that no password is printed
		return nil, invalid("a pull spec cannot hold credentials", "put them in a file, and give --authfile")
	}
	return nil, invalid("this is neither a file or folder nor a whole pull spec",
		"write REGISTRY/REPOSITORY:TAG or REGISTRY/REPOSITORY@sha256:HEX, oci:DIR, or the path of oc-mirror's archive")
}

// hasLogin tells the @ of USER:PASSWORD@REGISTRY from that of a digest, which comes after the last slash.
func hasLogin(text string) bool {
	before, after, found := strings.Cut(text, "@")
	return found && (!strings.Contains(before, "/") || strings.Contains(after, "/"))
}

// splitPath parts PATH[:NAME] at the last colon that leaves a path which exists. Both parts may hold colons.
func splitPath(text string) (path, name string, exists bool) {
	for end := len(text); end > 0; end = strings.LastIndex(text[:end], ":") {
		path, name = text[:end], strings.TrimPrefix(text[end:], ":")
		if _, err := os.Stat(path); err == nil && !isHostAndPort(path, name) {
			return path, name, true
		}
	}
	return "", "", false
}

// isHostAndPort tells registry.lan:5000/release:4.20 from a folder registry.lan, as of certificates, and a name in it.
func isHostAndPort(path, name string) bool {
	port, _, hasPath := strings.Cut(name, "/")
	return hasPath && !strings.Contains(path, "/") && strings.Trim(port, "0123456789") == ""
}

// pullSpec returns the release image by digest, as the cluster will spell it.
func (l *loader) pullSpec(s *source) string {
	named, isNamed := registry.ParseReference(l.input.Payload.Image)
	if isNamed && named.Digest == s.digest {
		return l.input.Payload.Image
	}
	// A cluster is expected to name another release: the one that it would be upgraded from.
	if isNamed && named.ByDigest() && l.input.Cluster == nil {
		message := fmt.Sprintf("this is %s, but the assets install %s", s.digest, named)
		l.log.Add(finding.CodeOtherRelease, l.reading, message, "give that release, to get the cluster's names")
	}
	if s.repository == "" {
		return ""
	}
	return registry.Reference{Repository: s.repository, Digest: s.digest}.String()
}
