package manifests_test

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func collect(dir string) (manifests.Objects, finding.List) {
	var c manifests.Collection
	c.Add(manifests.Locate(dir))
	objects, _ := c.Objects()
	return objects, objects.Findings
}

func link(t *testing.T, dir string, namesAndTargets ...string) {
	t.Helper()
	for pair := range slices.Chunk(namesAndTargets, 2) {
		if err := os.Symlink(pair[1], filepath.Join(dir, pair[0])); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMountedConfigMapIsReadOnce(t *testing.T) {
	config := fixture.MachineConfig("50-a", "worker", "fips: false")
	assets := fixture.Save(fixture.With(fixture.Assets("plain"), "openshift/..2026_01_05/a.yaml", config), t.TempDir())
	mount := filepath.Join(assets, "openshift")
	link(t, mount, "..data", "..2026_01_05", "a.yaml", "..data/a.yaml")
	walked, _ := collect(mount)
	in, _ := manifests.ReadAssets(manifests.Dir(assets))
	for _, o := range []manifests.Objects{walked, in.Objects} {
		if len(o.MachineConfigs) != 3 || len(o.Findings) > 0 {
			t.Errorf("%d MachineConfigs, %v", len(o.MachineConfigs), o.Findings)
		}
	}
}

func TestWhatIsNoFileIsNamed(t *testing.T) {
	dir := t.TempDir()
	link(t, dir, "loop.yaml", "loop.yaml", "device.yaml", os.DevNull, "up", ".", "gone.yaml", "nowhere")
	if err := exec.Command("mkfifo", filepath.Join(dir, "pipe.yaml")).Run(); err != nil {
		t.Fatal(err)
	}
	_, findings := collect(dir)
	got := map[string]string{}
	for _, f := range findings {
		got[filepath.Base(f.File)] = f.Code
	}
	want := map[string]string{
		"loop.yaml": "unreadable", "device.yaml": "unreadable", "pipe.yaml": "unreadable", "gone.yaml": "unreadable",
		"up": "skipped-file",
	}
	if !maps.Equal(got, want) {
		t.Error(findings)
	}
}

// The files are sparse and full of NULs, so any that is parsed gives another finding.
func TestAnInstallsSizeLimitsComeBeforeParsing(t *testing.T) {
	for want, sizes := range map[string][]int64{"64 MiB": {65 << 20}, "512 MiB": slices.Repeat([]int64{60 << 20}, 9)} {
		assets := fixture.Save(fixture.Assets("plain"), t.TempDir())
		for i, size := range sizes {
			name := filepath.Join(assets, "openshift", strconv.Itoa(i)+".yaml")
			if err := errors.Join(os.WriteFile(name, nil, 0o644), os.Truncate(name, size)); err != nil {
				t.Fatal(err)
			}
		}
		in, _ := manifests.ReadAssets(manifests.Dir(assets))
		if !strings.Contains(in.Findings.Error(), want) || len(withCode(in.Findings, finding.CodeSyntax)) > 0 {
			t.Error(in.Findings)
		}
	}
}

func withCode(findings finding.List, code string) finding.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Code != code })
}

func TestAnEmptyAssetIsNoted(t *testing.T) {
	in, err := manifests.ReadAssets(fixture.With(fixture.Assets("plain"), "openshift/50-a.yaml", ""))
	if err != nil || len(in.Findings) != 1 || in.Findings[0].File != "openshift/50-a.yaml" {
		t.Errorf("%v, %v", in.Findings, err)
	}
}

func ExampleRead() {
	payload := manifests.Dir("../../examples/install/release-manifests")
	assets := manifests.Dir("../../examples/install/assets")
	in, err := manifests.Read(payload, assets)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Infrastructure.Status.PlatformStatus.Type, len(in.MachineConfigs))
	// Output: None 2
}
