package registries_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func confOf(t *testing.T, lists ...manifests.Mirrors) *registries.Conf {
	t.Helper()
	var set manifests.MirrorSet
	set.Spec.ImageDigestMirrors = lists
	var conf registries.Conf
	var log report.Log
	conf.Edit(registries.GatherMirrors([]manifests.MirrorSet{set}, &log), nil, nil, &log)
	if found := log.Findings(); len(found) > 0 {
		t.Fatal(found)
	}
	return &conf
}

func mirrors(source string, list ...string) manifests.Mirrors {
	return manifests.Mirrors{Source: source, Mirrors: list}
}

func wantEndpoints(t *testing.T, conf *registries.Conf, scope string, want ...string) {
	t.Helper()
	if got := conf.Index().Endpoints(scope); !slices.Equal(got, want) {
		t.Errorf("%s is pulled from %v, want %v", scope, got, want)
	}
}

// The ImageDigestMirrorSet's API reference: the lists a, b, c and c, d, e are merged as a, b, c, d, e.
func TestListsForOneSourceKeepTheirOrder(t *testing.T) {
	conf := confOf(t, mirrors("source", "c", "d", "e"), mirrors("source", "a", "b", "c"))
	wantEndpoints(t, conf, "source", "a", "b", "c", "d", "e", "source")
}

// containers-registries.conf(5): only the entry with the longest prefix counts, and a wildcard stands for the host.
func TestTheLongestPrefixChoosesTheMirrors(t *testing.T) {
	conf := confOf(t,
		mirrors("example.com", "wide.io"), mirrors("example.com/foo", "narrow.io/bar"), mirrors("*.any.io", "wild.io"))
	wantEndpoints(t, conf, "example.com/foo/image:latest", "narrow.io/bar/image", "example.com/foo/image")
	wantEndpoints(t, conf, "example.com/food", "wide.io/food", "example.com/food")
	wantEndpoints(t, conf, "eu.any.io/image", "wild.io/image")
	wantEndpoints(t, conf, "other.io/image")
}

// The changes that OpenShift's manual lists as applied without a drain, and their neighbours.
func TestNeedsDrain(t *testing.T) {
	const (
		search    = "unqualified-search-registries = ['a.io']\n"
		entry     = "[[registry]]\nlocation = 'a.io'\n"
		newEntry  = "[[registry]]\nlocation = 'b.io'\n"
		forDigest = "[[registry.mirror]]\nlocation = 'm.io'\npull-from-mirror = 'digest-only'\n"
		forTag    = "[[registry.mirror]]\nlocation = 't.io'\npull-from-mirror = 'tag-only'\n"
		before    = search + entry + forTag
	)
	for after, want := range map[string]bool{
		"unqualified-search-registries = ['a.io', 'b.io']\n" + entry + forTag: false,
		"unqualified-search-registries = ['b.io', 'a.io']\n" + entry + forTag: true,

		before + forDigest:                           false,
		before + newEntry + forDigest:                false,
		before + newEntry + forTag:                   true,
		before + newEntry + "blocked = true\n":       true,
		search + entry + forDigest:                   true,
		search + entry + "blocked = true\n" + forTag: true,
		search: true,
	} {
		if got := registries.NeedsDrain([]byte(before), []byte(after)); got != want {
			t.Errorf("got %t for:\n%s", got, after)
		}
	}
}

func TestABadMirrorIsQuotedWithoutItsPassword(t *testing.T) {
	for mirror, want := range map[string]string{
		"https://m.io": `"https://m.io" is not`, "https://user:secret@m.io": `"...@m.io" is not`,
	} {
		var set manifests.MirrorSet
		set.Spec.ImageDigestMirrors = []manifests.Mirrors{mirrors("a.io", mirror)}
		var log report.Log
		registries.GatherMirrors([]manifests.MirrorSet{set}, &log)
		if found := log.Findings(); len(found) != 1 || !strings.HasPrefix(found[0].Message, want) {
			t.Errorf("%s: got %v", mirror, found)
		}
	}
}
