package releaseimage

import (
	"context"
	"fmt"
	"slices"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// knownTagTimeout is how long a registry has to confirm a tag that the cache knows.
const knownTagTimeout = 5 * time.Second

func (l *loader) openRegistry(ctx context.Context, ref registry.Reference) (*source, error) {
	client, err := l.newClient()
	if err != nil {
		return nil, err
	}
	repository := client.Repository(ref)
	s := &source{store: repository, digest: ref.Digest, repository: ref.Repository, client: client}
	if ref.ByDigest() {
		return s, nil
	}
	s.digest, err = l.resolveTag(ctx, repository, ref)
	if err != nil {
		client.Close()
		return nil, err
	}
	return s, nil
}

func (l *loader) newClient() (*registry.Client, error) {
	secret := l.input.PullSecret
	origin := "the pull secret"
	if secret.From.File != "" {
		origin += " in " + secret.From.File
	}
	keychain, err := registry.NewKeychain(l.opts.AuthFile, secret.Data, origin)
	if err != nil {
		return nil, err
	}
	opts := registry.Options{Keychain: keychain, Mirrors: mirrorsOf(l.input.MirrorSets), Insecure: l.opts.Insecure}
	for _, bundle := range l.input.TrustBundles {
		opts.TrustBundles = append(opts.TrustBundles, bundle.Data)
	}
	return registry.NewClient(opts), nil
}

func mirrorsOf(sets []manifests.MirrorSet) []registry.Mirror {
	var mirrors []registry.Mirror
	add := func(list []manifests.Mirrors, forTags bool) {
		for _, m := range list {
			blocked := m.MirrorSourcePolicy == "NeverContactSource"
			mirror := registry.Mirror{Source: m.Source, Locations: m.Mirrors, ForTags: forTags, Blocked: blocked}
			mirrors = append(mirrors, mirror)
		}
	}
	for _, set := range sets {
		add(slices.Concat(set.Spec.ImageDigestMirrors, set.Spec.RepositoryDigestMirrors), false)
		add(set.Spec.ImageTagMirrors, true)
	}
	return mirrors
}

// resolveTag asks the registry, since a tag can move, and falls back on the digest that the tag last had.
func (l *loader) resolveTag(ctx context.Context, repo *registry.Repository, ref registry.Reference) (v1.Hash, error) {
	key := image.DigestOf([]byte(ref.String())).Hex + "-tag"
	last, err := v1.NewHash(string(l.cache.Read(key)))
	isKnown := err == nil
	if isKnown {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, knownTagTimeout)
		defer cancel()
	}
	found, err := repo.Resolve(ctx)
	switch {
	case isKnown && registry.IsUnreachable(err):
		l.warnOfTag(ref, last, "it stands for the digest that it last had")
		return last, nil
	case err != nil:
		return v1.Hash{}, err
	case found.DigestMirror != "":
		l.warnOfTag(ref, found.Digest, "its digest comes from "+found.DigestMirror+", a mirror for digests only")
	}
	if found.Digest != last {
		l.cache.Stage(key, []byte(found.Digest.String()))
	}
	return found.Digest, nil
}

func (l *loader) warnOfTag(ref registry.Reference, digest v1.Hash, outcome string) {
	message := "the tag's registry cannot be reached, so " + outcome
	remedy := fmt.Sprintf("name the release as %s@%s", ref.Repository, digest)
	l.log.Add(finding.CodeUnconfirmedTag, l.reading, message, remedy)
}
