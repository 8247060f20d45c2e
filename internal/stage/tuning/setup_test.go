package tuning_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	workers = `nodeSelector: {node-role.kubernetes.io/worker: ""}`
	cpus    = `cpu: {reserved: 0-1, isolated: 2-15}`

	runtimesPath = "/etc/crio/crio.conf.d/99-runtimes.conf"
	kubeletPath  = "/etc/kubernetes/kubelet.conf"
)

// profile returns a manifest. The annotations and the parts of the spec are in flow style.
func profile(name, annotations string, spec ...string) string {
	return "apiVersion: performance.openshift.io/v2\nkind: PerformanceProfile\n" +
		"metadata: {name: " + name + ", annotations: {" + annotations + "}}\nspec: {" + strings.Join(spec, ", ") + "}\n"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	withoutAssets = render.Options{Templates: must(templates.Load(manifests.Dir(fixture.ProbeTemplates())))}
	withAssets    = render.Options{
		Templates:    withoutAssets.Templates,
		TuningAssets: must(templates.LoadTuningAssets(manifests.Dir(fixture.Path("testdata", "tuning", "assets")))),
	}
)

// caseFiles returns the installer's folder of a case.
func caseFiles(name string) fixture.Files {
	files := fixture.Assets("plain")
	maps.Copy(files, fixture.Load(fixture.Path("testdata", "tuning", "cases", name)))
	return files
}

// withRecorded adds what the real operator made of a case.
func withRecorded(files fixture.Files, name string) fixture.Files {
	return fixture.With(files, "manifests/recorded.yaml", fixture.Text("testdata", "tuning", "recorded", name+".yaml"))
}

func install(release string, files fixture.Files) *manifests.Input {
	in, _ := manifests.Read(fixture.Load(fixture.PayloadDir(release)), files) // the render reports its findings
	in.Payload.Image = fixture.ReleaseImage
	return in
}

func installOf(release, manifest string) *manifests.Input {
	return install(release, fixture.With(fixture.Assets("plain"), "openshift/given.yaml", manifest))
}

func collect(text string) *manifests.Collection {
	var c manifests.Collection
	if text != "" {
		c.AddStream("given.yaml", strings.NewReader(text))
	}
	return &c
}

func mustRender(t *testing.T, in *manifests.Input, opts render.Options) *render.Result {
	t.Helper()
	result, err := render.Render(in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func refusalOf(in *manifests.Input, opts render.Options) (findings finding.List) {
	_, err := render.Render(in, opts)
	errors.As(err, &findings)
	return findings
}

func namesOf(result *render.Result) (names []string) {
	for _, pool := range result.Pools {
		names = append(names, pool.Config.Name)
	}
	return names
}

func wantSameNames(t *testing.T, got, want *render.Result) {
	t.Helper()
	if !slices.Equal(namesOf(got), namesOf(want)) {
		t.Errorf("got %v, want %v", namesOf(got), namesOf(want))
	}
}

// onWorkers returns a file or unit, or "" if the pool lacks it.
func onWorkers(result *render.Result, name string) string {
	items, err := inspect.Content(result.Pool("worker"), name, inspect.Options{ShowSecrets: true})
	if err != nil {
		return ""
	}
	return string(items[0].Data)
}

func hasFinding(findings finding.List, words ...string) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(f.String(), word) })
	})
}

func wantFinding(t *testing.T, findings finding.List, words ...string) {
	t.Helper()
	if !hasFinding(findings, words...) {
		t.Errorf("no finding has all of %q in:\n%v", words, findings)
	}
}

func wantNoWarning(t *testing.T, findings finding.List) {
	t.Helper()
	if findings.Has(finding.Warning) {
		t.Errorf("there are warnings:\n%v", findings)
	}
}
