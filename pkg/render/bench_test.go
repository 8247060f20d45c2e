package render_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

var benchTemplates = flag.String("templates", fixture.ProbeTemplates(), "the templates of 4.20 to benchmark with")

func loadBenchTemplates(b *testing.B) render.Options {
	b.Helper()
	set, err := templates.Load(manifests.Dir(*benchTemplates))
	if err != nil {
		b.Fatal(err)
	}
	return render.Options{Templates: set}
}

// whole reads, renders and encodes: all that the command does but write.
func whole(b *testing.B, assets fixture.Files, opts render.Options) {
	b.Helper()
	in, err := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), assets)
	if err != nil {
		b.Fatal(err)
	}
	result, err := render.Render(in, opts)
	if err != nil {
		b.Fatal(err)
	}
	if _, err := result.Files(); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkCold(b *testing.B) {
	assets := fixture.Assets("plain")
	for b.Loop() {
		whole(b, assets, loadBenchTemplates(b))
	}
}

// BenchmarkWarm is an importer's cost: the payload and the templates are parsed once.
func BenchmarkWarm(b *testing.B) {
	opts := loadBenchTemplates(b)
	in, err := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := render.Render(in, opts); err != nil {
			b.Fatal(err)
		}
	}
}

func benchSizes(b *testing.B, sizes []int, manifests func(n int) []string) {
	b.Helper()
	for _, n := range sizes {
		assets := fixture.With(fixture.Assets("plain"), "openshift/many.yaml", strings.Join(manifests(n), "---\n"))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			opts := loadBenchTemplates(b)
			for b.Loop() {
				whole(b, assets, opts)
			}
		})
	}
}

// BenchmarkMachineConfigs spreads them over master, worker and 18 custom pools.
func BenchmarkMachineConfigs(b *testing.B) {
	benchSizes(b, []int{100, 1000}, func(n int) []string {
		roles, documents := []string{"master", "worker"}, []string{}
		for len(roles) < 20 {
			roles = append(roles, fmt.Sprint("pool", len(roles)))
			documents = append(documents, customPool(roles[len(roles)-1]))
		}
		for i := range n {
			spec := fixture.OneFile(fmt.Sprint("/etc/file", i), "data:,text")
			documents = append(documents, fixture.MachineConfig(fmt.Sprint("50-config-", i), roles[i%20], spec))
		}
		return documents
	})
}

func BenchmarkMirrors(b *testing.B) {
	benchSizes(b, []int{500, 5000}, func(n int) []string {
		var set strings.Builder
		set.WriteString("apiVersion: config.openshift.io/v1\nkind: ImageDigestMirrorSet\nmetadata: {name: many}\n" +
			"spec:\n  imageDigestMirrors:\n")
		for i := range n {
			fmt.Fprintf(&set, "  - {source: example.com/team%d/app, mirrors: [mirror.example.com/team%[1]d/app]}\n", i)
		}
		return []string{set.String()}
	})
}

func customPool(name string) string {
	return fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: %[1]s}
spec:
  machineConfigSelector:
    matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, %[1]s]}]
`, name)
}

// BenchmarkSync reads and renders a cluster that holds ever more of its users' MachineConfigs.
func BenchmarkSync(b *testing.B) {
	for _, n := range []int{100, 1000} {
		var documents []string
		for i := range n {
			spec := fixture.OneFile(fmt.Sprint("/etc/file", i), "data:,text")
			documents = append(documents, fixture.MachineConfig(fmt.Sprint("50-config-", i), "worker", spec))
		}
		users := strings.Join(documents, "---\n")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				cluster := collect(users)
				cluster.Add(manifests.Locate(fixture.Path("examples", "must-gather")))
				in, _ := cluster.Cluster(nil)
				mustRender(b, in, render.Options{})
			}
		})
	}
}
