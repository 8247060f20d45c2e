package release

import (
	"slices"
	"testing"
)

func TestEachTuningChangeIsWhereTheHistoryHasIt(t *testing.T) {
	for _, c := range tuningChanges {
		known, isKnown := findTuningCommit(c.commit)
		if !isKnown || known.branch != c.branch || known.date != c.date {
			t.Errorf("%s: the history has %+v for %+v", c.rule, known, c)
		}
		at := Default().Tunings(c.commit, "")[0]
		before := Tuning{at.line, addDays(c.date, -1)}
		if at.holds(c.rule) != c.holds || before.holds(c.rule) == c.holds {
			t.Errorf("%s does not turn at %s", c.rule, c.commit)
		}
	}
}

func TestTheOperatorsBuildIsPlaced(t *testing.T) {
	for _, c := range []struct {
		version, commit, created string
		likeliest, isInDoubt     bool
	}{
		{"4.22.0", "89a680237", "", true, false},
		{"4.22.0", "3d98f7ee7", "2026-08-01T00:00:00Z", false, false},
		{"4.22.3", "", "2026-08-01T00:00:00Z", true, false},
		{"4.22.0", "", "2026-05-27T00:00:00Z", true, true},
		{"4.22", "", "", true, true},
		{"4.21", "", "", false, false},
	} {
		builds := For(c.version).Tunings(c.commit, c.created)
		var isInDoubt bool
		for _, build := range builds {
			isInDoubt = isInDoubt || build.SetsStalldBackend() != builds[0].SetsStalldBackend()
		}
		if builds[0].SetsStalldBackend() != c.likeliest || isInDoubt != c.isInDoubt {
			t.Errorf("%+v: got %+v", c, builds)
		}
	}
}

func TestTuningAssetsArePlaced(t *testing.T) {
	of := func(hash string) string {
		c, _ := findTuningCommit(hash)
		return c.templates
	}
	const newest420, newest421, early421 = "e09eb8eaa", "655a7daa4", "2026-01-01T00:00:00Z"
	for _, c := range []struct {
		version, commit, created, assetsOf string
		want                               bool
	}{
		{"4.20.30", newest420, "", newest420, true},
		{"4.20.30", newest420, "", newest421, false},
		{"4.21", "", "2026-08-20T00:00:00Z", newest421, true},
		{"4.21.0", "", early421, newest421, false},
		{"4.20", "", "", newest421, false},
	} {
		if For(c.version).OwnsTuningAssets(of(c.assetsOf), c.commit, c.created) != c.want {
			t.Errorf("%+v: got the opposite", c)
		}
	}
	if got := TuningAssetsOwners(of(newest421)); !slices.Equal(got, []string{"4.21", "4.22"}) {
		t.Errorf("the assets of 4.21 belong to %v", got)
	}
}
