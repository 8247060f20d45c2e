package templates

import (
	"hash/crc32"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const roleFile = "master/00-master/_base/files/a.yaml"

func loadOne(t *testing.T, name, text string) *Set {
	t.Helper()
	set, err := Load(fstest.MapFS{name: {Data: []byte(text)}, "master/OWNERS": {Data: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// The history holds fingerprints, so their form is fixed. 0xcbf43926 is the check value of CRC-32.
func TestAFingerprintCoversPathsAndText(t *testing.T) {
	if got := checksum("1234", []byte("56789")); got != 0xcbf43926 {
		t.Errorf("got %#x", got)
	}
	set := loadOne(t, roleFile, "a")
	if got := set.overlays["master/00-master/_base"][0].checksum; got != crc32.ChecksumIEEE([]byte(roleFile+"a")) {
		t.Errorf("got %#x", got)
	}
	for _, other := range []*Set{loadOne(t, roleFile, "b"), loadOne(t, roleFile+"2", "a")} {
		if Fingerprint(other) == Fingerprint(set) {
			t.Errorf("two sets have the fingerprint %s", Fingerprint(set))
		}
	}
}

func TestAnotherBuildsTemplatesAreReported(t *testing.T) {
	const atTheCutOf420 = 0xcf80f15c
	for _, c := range []struct {
		checksum     uint32
		commit, want string
	}{
		{atTheCutOf420, "7a56cf004", ""},
		{atTheCutOf420, "afed09939", finding.CodeWrongTemplates},
		{atTheCutOf420, "9027c94cd", finding.CodeWrongTemplates},
		{1, "afed09939", finding.CodeUnknownTemplates},
	} {
		set := &Set{overlays: map[string][]*file{"common/_base": {{checksum: c.checksum}}}}
		var log report.Log
		checkOwner(set, release.Of(release.Build{Commit: c.commit}), &log)
		got := ""
		for _, f := range log.Findings() {
			got += f.Code
		}
		if got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
