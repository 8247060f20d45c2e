package release_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// In upstream's 4.20, auto-sizing is pinned from 2025-11-20, and in every pool until 2026-06-02.
func TestTheCommitComesBeforeTheDateAndTheVersion(t *testing.T) {
	const unknown = "0123456789abcdef"
	for name, c := range map[string]struct {
		version, commit, date string
		pins, settled, unread bool
	}{
		"the merge":               {"4.20.0", "0a8e1230d", "2025-09-01T00:00:00Z", true, true, false},
		"seven digits":            {"4.20.0", "0a8e123", "", true, true, false},
		"the main line":           {"4.20.30", "03a3677b2", "2026-08-01T00:00:00Z", false, true, false},
		"an early date":           {"4.20.30", unknown, "2025-09-20T00:00:00Z", false, true, false},
		"a date just after":       {"4.20.5", "", "2025-11-20T01:00:00-05:00", true, false, false},
		"a date just before":      {"4.20.5", "", "2025-11-20T01:00:00Z", false, true, false},
		"a date past the history": {"4.20.40", unknown, "2026-12-01T00:00:00Z", true, true, true},
		"a date that cannot be":   {"4.20.20", "", "1970-01-01T00:00:00Z", true, false, false},
		"a nightly":               {"4.20.0-0.nightly-2025-09-20-101010", "", "", false, true, false},
		"an unknown commit alone": {"4.20.30", unknown, "", true, false, true},
		"a version past history":  {"4.20.60", "", "", true, false, true},
		"the first version":       {"4.20.0", "", "", false, false, false},
		"a candidate":             {"4.20.0-ec.3", "", "", false, true, false},
		"a bare release":          {"4.20", "", "", true, false, false},
	} {
		rules := release.Of(release.Build{Version: c.version, Commit: c.commit, Date: c.date})
		settled := !slices.ContainsFunc(rules.Doubts(), func(d release.Doubt) bool {
			return d.Before.PinsAutoSizing() != d.After.PinsAutoSizing()
		})
		if rules.PinsAutoSizing() != c.pins || settled != c.settled || rules.Unread() != c.unread {
			t.Errorf("%s: pins %t, settled %t, unread %t", name, rules.PinsAutoSizing(), settled, rules.Unread())
		}
	}
}

// psi=0 came to the main line on 2024-07-24, after 4.16 was cut, and to 4.16 on 2024-08-05.
func TestABranchHasOnlyWhatCameBeforeItsCut(t *testing.T) {
	for version, want := range map[string]bool{"4.16.5": false, "4.17.0-ec.2": true} {
		if got := release.Of(release.Build{Version: version, Date: "2024-08-01T00:00:00Z"}).DisablesPSI(); got != want {
			t.Errorf("%s: got %t", version, got)
		}
	}
}

func TestWhichReleaseABuildIsOf(t *testing.T) {
	for _, c := range []struct {
		version, commit, want  string
		promised, contradicted bool
	}{
		{"v4.22.1", "", "4.22", true, false},
		{"4.21.0-okd-scos.3", "", "4.21", true, false},
		{"4.4.0", "", "4.16", false, false},
		{"4.24.0", "", "4.23", false, false},
		{"6.0.0", "", "5.0", false, false},
		{"", "", "4.20", false, false},
		{"", "d656f31b6", "4.18", true, false},
		{"4.23.0", "d20efd9b9", "4.23", true, false},
		{"5.0.0", "d20efd9b9", "5.0", true, false},
		{"5.1.0-ec.0", "7ff337a4f", "5.0", false, false},
		{"4.99.0", "afed09939", "4.20", false, false},
		{"4.17.0", "a4756652d", "4.16", true, true},
		{"4.20.0", "d656f31b6", "4.18", true, true},
	} {
		r := release.Of(release.Build{Version: c.version, Commit: c.commit})
		if r.Name() != c.want || r.Promised() != c.promised || r.Contradicted() != c.contradicted {
			t.Errorf("%v: got %s, promised %t, contradicted %t", c, r.Name(), r.Promised(), r.Contradicted())
		}
	}
}

func TestTemplatesBelongToTheirBuilds(t *testing.T) {
	const atTheCutOf420 = "#cf80f15c"
	for build, want := range map[release.Build]bool{
		{Commit: "7a56cf004"}: true,
		{Commit: "afed09939"}: false,
		{Version: "4.20.8"}:   true,
		{Version: "4.22.1"}:   false,
		{Version: "4.20.0-ec.6", Date: "2025-08-30T00:00:00Z"}: true,
		{Version: "4.20.30", Date: "2026-08-20T00:00:00Z"}:     false,
	} {
		if got := release.Of(build).OwnsTemplates(atTheCutOf420); got != want {
			t.Errorf("%v: got %t", build, got)
		}
	}
	if owner, _ := release.TemplatesOwner(atTheCutOf420); !strings.HasPrefix(owner, "release 4.20 of 2025-08") {
		t.Errorf("got %q", owner)
	}
}

func TestTextThatIsNoVersionIsRefused(t *testing.T) {
	for _, text := range []string{"", "banana", "4", "4.x", "4.20.1.2", "4.-1", "4.20 ", "latest-4.20"} {
		if release.CheckVersion(text) == nil {
			t.Errorf("%q passes", text)
		}
	}
}

func FuzzEveryBuildHasARelease(f *testing.F) {
	f.Add("4.20.0-0.nightly-2025-08-14-101010", "0a8e1230d", "2025-11-20T01:00:00Z")
	f.Add("4.18.0-ec.255", "", "9999-12-31T23:59:59-23:00")
	f.Fuzz(func(t *testing.T, version, commit, date string) {
		rules := release.Of(release.Build{Version: version, Commit: commit, Date: date})
		if !slices.Contains(release.Names(), rules.Name()) {
			t.Errorf("got the release %q", rules.Name())
		}
		for _, doubt := range rules.Doubts() {
			if len(doubt.Before.Doubts())+len(doubt.After.Doubts()) > 0 {
				t.Errorf("a side of %s is not settled", doubt.Commit)
			}
		}
	})
}

func BenchmarkOf(b *testing.B) {
	for b.Loop() {
		release.Of(release.Build{Version: "5.0.0", Commit: "d20efd9b9"}).DisablesPSI()
	}
}
