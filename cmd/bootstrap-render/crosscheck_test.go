package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// programs returns a folder in which this program stands in for upstream's two.
// Each runs a line of shell first, in its working folder; only the controller's is given.
func programs(t *testing.T, first string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are shell scripts")
	}
	dir := t.TempDir()
	self, err := os.Executable()
	if err == nil {
		err = os.Symlink(self, filepath.Join(dir, "bootstrap-render"))
	}
	for name, line := range map[string]string{"machine-config-operator": "", "machine-config-controller": first} {
		if err == nil {
			text := "#!/bin/sh\n" + line + "\nexec " + dir + "/bootstrap-render \"$@\"\n"
			err = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// laterBuild returns the arguments of a strict render whose payload's commit and date lie past the history.
func laterBuild(t *testing.T, assets fixture.Files, dest string, more ...string) []string {
	t.Helper()
	payload := fixture.Load(fixture.PayloadDir("4.20"))
	later := strings.NewReplacer("afed09939d", "0123456789", "2026-08-18T", "2031-01-01T")
	payload = fixture.With(payload, "image-references", later.Replace(string(payload["image-references"].Data)))
	more = append(more, "--dest-dir", dest, "--release-manifests", fixture.Save(payload, t.TempDir()))
	return installArgs(t, "render", assets, more...)
}

func TestCrossCheckConfirmsALaterBuild(t *testing.T) {
	assets, dest := fixture.Assets("proxy-and-trust"), t.TempDir()
	call(laterBuild(t, assets, dest, "--strict")...).want(t, exitDiffers, "[unread-build]", "--cross-check")

	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("A_TOKEN", "not for the programs")
	dir := programs(t, "{ pwd; ls -ld .; env; } > "+trace)
	got := call(laterBuild(t, assets, dest, "--strict", "--cross-check", dir, "--addons",
		fixture.Path("examples", "addons.yaml"))...)
	got.want(t, exitDone, "the names are confirmed by the release's own", "rendered-worker-")

	seen, _ := os.ReadFile(trace)
	folder, rest, _ := strings.Cut(string(seen), "\n")
	if _, err := os.Stat(folder); folder == "" || err == nil {
		t.Errorf("the folder %q is left behind", folder)
	}
	if !strings.HasPrefix(rest, "drwx------") || strings.Contains(rest, "A_TOKEN") {
		t.Errorf("the folder is not private, or the environment not clean:\n%s", rest)
	}
}

func TestCrossCheckShowsWhatAChangedProgramWrites(t *testing.T) {
	extra := fixture.MachineConfig("98-new", "worker", fixture.OneFile("/etc/new.conf", "data:,new%20setting"))
	dir := programs(t, "cat > manifests/new.yaml <<'END'\n"+extra+"END")
	dest := filepath.Join(t.TempDir(), "out")
	args := laterBuild(t, fixture.Assets("plain"), dest, "--cross-check", dir)
	got := call(args...).want(t, exitDiffers, "not confirmed", "/etc/new.conf", "-new setting", "[unread-build]")
	if _, err := os.Stat(dest); err == nil || strings.Contains(got.stdout, "rendered-master") {
		t.Errorf("the output was written, or a pool that agrees is shown:\n%s", got.stdout)
	}
	var report disagreementReport
	err := json.Unmarshal([]byte(call(append(args, "-o", "json")...).want(t, exitDiffers).stdout), &report)
	if err != nil || report.CrossCheck.Agrees || report.CrossCheck.Diff.Pools[0].Name != "worker" {
		t.Errorf("got %+v, %v", report.CrossCheck, err)
	}
}

func TestCrossCheckSaysWhyThereIsNoAnswer(t *testing.T) {
	const fatal = "echo 'F0101 10:00:00.1 1 bootstrap.go:47] bad source data:,hunter2' >&2; " +
		"echo goroutine >&2; exit 255"
	for line, c := range map[string]struct {
		status int
		says   string
	}{
		fatal:    {exitDiffers, "machine-config-controller failed on this input: bad source <hidden>"},
		"exit 0": {exitDiffers, "it wrote no pools"},
		"echo \"version 'GLIBC_2.34' not found\" >&2; exit 1": {exitBadInput, "cannot run on this system"},
		"kill -ILL $$": {exitBadInput, "illegal instruction"},
	} {
		args := laterBuild(t, fixture.Assets("plain"), t.TempDir(), "--cross-check", programs(t, line))
		call(args...).want(t, c.status, c.says)
	}
	dir := t.TempDir()
	args := laterBuild(t, fixture.Assets("plain"), t.TempDir(), "--cross-check", dir)
	call(args...).want(t, exitBadInput, "there is no program")
	if err := os.WriteFile(filepath.Join(dir, "machine-config-operator"), []byte("\x00other"), 0o700); err != nil {
		t.Fatal(err)
	}
	call(args...).want(t, exitBadInput, "it is no program for "+runtime.GOOS)
	call(append(args, "--cross-check", "release")...).want(t, exitBadInput, "needs --release")
}

func TestCrossCheckGivesTheProgramsWhatNodeTuningMakes(t *testing.T) {
	const profile = `{apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: fast},
  spec: {cpu: {reserved: 0-1, isolated: 2-3}, nodeSelector: {node-role.kubernetes.io/worker: ""}}}`
	assets := fixture.With(fixture.Assets("plain"), "openshift/profile.yaml", profile)
	knowsNoProfiles := programs(t, "rm manifests/profile.yaml")
	call(laterBuild(t, assets, t.TempDir(), "--cross-check", knowsNoProfiles)...).
		want(t, exitDone, "our rendering of the Node Tuning Operator's", "[confirmed]")
}

func TestCrossCheckRunsTheNodeTuningOperator(t *testing.T) {
	tuning := func(parts ...string) string { return fixture.Path(append([]string{"testdata", "tuning"}, parts...)...) }
	dir := programs(t, "rm manifests/profile.yaml")
	operatorRuns := func(line string) {
		script := "#!/bin/sh\nout=${3#*=}\nmkdir $out\ntest -f ${2#*=}/profile.yaml && " + line + "\n"
		if err := os.WriteFile(filepath.Join(dir, "cluster-node-tuning-operator"), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	check := func(profile string) []string {
		assets := fixture.With(fixture.Assets("plain"), "openshift/profile.yaml", profile)
		return laterBuild(t, assets, t.TempDir(), "--strict", "--tuning-assets", tuning("assets"), "--cross-check", dir)
	}
	profile := fixture.Text("testdata", "tuning", "cases", "profile-plain", "openshift", "profile-plain.yaml")
	call(check(profile)...).want(t, exitDiffers, "Node Tuning Operator may be newer", "leave the names in doubt")

	recorded := tuning("recorded", "profile-plain.yaml")
	operatorRuns("cp " + recorded + " $out")
	call(check(profile)...).want(t, exitDone, "the names are confirmed", "confirmed by cluster-node-tuning-operator")

	operatorRuns("sed s/set-cpus-offline/park-cpus/ " + recorded + " > $out/changed.yaml")
	call(check(profile)...).want(t, exitDiffers, "not confirmed", "/usr/local/bin/park-cpus.sh")

	operatorRuns("echo no such pool >&2; exit 1")
	call(check(profile)...).want(t, exitDiffers, "cluster-node-tuning-operator failed on this input: no such pool")

	// The operator's render command skips this version, so it could only disagree.
	call(check(strings.Replace(profile, "/v2", "/v1", 1))...).want(t, exitDiffers, "our rendering", "[unread-build]")
}

func TestCrossCheckDoesNotVouchForTheTemplates(t *testing.T) {
	args := laterBuild(t, fixture.Assets("plain"), t.TempDir(), "--cross-check", programs(t, ""))
	call(append(args, "--templates", fixture.ProbeTemplates())...).want(t, exitDone, "only if those are the release's")
	call(append(args, "--templates", "embedded")...).want(t, exitDone, "cluster still computes other names")
}

func TestCrossCheckTakesNoProofFromAnotherBuild(t *testing.T) {
	dir := programs(t, `set -- "$@" --controller-version=afed09939`)
	args := laterBuild(t, fixture.Assets("plain"), t.TempDir(), "--strict", "--cross-check", dir)
	call(args...).want(t, exitDiffers, "[wrong-programs]", "did not confirm the names", "[unread-build]")
}

func TestCrossCheckExcusesOnlyWhatTheBootstrapIsKnownToMisread(t *testing.T) {
	item := fixture.Parse([]byte(fixture.MachineConfig("50-listed", "worker", "kernelArguments: [nosmt]")))[0]
	list := fixture.Object{"apiVersion": "v1", "kind": "List", "items": []fixture.Object{item}}
	assets := fixture.With(fixture.Assets("plain"), "openshift/list.yaml", list.YAML())

	dropsLists := programs(t, "if grep -q List manifests/list.yaml; then rm manifests/list.yaml; fi")
	call(laterBuild(t, assets, t.TempDir(), "--cross-check", dropsLists)...).
		want(t, exitDone, "list.yaml", "drops the items of this List", "[bootstrap-disagrees]", "[confirmed]")

	dropsAnyway := programs(t, "rm manifests/list.yaml")
	call(laterBuild(t, assets, t.TempDir(), "--cross-check", dropsAnyway)...).want(t, exitDiffers, "nosmt")
}

func TestCrossCheckExcusesOnlyWhatTheBootstrapAddsToACustomPool(t *testing.T) {
	adding := func(arguments string) []string {
		extra := fixture.MachineConfig("97-own", "infra", "kernelArguments: ["+arguments+"]")
		dir := programs(t, "cat > manifests/own.yaml <<'END'\n"+extra+"END")
		return laterBuild(t, fixture.Assets("pool-custom"), t.TempDir(), "--cross-check", dir)
	}
	const cgroups = `systemd.unified_cgroup_hierarchy=1, 'cgroup_no_v1="all"', psi=0`
	call(adding(cgroups)...).want(t, exitDone, "MachineConfigPool infra", "[bootstrap-disagrees]", "[confirmed]")
	call(adding(cgroups+", nosmt")...).want(t, exitDiffers, "nosmt")
}

func TestCrossCheckTakesTheProgramsFromTheRelease(t *testing.T) {
	scripts := fixture.Load(programs(t, ""))
	delete(scripts, "bootstrap-render")
	store := oci.NewStore()
	operator := store.Image(oci.Labelled(nil), oci.TemplatesLayer(), oci.Gzip(oci.Tree("usr/bin/", scripts)...))
	host := store.ServePlain(t).Host
	digest := store.Release(oci.Payload("4.20", host, map[string]string{"machine-config-operator": operator}), "amd64")
	authFile := filepath.Join(fixture.Save(fixture.With(nil, "auth.json", `{"auths":{}}`), t.TempDir()), "auth.json")
	call("render", "--release", host+"/ocp/release@"+digest, "--tls-verify=false", "--authfile", authFile,
		"--cache-dir", t.TempDir(), "--assets", fixture.Save(fixture.Assets("plain"), t.TempDir()),
		"--dest-dir", t.TempDir(), "--cross-check", "release").want(t, exitDone, "confirmed by the release's own")
}
