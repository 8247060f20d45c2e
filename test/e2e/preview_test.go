//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func timeServer(name string) string {
	return "# The clock.\n" +
		fixture.MachineConfig("50-time", "worker", fixture.OneFile("/etc/chrony.conf", "data:,"+name))
}

// fleet is a git repository in which east and west share a base, and north has none of it.
func fleet(t *testing.T) (dir string, write func(namesAndTexts ...string)) {
	t.Helper()
	dir = t.TempDir()
	write = func(namesAndTexts ...string) {
		for name, file := range fixture.With(nil, namesAndTexts...) {
			must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
			must(t, os.WriteFile(filepath.Join(dir, name), file.Data, 0o600))
		}
	}
	write(".gitattributes", "base export-ignore\n",
		"base/time.yaml", timeServer("old"), "base/kustomization.yaml", "resources: [time.yaml]",
		"clusters/east/kustomization.yaml", "resources: [../../base]",
		"clusters/west/kustomization.yaml", "resources: [../../base]",
		"clusters/north/a.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: a}}",
		"clusters/north/kustomization.yaml", "resources: [a.yaml]")
	commitAll(t, dir)
	return dir, write
}

func previewIn(t *testing.T, dir, flags string, status int, words ...string) string {
	t.Helper()
	args := append([]string{program, "preview", "--base=HEAD"}, strings.Fields(flags)...)
	return want(t, command(dir, nil, args...), status, words...)
}

func TestAKustomizationIsBuilt(t *testing.T) {
	dir, write := fleet(t)
	write("clusters/east/unlisted.yaml", fixture.MachineConfig("50-a", "worker", "{fips: true}"))
	previewIn(t, dir, "--to=clusters/east", 0, "Sound: no node changes")
	write("base/time.yaml", timeServer("new"))
	previewIn(t, dir, "--to=clusters/east", 1, "Sound: costs a reboot in worker", "-old", "+new")
	want(t, command(dir, nil, "git", "diff", "--cached", "--exit-code"), 0)

	write("base/time.yaml", strings.Replace(timeServer("new"), "/etc", "etc", 1),
		"clusters/east/kustomization.yaml", "{namePrefix: east-, resources: [../../base]}")
	previewIn(t, dir, "--to=clusters/east --allow-changes", 1, "Not sound", "\nbase/time.yaml:", "east-50-time")
}

func TestAKustomizationThatIsNotBuiltIsNeverSound(t *testing.T) {
	dir, write := fleet(t)
	write("clusters/east/kustomization.yaml", "resources: [absent.yaml]",
		"clusters/west/kustomization.yaml", "generators: [g.yaml]",
		"clusters/west/g.yaml",
		"{apiVersion: policy.open-cluster-management.io/v1, kind: PolicyGenerator, metadata: {name: g}}")
	previewIn(t, dir, "--to=clusters/east --allow-changes", 1, "Not sound", "absent.yaml", "[build-failed]")
	previewIn(t, dir, "--to=clusters/west", 1, "Unknown", "--enable-alpha-plugins")
	write("clusters/west/kustomization.yaml", "helmCharts: [{name: a}]")
	previewIn(t, dir, "--to=clusters/west", 1, "Unknown", "--enable-helm")
	commitAll(t, dir)
	write("clusters/east/kustomization.yaml", "resources: [../../base]")
	previewIn(t, dir, "--to=clusters/east", 1, "Unknown", "HEAD:clusters/east/kustomization.yaml", "before the change")
}

func TestAPluginMattersOnlyIfTheChangeBearsOnIt(t *testing.T) {
	dir, write := fleet(t)
	write("clusters/east/kustomization.yaml", "{resources: [../../base], generators: [g.yaml]}", "sealed.yaml", "old",
		"clusters/east/g.yaml",
		"{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: g}, files: [../../sealed.yaml]}")
	commitAll(t, dir)
	write("base/time.yaml", timeServer("new"))
	previewIn(t, dir, "--to=clusters/east", 1, "Sound: costs a reboot in worker\n")
	write("sealed.yaml", "new")
	previewIn(t, dir, "--to=clusters/east", 1, "Unknown: cannot tell the effect on nodes of sealed.yaml", "a reboot")
}

func TestAPolicyGeneratorReadsOnlyWhatItNames(t *testing.T) {
	dir, write := fleet(t)
	write("clusters/east/kustomization.yaml", "{resources: [../north], generators: [g.yaml]}",
		"clusters/east/g.yaml", "{apiVersion: policy.open-cluster-management.io/v1, kind: PolicyGenerator, "+
			"metadata: {name: g}, policies: [{manifests: [{path: crs}]}]}",
		"clusters/east/crs/time.yaml", timeServer("old"), "clusters/east/crs/raw.yaml", "object-templates-raw: a")
	commitAll(t, dir)
	write("clusters/east/compare/time.yaml", timeServer("new"),
		"clusters/east/crs/raw.yaml", "---\nobject-templates-raw: a",
		"clusters/east/crs/time.yaml", "# A comment.\n"+timeServer("old"))
	previewIn(t, dir, "--to=clusters/east", 0, "Sound: no node changes\n")
	write("clusters/east/crs/time.yaml", timeServer("new"))
	previewIn(t, dir, "--to=clusters/east", 1, "Unknown: cannot tell the effect on nodes of time.yaml\n")

	write("clusters/east/g.yaml", "{apiVersion: ran.openshift.io/v1, kind: PolicyGenTemplate, metadata: {name: g}}")
	commitAll(t, dir)
	write("clusters/east/source-crs/time.yaml", timeServer("new"))
	previewIn(t, dir, "--to=clusters/east", 1, "Unknown: ", "source-crs/time.yaml")
}

func TestEachClusterOfAFleetHasALine(t *testing.T) {
	dir, write := fleet(t)
	write("base/time.yaml", timeServer("new"), "clusters/south/kustomization.yaml", "resources: [absent.yaml]")
	must(t, os.RemoveAll(filepath.Join(dir, "clusters", "north")))
	said := previewIn(t, dir, "--to=. --each=clusters/*", 1,
		"Not sound: fails in 1 of 4 clusters; costs a reboot in 2 of 4 clusters\n",
		"clusters/north  Sound: no node changes\n", "clusters/west   Sound: costs a reboot in worker\n",
		"== clusters/east, clusters/west\n")
	if strings.Count(said, "+new") != 1 {
		t.Errorf("the shared change is not shown once:\n%s", said)
	}
}

func TestAnExcludedFolderStillCountsInTheClustersThatBuildOnIt(t *testing.T) {
	dir, write := fleet(t)
	write("clusters/common/time.yaml", timeServer("old"), "clusters/common/patch.yaml", timeServer("old"),
		"clusters/common/kustomization.yaml", "{resources: [time.yaml], patches: [{path: patch.yaml}]}",
		"clusters/east/kustomization.yaml", "resources: [../common]",
		"clusters/south/nodes/kustomization.yaml", "resources: [../../common]")
	commitAll(t, dir)
	write("clusters/common/patch.yaml", timeServer("new"))
	said := previewIn(t, dir, "--to=clusters --each=* --exclude=common", 1,
		"east   Sound: costs a reboot in worker\n", "south  Unknown: ")
	if strings.Contains(said, "\ncommon") {
		t.Errorf("the excluded folder is previewed:\n%s", said)
	}
	previewIn(t, dir, "--to=clusters/east --exclude=common", 1, "Sound: costs a reboot in worker\n")
	previewIn(t, dir, "--to=clusters --each=* --exclude=*", 2, "every folder")
}

func TestBaseTakesASubmoduleAsItWas(t *testing.T) {
	inner, write := fleet(t)
	dir := fixture.Save(fixture.With(nil, "kustomization.yaml", "resources: [shared/base]"), t.TempDir())
	commitAll(t, dir)
	want(t, command(dir, nil, "git", "-c", "protocol.file.allow=always", "submodule", "add", inner, "shared"), 0)
	commitAll(t, dir)
	write("base/time.yaml", timeServer("new"))
	commitAll(t, inner)
	want(t, command(filepath.Join(dir, "shared"), nil, "git", "pull"), 0)
	previewIn(t, dir, "--to=.", 1, "Sound: costs a reboot in worker", "-old", "+new")
	previewIn(t, dir, "--to=. --base=absent", 2, `no revision "absent"`)
	previewIn(t, dir, "--to=absent", 2, "absent")
}
