package inject_test

import (
	"crypto/sha512"
	"debug/elf"
	"encoding/hex"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inject"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	installConfig = "opt/openshift/manifests/cluster-config.yaml"
	scriptName    = "usr/local/bin/bootkube.sh"
	binaryPath    = "/usr/local/bin/bootstrap-render"
	address       = "https://files.example.com/bootstrap-render"
)

var program = fixture.Program(elf.EM_X86_64, elf.ELFOSABI_NONE)

func held(name, content string) manifests.Location {
	return manifests.Location{FS: fixture.With(nil, name, content), Name: name}
}

func stock(namesAndTexts ...string) string {
	files := fixture.With(nil, scriptName, "podman run $MCO bootstrap --root-ca=x\n",
		installConfig, `data: {install-config: "controlPlane: {architecture: amd64}"}`)
	return fixture.NodeConfig(fixture.With(files, namesAndTexts...))
}

// injected also returns the config as Ignition itself reads it.
func injected(t *testing.T, config string, opts inject.Options) (*inject.Result, *types.Config) {
	t.Helper()
	if opts.Binary.FS == nil {
		opts.Binary = held("br", program)
	}
	result, err := inject.Ignition(held("bootstrap.ign", config), opts)
	if err != nil {
		t.Fatal(err)
	}
	parsed, said, err := v3_5.ParseCompatibleVersion(result.Config)
	if err != nil || len(said.Entries) > 0 {
		t.Fatalf("Ignition says %v: %v", err, said)
	}
	return result, &parsed
}

func TestTheBinaryIsEmbeddedOrDownloadedWithItsHash(t *testing.T) {
	_, config := injected(t, stock(), inject.Options{})
	if data, _ := ignition.FileData(config, binaryPath); string(data) != program {
		t.Errorf("the node gets %q", data)
	}
	result, config := injected(t, stock(), inject.Options{BinaryURL: address})
	isBinary := func(f types.File) bool { return f.Path == binaryPath }
	contents := config.Storage.Files[slices.IndexFunc(config.Storage.Files, isBinary)].Contents
	sum := sha512.Sum512([]byte(program))
	if *contents.Source != address || *contents.Verification.Hash != "sha512-"+hex.EncodeToString(sum[:]) {
		t.Errorf("got %s with %s", *contents.Source, *contents.Verification.Hash)
	}
	if added := len(result.Config) - len(stock()); added > 10_000 {
		t.Errorf("%d bytes were added", added)
	}
}

func TestALaterRunReplacesWhatAnEarlierAdded(t *testing.T) {
	withAddons := inject.Options{Addons: held("addons.yaml", fixture.Text("examples", "addons.yaml"))}
	first, config := injected(t, stock(), withAddons)
	if units := config.Systemd.Units; len(units) != 1 || !*units[0].Enabled {
		t.Errorf("the units are %v", units)
	}
	if second, _ := injected(t, string(first.Config), withAddons); !slices.Equal(first.Config, second.Config) {
		t.Error("a second run changed the config")
	}
	_, again := injected(t, string(first.Config), inject.Options{BinaryURL: address})
	_, fresh := injected(t, stock(), inject.Options{BinaryURL: address})
	if len(again.Systemd.Units) > 0 || len(again.Storage.Files) != len(fresh.Storage.Files) {
		t.Errorf("%d units and %d files are left", len(again.Systemd.Units), len(again.Storage.Files))
	}
}

func TestWhatMayFailOnTheNodeIsAWarning(t *testing.T) {
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	const signer, inPlace = "opt/openshift/tls/kubelet-signer.crt", "usr/local/bin/bootstrap-in-place.sh"
	const onBareMetal = `data: {install-config: "platform: {baremetal: {apiVIPs: [192.0.2.5]}}"}`
	addons := held("addons.yaml", fixture.Text("examples", "addons.yaml"))
	valid, expired := fixture.CertificateUntil(now.Add(time.Hour)), fixture.CertificateUntil(now.Add(-time.Hour))
	for _, c := range []struct {
		want, config string
		opts         inject.Options
	}{
		{"", stock(signer, valid), inject.Options{Now: now}},
		{"expired at 2026-03-02 11:00 UTC", stock(signer, valid+expired), inject.Options{Now: now}},
		{"does not look like", stock(), inject.Options{Binary: held("other", program[:len(program)-1])}},
		{"--binary-url", stock(inPlace, ""), inject.Options{}},
		{"QEMU", stock(installConfig, onBareMetal), inject.Options{}},
		{"", stock(installConfig, onBareMetal), inject.Options{BinaryURL: address}},
		{"the node itself", stock(), inject.Options{BinaryURL: "http://localhost:8080/br"}},
		{"the node itself", stock(), inject.Options{BinaryURL: "http://[::1]/br"}},
		{"again with --addons", stock("etc/bootstrap-render/addons.yaml", ""), inject.Options{}},
		{"", stock("etc/bootstrap-render/addons.yaml", ""), inject.Options{Addons: addons}},
		{"", stock(inPlace, ""), inject.Options{BinaryURL: address}},
		{"nodes after the install", stock(inPlace, ""), inject.Options{BinaryURL: address, Addons: addons}},
		{"bootkube.sh:2", stock(scriptName, "\nrun $MCO bootstrap --root-ca=/assets/new.crt"), inject.Options{}},
	} {
		result, _ := injected(t, c.config, c.opts)
		said := result.Findings
		if said.Has(finding.Warning) != (c.want != "") || !strings.Contains(said.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, said)
		}
	}
}

func TestWhatCannotWorkIsRefused(t *testing.T) {
	good := inject.Options{Binary: held("br", program)}
	binary := func(content string) inject.Options { return inject.Options{Binary: held("br", content)} }
	unknownPool := "{apiVersion: bootstrap-render/v1, kind: Addons, prepull: [{pools: [gpu], images: [pod]}]}"
	for _, c := range []struct {
		want, config string
		opts         inject.Options
	}{
		{"not a Linux program", stock(), binary("\xcf\xfa\xed\xfe")},
		{"not a Linux program", stock(), binary(fixture.Program(elf.EM_X86_64, elf.ELFOSABI_FREEBSD))},
		{"linux/amd64", stock(), binary(fixture.Program(elf.EM_AARCH64, elf.ELFOSABI_NONE))},
		{"the path is empty", stock(), inject.Options{}},
		{"--binary-url", stock(), inject.Options{Binary: good.Binary, BinaryURL: "/srv/bootstrap-render"}},
		{"addons.yaml:1", stock(), inject.Options{Binary: good.Binary, Addons: held("addons.yaml", unknownPool)}},
		{"has no command", stock(scriptName, "echo done"), good},
		{"writes no /usr/local/bin/bootkube.sh", `{"ignition": {"version": "3.2.0"}}`, good},
		{"agent-based", fixture.NodeConfig(fixture.With(nil, "etc/assisted/rendezvous-host.env", "")), good},
		{"[syntax]", stock()[:100], good},
	} {
		result, err := inject.Ignition(held("bootstrap.ign", c.config), c.opts)
		if result != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
