package release_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestForPicksTheNearestRelease(t *testing.T) {
	for version, want := range map[string]string{
		"4.18.3": "4.18", "4.20.0-0.nightly-2025-01-01": "4.20", "v4.22.1": "4.22", "4.21.0-okd-scos.3": "4.21",
		"4.4.0": "~4.18", "4.19.9": "~4.20", "4.23.0": "~4.22", "5.0.0": "~4.22", "": "~4.20", "latest": "~4.20",
	} {
		rules := release.For(version)
		if name, nearest := strings.CutPrefix(want, "~"); rules.Name() != name || rules.Promised() == nearest {
			t.Errorf("%q has the rules of %s, promised: %t", version, rules.Name(), rules.Promised())
		}
	}
}

// TestRulesAreAsDocumented makes the table in the docs the test of every predicate.
func TestRulesAreAsDocumented(t *testing.T) {
	page := fixture.Text("docs", "releases.md")
	for _, m := range release.Promised() {
		if row := fmt.Sprintf("| %s | `%s` |", m.Name(), m.Commit); !strings.Contains(page, row) {
			t.Errorf("docs/releases.md has no row %s", row)
		}
	}
	kind := reflect.TypeFor[release.Rules]()
	for i := range kind.NumMethod() {
		method := kind.Method(i)
		if method.Type.Out(0).Kind() != reflect.Bool || method.Name == "Promised" {
			continue
		}
		row := "| `" + method.Name + "` |"
		for _, name := range release.Names() {
			holds := method.Func.Call([]reflect.Value{reflect.ValueOf(release.For(name + ".0"))})[0].Bool()
			row += map[bool]string{true: " yes |", false: " no |"}[holds]
		}
		if !strings.Contains(page, row) {
			t.Errorf("docs/releases.md has no row %s", row)
		}
	}
}

func TestOKDHasNoStreams(t *testing.T) {
	if release.For("4.22.0-okd-scos.1").HasOSStreams() {
		t.Error("OKD has OS streams")
	}
}
