package tuning_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func ownAssets() fixture.Files { return fixture.Load(fixture.Path("testdata", "tuning", "assets")) }

func fingerprintOf(files fixture.Files) string { return must(tuning.LoadAssets(files)).Fingerprint() }

// posingAs returns our assets with one more file, whose four bytes give them that fingerprint.
func posingAs(t *testing.T, fingerprint string) *templates.TuningAssets {
	t.Helper()
	const name = "scripts/padding"
	var wanted, own uint32
	must(fmt.Sscanf(fingerprint+fingerprintOf(ownAssets()), "#%x#%x", &wanted, &own))
	// Running the checksum backwards over 32 bits gives the state from which it ends in the missing amount.
	state := ^(wanted - own)
	for range 32 {
		state = state<<1 ^ (state>>31)*(crc32.IEEE<<1&0xffffffff|1)
	}
	padding := binary.LittleEndian.AppendUint32(nil, state^^crc32.ChecksumIEEE([]byte(name)))
	files := fixture.With(ownAssets(), "performanceprofile/"+name, string(padding))
	if got := fingerprintOf(files); got != fingerprint {
		t.Fatalf("the fingerprint is %s, want %s", got, fingerprint)
	}
	return must(templates.LoadTuningAssets(files))
}

func TestAssetsOfAnotherBuildAreReported(t *testing.T) {
	const of420, of421, unknown = "#735785b8", "#8fd8a381", "#00000001"
	for _, c := range []struct{ install, fingerprint, commit, want string }{
		{"profile-plain", of420, "e09eb8eaa", ""},
		{"profile-plain", of421, "e09eb8eaa", "from builds of 4.21 and 4.22, and this build of 4.20 has others"},
		{"partitioned", of421, "e09eb8eaa", "[wrong-templates]"},
		{"profile-plain", unknown, "e09eb8eaa", "[unknown-templates]"},
		{"profile-plain", of421, "0123456789", "[unread-build]"},
		{"no tuning", of421, "e09eb8eaa", ""},
	} {
		in := install("4.20", fixture.Assets("plain"))
		if c.install != "no tuning" {
			in = install("4.20", caseFiles(c.install))
		}
		in.Payload.TuningVersion, in.Payload.Created = c.commit, "2031-01-01T00:00:00Z"
		var said []string
		for _, f := range mustRender(t, in, render.Options{TuningAssets: posingAs(t, c.fingerprint)}).Findings {
			if strings.Contains(f.Message, "Node Tuning Operator") {
				said = append(said, f.String())
			}
		}
		isRight := len(said) == 1 && strings.Contains(said[0], c.want)
		if c.want == "" {
			isRight = len(said) == 0
		}
		if !isRight {
			t.Errorf("%+v: got %q", c, said)
		}
	}
}

func TestAssetsAsPeopleSaveThemAreTheSame(t *testing.T) {
	saved := fixture.Files{}
	for name, file := range ownAssets() {
		saved = fixture.With(saved, name, strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
	}
	saved = fixture.With(saved, "performanceprofile/configs/.DS_Store", "x")
	saved = fixture.With(saved, "performanceprofile/configs/ovs.slice~", "x")
	if got, want := fingerprintOf(saved), fingerprintOf(ownAssets()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBrokenAssetsAreRefused(t *testing.T) {
	_, err := templates.LoadTuningAssets(fstest.MapFS{"configs/a": {}})
	if err == nil || strings.Count(err.Error(), "error") != 1 {
		t.Errorf("want one error for a folder without performanceprofile/, got %v", err)
	}
	const name = "performanceprofile/configs/99-runtimes.conf"
	whole := ownAssets()
	lacking := maps.Clone(whole)
	delete(lacking, name)
	for _, assets := range []fixture.Files{lacking, fixture.With(whole, name, "{{ .NewValue }}")} {
		opts := render.Options{TuningAssets: must(templates.LoadTuningAssets(assets))}
		wantFinding(t, refusalOf(install("4.20", caseFiles("profile-plain")), opts), name, "error")
	}
}
