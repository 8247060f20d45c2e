package manifests_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const butaneConfig = `variant: openshift
version: 4.16.0
metadata:
  name: a
  labels:
    machineconfiguration.openshift.io/role: worker
storage:
  files:
  - path: /etc/motd
    mode: 0644
    contents:
      inline: hello
openshift:
  kernel_arguments:
  - quiet
`

// butaneOutput has the content in base64, where Butane itself would write it plain.
const butaneOutput = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: a, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage: {files: [{path: /etc/motd, mode: 420, contents: {source: "data:;base64,aGVsbG8="}}]}
  kernelArguments: [quiet]
`

func butaneWith(old, now string) string { return strings.Replace(butaneConfig, old, now, 1) }

func TestAButaneFileIsAMachineConfigAtItsOwnLines(t *testing.T) {
	windows := "\uFEFF" + strings.ReplaceAll(butaneConfig, "\n", "\r\n")
	assets, _ := manifests.ReadAssets(fixture.With(fixture.Assets("plain"), "openshift/0.bu", butaneConfig))
	wantRead(t, assets.Objects, "99-master-ssh 99-worker-ssh a", "assumed")
	fromPipe := inStream(strings.NewReader(butaneConfig))
	for _, o := range append(inEachForm(fixture.With(nil, "a.bu", windows)), fromPipe, assets.Objects) {
		mc := o.MachineConfigs[0]
		want := `{"ignition":{"version":"3.4.0"},"storage":{"files":[` +
			`{"contents":{"compression":"","source":"data:,hello"},"mode":420,"path":"/etc/motd"}]}}`
		if string(mc.Spec.Config) != want {
			t.Errorf("the config is %s", mc.Spec.Config)
		}
		for field, line := range map[string]int{
			"metadata.name": 4, "spec.kernelArguments[0]": 15, "spec.config.ignition.version": 2,
			"spec.config.storage.files[0].mode": 10, "spec.config.storage.files[0].contents.source": 12,
		} {
			if got := mc.At(field).Line; got != line {
				t.Errorf("%s is on line %d, want %d", field, got, line)
			}
		}
	}
}

func TestButanesComplaints(t *testing.T) {
	for text, want := range map[string]string{
		butaneWith("/etc/motd", "etc/motd"):     "a.bu:9: error: storage.files[0].path: path not absolute",
		butaneWith("mode:", "mod:"):             "a.bu:10: warning: storage.files[0]: unused key mod",
		butaneWith("0644", "secret"):            "10: error: storage.files[0].mode: cannot unmarshal !!str into int",
		butaneWith("4.16.0", "4.16"):            "a.bu:2: error: version: Butane has no such version",
		butaneWith("inline: hello", "local: a"): "with --files-dir",
		butaneWith("openshift", "fcos"):         "a.bu:1: note",
		butaneWith("openshift", "openshfit"):    "a.bu:1: error",
		butaneConfig + "---\n" + butaneConfig:   "a.bu:17: error",
	} {
		if got := inFolder(fixture.With(nil, "a.bu", text)).Findings.Error(); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestButaneTakesLocalFilesFromTheFilesDir(t *testing.T) {
	filesDir := fixture.Save(fixture.With(nil, "motd", "local"), t.TempDir())
	assets := fixture.With(fixture.Assets("plain"), "openshift/0.bu", butaneWith("inline: hello", "local: motd"))
	in, err := manifests.ReadAssets(manifests.WithFilesDir(assets, filesDir))
	if err != nil || !strings.Contains(string(in.MachineConfigs[0].Spec.Config), "data:,local") {
		t.Errorf("%s, %v", in.MachineConfigs[0].Spec.Config, err)
	}
}

func TestAButaneFileBesideItsOutputCountsOnce(t *testing.T) {
	for source, codes := range map[string]string{
		butaneConfig:                            "",
		butaneWith("hello", "goodbye"):          "stale-output",
		butaneWith("name: a", "name: b"):        "stale-output",
		butaneWith("inline: hello", "local: a"): "butane-warning",
	} {
		files := fixture.With(nil, "a.bu", source, "a.yaml", butaneOutput)
		var oneByOne manifests.Collection
		oneByOne.Add(manifests.Location{FS: files, Name: "a.bu"})
		oneByOne.Add(manifests.Location{FS: files, Name: "a.yaml"})
		for _, o := range append(inEachForm(files), objectsOf(&oneByOne)) {
			wantRead(t, o, "a", codes)
		}
	}
}

func FuzzCollection(f *testing.F) {
	seeds := []string{butaneConfig, butaneOutput, policy("musthave", config("a")), nodePoolConfigMap(config("a"))}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range inStream(strings.NewReader(text)).Findings {
			if found.File != "in" || found.Message == "" {
				t.Errorf("incomplete finding %+v", found)
			}
		}
	})
}

func TestALocalFileStaysInItsFolderAndUnderTheLimit(t *testing.T) {
	top := fixture.Save(fixture.With(nil, "outside", "secret", "files/good", "text", "files/big", "", "files/tree/a",
		"a"), t.TempDir())
	dir := filepath.Join(top, "files")
	link(t, dir, "out", "../outside", "yes", "../outside", "in", "good")
	err := errors.Join(os.Truncate(filepath.Join(dir, "big"), 65<<20),
		exec.Command("mkfifo", filepath.Join(dir, "pipe")).Run())
	if err != nil {
		t.Fatal(err)
	}
	const head = "variant: openshift\nversion: 4.20.0\nmetadata: {name: a, labels: {" + manifests.RoleLabel +
		": worker}}\n"
	for text, want := range map[string]string{
		"storage: {files: [{path: /a, contents: {local: in}}]}":             "",
		"storage: {trees: [{local: tree}]}":                                 "",
		"storage: {files: [{path: /a, contents: {local: out}}]}":            "escapes",
		"storage: {files: [{path: /a, contents: {local: yes}}]}":            "quotes",
		"storage: {files: [{path: /a, contents: {local: ../outside}}]}":     "outside the folder",
		"storage: {trees: [{local: .}]}":                                    "64 MiB",
		"systemd: {units: [{name: a.service, contents_local: pipe}]}":       "a pipe",
		"passwd: {users: [{name: core, ssh_authorized_keys_local: [out]}]}": "escapes",
	} {
		c := manifests.Collection{FilesDir: dir}
		c.AddStream("a.bu", strings.NewReader(head+text))
		o := objectsOf(&c)
		if (want == "") != (len(o.MachineConfigs) == 1) || !strings.Contains(o.Findings.Error(), want) {
			t.Errorf("%s: %d MachineConfigs, %v", text, len(o.MachineConfigs), o.Findings)
		}
	}
}
