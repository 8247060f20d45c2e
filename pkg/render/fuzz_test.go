package render_test

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// Each target feeds one reader, and renders what it read.

// rendersOrRefuses asserts that the outcome is files inside the folder, or findings with a remedy.
func rendersOrRefuses(t *testing.T, in *manifests.Input, opts render.Options) {
	t.Helper()
	result, err := render.Render(in, opts)
	var findings finding.List
	if err != nil {
		if !errors.As(err, &findings) || !findings.Has(finding.Error) || findings[len(findings)-1].Remedy == "" {
			t.Fatalf("refused without a reason and a remedy: %v", err)
		}
		return
	}
	files, _ := result.Files()
	for _, f := range files {
		if !fs.ValidPath(f.Path) {
			t.Fatalf("wrote to %q", f.Path)
		}
	}
}

func seedManifests(f *testing.F, add func(name string, data []byte)) {
	f.Helper()
	for _, dir := range []string{"conformance/cases", "edges/cases", "mistakes/inputs"} {
		for name, file := range fixture.Load(fixture.Path("testdata", dir)) {
			add(name, file.Data)
		}
	}
}

// fuzzOneFile replaces one of the files by the fuzzer's data.
func fuzzOneFile(f *testing.F, files fixture.Files, run func(*testing.T, fixture.Files)) {
	f.Helper()
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		f.Add(uint8(i), files[name].Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		run(t, fixture.With(files, names[int(which)%len(names)], string(data)))
	})
}

func FuzzRender(f *testing.F) {
	var payloads []manifests.Payload
	for _, release := range render.Releases() {
		payloads = append(payloads, plain(release).Payload)
	}
	base := fixture.Assets("plain")
	seedManifests(f, func(name string, data []byte) {
		f.Add(uint8(len(name)), strings.Contains(name, "infrastructure"), data)
	})
	f.Fuzz(func(t *testing.T, release uint8, isInfrastructure bool, data []byte) {
		name := "openshift/x.yaml"
		if isInfrastructure {
			name = "manifests/cluster-infrastructure-02-config.yml"
		}
		in, _ := manifests.ReadAssets(fixture.With(base, name, string(data)))
		in.Payload = payloads[int(release)%len(payloads)]
		rendersOrRefuses(t, in, probe())
	})
}

func FuzzPayload(f *testing.F) {
	assets := fixture.Assets("plain")
	fuzzOneFile(f, without(payloadOf("4.21"), "Hypershift", "TechPreview"), func(t *testing.T, payload fixture.Files) {
		rendersOrRefuses(t, read(payload, assets), probe())
	})
}

func FuzzTemplates(f *testing.F) {
	in := read(payloadOf("4.20"), fixture.Assets("mirrors-cycle-insecure"))
	seeds := without(fixture.Load(fixture.ProbeTemplates()), "arbiter/", "winner")
	fuzzOneFile(f, seeds, func(t *testing.T, files fixture.Files) {
		if set, err := templates.Load(files); err == nil {
			rendersOrRefuses(t, in, render.Options{Templates: set})
		}
	})
}

func FuzzAddons(f *testing.F) {
	base := plain("4.20")
	f.Add(fixture.Load(fixture.Path("examples"))["addons.yaml"].Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		in := *base
		rendersOrRefuses(t, withAddons(&in, string(data)), probe())
	})
}

// FuzzSecondStep covers the ControllerConfig, which only that step reads.
func FuzzSecondStep(f *testing.F) {
	assets := fixture.AfterEarlierSteps(fixture.Assets("platform-baremetal"), "4.20")
	dir := fixture.With(nil, "gate.yaml", string(assets["openshift/99_feature-gate.yaml"].Data))
	for _, file := range mustRender(f, read(payloadOf("4.20"), assets), probe()).BootstrapFiles {
		if name, ok := strings.CutPrefix(file.Path, "bootstrap/manifests/"); ok {
			dir = fixture.With(dir, name, string(file.Data))
		}
	}
	fuzzOneFile(f, dir, func(t *testing.T, files fixture.Files) {
		pullSecret := manifests.Location{FS: files, Name: "machineconfigcontroller-pull-secret"}
		in, _ := manifests.ReadSecondStep(files, pullSecret)
		rendersOrRefuses(t, in, probe())
	})
}

func FuzzFirstStep(f *testing.F) {
	references := string(payloadOf("4.20")["image-references"].Data)
	assets := fixture.With(fixture.Assets("platform-openstack"), "references", references)
	fuzzOneFile(f, without(assets, "openshift/"), func(t *testing.T, files fixture.Files) {
		at := func(name string) manifests.Location { return manifests.Location{FS: files, Name: name} }
		in, _ := manifests.ReadFirstStep(manifests.FirstStep{
			ImageReferences: at("references"),
			RootCA:          at("tls/root-ca.crt"),
			CloudConfig:     at("manifests/cloud-provider-config.yaml"),
			Infrastructure:  at("manifests/cluster-infrastructure-02-config.yml"),
			Network:         at("manifests/cluster-network-02-config.yml"),
			Proxy:           at("manifests/cluster-proxy-01-config.yaml"),
			DNS:             at("manifests/cluster-dns-02-config.yml"),
			PullSecret:      at("manifests/openshift-config-secret-pull-secret.yaml"),
			TrustBundle:     at("manifests/kube-system-configmap-root-ca.yaml"),
		})
		if result, err := render.Prepare(in); err == nil && len(result.BootstrapFiles) == 0 {
			t.Fatal("the first step neither refused nor wrote")
		}
	})
}

// FuzzCluster applies the data to a running cluster, so that it can replace any object of the dump.
func FuzzCluster(f *testing.F) {
	cluster := fixture.Install(fixture.Assets("platform-openstack"), "4.20")
	cluster.AddResults(filesOf(f, mustRender(f, fromDump(cluster.Dump()), probe())))
	base := collect(cluster.Dump())
	for _, object := range cluster {
		f.Add(len(object)%2 == 0, object.YAML())
	}
	f.Fuzz(func(t *testing.T, reuse bool, data string) {
		c := *base
		c.Apply(collect(data))
		in, _ := c.Cluster(nil)
		rendersOrRefuses(t, in, map[bool]render.Options{false: probe()}[reuse])
	})
}

// FuzzCheckAndInspect covers the readers behind check, diff, show and plan.
func FuzzCheckAndInspect(f *testing.F) {
	config := fixture.MachineConfig("a", "worker", fixture.OneFile("/etc/example.conf", "data:,x"))
	other, err := inspect.Read("other", strings.NewReader(config))
	if err != nil {
		f.Fatal(err)
	}
	seedManifests(f, func(_ string, data []byte) { f.Add(string(data)) })
	f.Add(`{"ignition":{"version":"3.4.0"},"systemd":{"units":[{"name":"a.service","mask":true}]}}`)
	f.Fuzz(func(t *testing.T, data string) {
		objects, _ := collect(data).Objects()
		for _, found := range check.Objects(objects, check.Options{}) {
			if found.Message == "" || found.Remedy == "" {
				t.Fatalf("incomplete finding %#v", found)
			}
		}
		opened, err := inspect.Read("data", strings.NewReader(data))
		if err != nil {
			return
		}
		if report, err := diff.Results(opened, opened, diff.Options{}); err != nil || len(report.Pools) > 0 {
			t.Fatalf("a render differs from itself: %v %v", report, err)
		}
		if report, err := diff.Results(other, opened, diff.Options{}); err == nil {
			report.Text(true)
		}
		if steps, err := plan.Between(other, opened); err == nil {
			steps.Text()
		}
	})
}
