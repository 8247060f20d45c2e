package main

import (
	"cmp"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// likeBootkube has the shape of the installer's machine-config step.
const likeBootkube = `set -euo pipefail
contained() { podman run --rm "$@"; }
operator=example.com/operator
if [ ! -e configs.done ]; then
	contained --volume "$PWD:/assets:z" "$operator" \
		bootstrap --root-ca=/assets/tls/root-ca.crt --dest-dir /assets/first \
		--release-image="$RELEASE_IMAGE" --payload-version="$VERSION"
	cp first/manifests/* manifests/
	echo "went on with $operator"
fi
`

const likePodman = `podman() {
	case $1 in
	create) echo "${2##*/}" ;;
	cp) case $2 in
		operator:/etc/mcc/templates) cp -R "$TEMPLATES" "$3" ;;
		release*:/release-manifests) cp -R "$PAYLOAD" "$3" ;;
		*) return 125 ;;
		esac ;;
	run) case $* in
		*--entrypoint=bootstrap-render*) in_image "${@: -3}" ;;
		*) echo "upstream ran: $*" && mkdir -p first/manifests && touch first/manifests/theirs.yaml ;;
		esac ;;
	esac
}
`

// bootstrapNode is a folder that stands for the root of a node that has booted from an injected config.
type bootstrapNode struct {
	root, payload, release, image string
	// program, if set, is the body of a shell function that stands in for bootstrap-render.
	program string
	// inImage, if set, does so only in a container.
	inImage string
}

func bootInjected(t *testing.T, release string, assets fixture.Files, flags ...string) bootstrapNode {
	t.Helper()
	stock := fixture.With(fixture.Below("opt/openshift", fixture.AfterEarlierSteps(assets, release)),
		"usr/local/bin/bootkube.sh", likeBootkube)
	dir := fixture.Save(fixture.With(nil, "bootstrap.ign", fixture.NodeConfig(stock),
		"br", fixture.Program(elf.EM_X86_64, elf.ELFOSABI_NONE)), t.TempDir())
	dest := filepath.Join(dir, "bootstrap.ign")
	args := append([]string{"inject", dir, "--dest", dest, "--binary", filepath.Join(dir, "br")}, flags...)
	call(args...).want(t, exitDone, "Wrote")
	call(args...).want(t, exitDone, "Nothing changed")
	if info, err := os.Stat(dest); err != nil || info.Mode() != 0o600 {
		t.Fatal(info, err)
	}

	node := bootstrapNode{
		root: t.TempDir(), payload: fixture.PayloadDir(release), release: release, image: fixture.ReleaseImage,
	}
	config, _ := ignition.ReadRendered(fixture.Load(dir)["bootstrap.ign"].Data)
	nodePaths := regexp.MustCompile(`(?m)(^\t\w+=|\. )(/usr/local|/etc|/var)/`)
	var files fixture.Files
	for _, file := range config.Storage.Files {
		data, _ := ignition.FileData(config, file.Path)
		if strings.HasSuffix(file.Path, ".sh") {
			data = []byte(strings.Replace(string(data), "program=/usr/local/bin/", "program=", 1))
			data = nodePaths.ReplaceAll(data, []byte("${1}"+node.root+"${2}/"))
		}
		files = fixture.With(files, file.Path[1:], string(data))
	}
	fixture.Save(files, node.root)
	return node
}

func (n bootstrapNode) assets() string { return filepath.Join(n.root, "opt", "openshift") }

func (n bootstrapNode) served() []string {
	return fixture.RenderedNames(filepath.Join(n.root, "etc", "mcs", "bootstrap"))
}

// run asserts that bootkube.sh's journal has each of the texts.
func (n bootstrapNode) run(t *testing.T, texts ...string) {
	t.Helper()
	lines := likePodman + "in_image() { " + cmp.Or(n.inImage, `bootstrap-render "$@"`) + "; }\n" +
		"export -f podman in_image; bash " + n.root + "/usr/local/bin/bootkube.sh 2>&1 || echo exit $?"
	if n.program != "" {
		lines = "bootstrap-render() { " + n.program + "; }; export -f bootstrap-render\n" + lines
	}
	journal := script(t, n.assets(), lines, "PAYLOAD="+n.payload, "TEMPLATES="+fixture.ProbeTemplates(),
		"RELEASE_IMAGE="+n.image, "VERSION="+fixture.Version(n.release), "REGISTRY_AUTH_FILE=", "HOME="+n.root)
	outcome{stdout: journal}.want(t, exitDone, texts...)
}

func TestAnInjectedScriptServesTheRecordedNames(t *testing.T) {
	const name = "platform-baremetal-dual-stack"
	node := bootInjected(t, "4.20", fixture.Assets(name))
	node.run(t, "rendered-master-", "went on with example.com/operator")
	if !recorded(name).Matches(node.served()) {
		t.Errorf("got %v", node.served())
	}
	if fixture.Load(node.assets())["first/baremetal/manifests/keepalived.yaml"] == nil {
		t.Error("the script does not find the platform's pods")
	}
	assertNoRenderedConfigIn(t, node.assets())
}

func TestInjectedAddonsReachTheClusterOnEveryTry(t *testing.T) {
	node := bootInjected(t, "4.20", fixture.Assets("plain"), "--addons", fixture.Path("examples", "addons.yaml"))
	for range 2 {
		node.run(t, "went on")
		prepull := fixture.Load(node.assets())["manifests/99-worker-prepull.yaml"]
		if prepull == nil || recorded("plain").Matches(node.served()) {
			t.Errorf("the add-ons are missing from manifests/, or from %v", node.served())
		}
	}
}

func TestARefusalStopsTheInjectedScriptWithItsFileAndLine(t *testing.T) {
	broken := fixture.MachineConfig("50-fast", "worker", "kernelType: fast")
	node := bootInjected(t, "4.20", fixture.With(fixture.Assets("plain"), "manifests/fast.yaml", broken))
	node.run(t, "openshift/manifests/fast.yaml:", "nothing was rendered", "sudo rm bootstrap-render", "exit 2")
}

func TestANewerBuildIsLeftToUpstream(t *testing.T) {
	payload := fixture.Load(fixture.PayloadDir("4.20"))
	newer := strings.NewReplacer("afed09939", "000000000", `"2026-`, `"2099-`)
	payload = fixture.With(payload, "image-references", newer.Replace(string(payload["image-references"].Data)))
	unknown := fixture.MachineConfig("50-new", "worker", "kernelType: of-that-build")
	for _, assets := range []fixture.Files{
		fixture.Assets("plain"), fixture.With(fixture.Assets("plain"), "manifests/new.yaml", unknown),
	} {
		node := bootInjected(t, "4.20", assets)
		node.payload = fixture.Save(payload, t.TempDir())
		node.run(t, "leaving this step", "upstream ran: run --rm --volume", "--dest-dir /assets/first", "went on")
		if _, err := os.Stat(filepath.Join(node.root, "etc", "mcs")); err == nil {
			t.Error("our render is served all the same")
		}
	}
}

func TestTheInjectedScriptAsksTheRegistryOnlyForTheOSImagesLabels(t *testing.T) {
	store := oci.NewStore()
	registry := store.Serve(t)
	t.Setenv("SSL_CERT_FILE", savedAs(t, "ca.crt", string(registry.CA())))
	digests := map[string]string{"machine-config-operator": store.Operator()}
	marks := map[string]string{"": "containers.bootc", "-extensions": "io.openshift.os.extensions"}
	for tag, stream := range map[string]string{"rhel-coreos": "rhel-9", "rhel-coreos-10": "rhel-10"} {
		for suffix, label := range marks {
			labels := map[string]string{"io.openshift.os.streamclass": stream, label: "true"}
			digests[tag+suffix] = store.Image(oci.Labelled(labels), oci.BaseLayer())
		}
	}
	payload := oci.Payload("4.23", registry.Host, digests)
	for digest, want := range map[string]string{
		store.Release(payload, runtime.GOARCH): "rendered-master-", oci.Digest([]byte("absent")): "leaving this step",
	} {
		node := bootInjected(t, "4.23", fixture.Assets("plain"))
		node.payload, node.image = fixture.Save(payload, t.TempDir()), registry.Host+"/ocp/release@"+digest
		node.run(t, "reading the labels", want, "went on")
	}
}
