package clustersync_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func example() *manifests.Collection {
	var cluster manifests.Collection
	cluster.Add(manifests.Locate(fixture.Path("examples", "must-gather")))
	return &cluster
}

func TestRunLeavesTheClusterAsItWas(t *testing.T) {
	cluster, gone := example(), &manifests.Collection{}
	hidden.In(gone).NamesOnly = true
	gone.AddStream("gone", strings.NewReader("{kind: MachineConfig, metadata: {name: 99-worker-ssh}}"))
	for _, opts := range []clustersync.Options{{Delete: gone}, {}} {
		report, err := clustersync.Run(cluster, opts)
		if err != nil {
			t.Fatal(err)
		}
		if worker := report.Pools[1]; (worker.Rendered == worker.Cluster) != (opts.Delete == nil) || report.Incomplete {
			t.Errorf("with deletions %t: %+v, %v", opts.Delete != nil, worker, report.Findings)
		}
	}
}

func TestAChangeThatWasNotReadMakesTheReportIncomplete(t *testing.T) {
	var change manifests.Collection
	chart := fixture.With(nil, "Chart.yaml", "name: a\n")
	chart = fixture.With(chart, "templates/mc.yaml", "{{ include \"mc\" . }}\n")
	change.Add(manifests.Locate(fixture.Save(chart, t.TempDir())))
	report, err := clustersync.Run(example(), clustersync.Options{Apply: &change})
	if err != nil || !report.Incomplete {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestThroughNeedsAnUpgrade(t *testing.T) {
	_, err := clustersync.Run(example(), clustersync.Options{Through: make([]clustersync.Source, 1)})
	if !errors.Is(err, clustersync.ErrNoUpgrade) {
		t.Errorf("got %v", err)
	}
}
