package main

import (
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// serverPod returns the static pod that the step has left for bootkube.sh.
func (n bootstrapNode) serverPod(t *testing.T) *doc.Node {
	t.Helper()
	pod, err := doc.ParseOne(fixture.Load(n.assets())["first/bootstrap/machineconfigoperator-bootstrap-pod.yaml"].Data)
	if err != nil {
		t.Fatal(err)
	}
	return pod
}

func TestAnInjectedNodeRunsOurServerOnFilesThatItsPodMounts(t *testing.T) {
	node := bootInjected(t, "4.20", fixture.Assets("plain"))
	node.run(t, "bootstrap-render will serve them")
	pod := node.serverPod(t)
	server := pod.Each("spec", "containers")[0]
	if server.Str("name") != "machine-config-server" || server.Str("image") != "example.com/operator" {
		t.Errorf("the container is %s", server.JSON())
	}
	var mounted []string
	for i, mount := range server.Each("volumeMounts") {
		volume := pod.Each("spec", "volumes")[i]
		if volume.Str("name") == mount.Str("name") && volume.Str("hostPath", "path") == mount.Str("mountPath") {
			mounted = append(mounted, mount.Str("mountPath"))
		}
	}
	var args []string
	for _, arg := range server.Each("args") {
		args = append(args, arg.Str())
	}
	for _, word := range append([]string{server.Each("command")[0].Str()}, args[1:]...) {
		path := word[strings.Index(word, "=")+1:]
		if !slices.Contains(mounted, path) && !slices.Contains(mounted, filepath.Dir(path)) {
			t.Errorf("the pod does not mount %s, only %v", path, mounted)
		}
	}
	// bootkube.sh copies the keys later, so the server stops before it listens.
	call(args...).want(t, exitBadInput, filepath.Join(node.root, "etc/ssl/mcs/tls.crt"))
}

func TestUpstreamsServerStaysUnderFIPSAndWhereOursCannotRunInThePod(t *testing.T) {
	fips := fixture.MachineConfig("99-master-fips", "master", "fips: true")
	withFIPS := bootInjected(t, "4.20", fixture.With(fixture.Assets("plain"), "manifests/fips.yaml", fips))
	olderLibrary := bootInjected(t, "4.20", fixture.Assets("plain"))
	olderLibrary.inImage = "return 127"
	for reason, node := range map[string]bootstrapNode{"FIPS cluster": withFIPS, "cannot run": olderLibrary} {
		node.run(t, reason, "went on")
		if command := node.serverPod(t).Each("spec", "containers")[0].Each("command"); command[0].Str() !=
			"/usr/bin/machine-config-server" {
			t.Errorf("%s: the pod runs %s", reason, command[0].Str())
		}
	}
}

func TestWhatNoEditOnTheNodeMendsIsLeftToUpstream(t *testing.T) {
	node := bootInjected(t, "4.20", fixture.Assets("plain"))
	for program, reason := range map[string]string{
		"return 126": "status 126",
		"return 127": "status 127",
		`echo "fatal error: out of memory" >&2; return 2`:                   "status 2",
		`echo "panic: runtime error: index" >&2; return 2`:                  "status 2",
		`echo "$PWD/tls/root-ca.crt:1: error: text [syntax]" >&2; return 2`: "status 2",
		"return 0": "rendered nothing",
		`echo "a.yaml:1: error: text [unsupported]" >&2; return 2`: "cannot be sure",
	} {
		node.program = program
		node.run(t, "leaving this step", reason, "upstream ran", "went on")
	}
}

func TestARenderWithStandInsIsNotServed(t *testing.T) {
	profile := fixture.Text("examples", "performance-profile.yaml")
	node := bootInjected(t, "4.20", fixture.With(fixture.Assets("plain"), "manifests/profile.yaml", profile))
	node.run(t, "[name-unknown]", "leaving this step", "upstream ran")
}

func TestInjectSaysWhatIsLeftToDo(t *testing.T) {
	program := fixture.Program(elf.EM_X86_64, elf.ELFOSABI_NONE)
	stock := savedAs(t, "bootstrap.ign",
		fixture.NodeConfig(fixture.With(nil, "usr/local/bin/bootkube.sh", likeBootkube)))
	ours, other := savedAs(t, "br", program), savedAs(t, "other", program[:len(program)-1])
	dest := filepath.Join(t.TempDir(), "out.ign")
	call("inject", stock, "--binary", ours, "--dest", "-").want(t, exitBadInput, "give --dest a file")
	call("inject", stock, "--binary", other, "--dest", dest).want(t, exitDone, "Read the warnings above")
	call("inject", stock, "--binary", ours, "--dest", dest, "--binary-url", "https://files.example.com/br").
		want(t, exitDone, "put "+ours+" at the --binary-url")
}

func TestAnAddonThatTheNodeRefusesStopsTheScript(t *testing.T) {
	addons := savedAs(t, "addons.yaml",
		"{apiVersion: bootstrap-render/v1, kind: Addons, prepull: [{pools: [worker], images: [pod]}]}")
	node := bootInjected(t, "4.20", fixture.Assets("plain"), "--addons", addons)
	if err := os.WriteFile(node.root+"/etc/bootstrap-render/addons.yaml", []byte("kind: ["), 0o600); err != nil {
		t.Fatal(err)
	}
	node.run(t, "addons.yaml:1", "nothing was rendered", "exit 2")
}
