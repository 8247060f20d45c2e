package manifests_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// history describes a dump of rendered configs, oldest first, that ends with a pool and a node.
// The pool names the second config, and the node the third.
type history struct {
	count, size int
	// areUnalike makes every file differ between configs. Else only one of sixty does, as in a real cluster.
	areUnalike bool
	isJSON     bool
}

func renderedName(n int) string { return fmt.Sprintf("rendered-worker-%032x", n) }

func (h history) write(out io.Writer) {
	const files = 60
	const (
		yamlHead = "- apiVersion: machineconfiguration.openshift.io/v1\n  kind: MachineConfig\n  metadata:\n" +
			"    creationTimestamp: \"%d-01-01T00:00:00Z\"\n    name: %s\n" +
			"  spec:\n    config:\n      storage:\n        files:\n"
		yamlFile = "        - contents:\n            source: data:,%d%s\n          path: /etc/%d\n"
		jsonHead = `{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": ` +
			`{"creationTimestamp": "%d-01-01T00:00:00Z", "name": "%s"}, "spec": {"config": {"storage": {"files": [{}`
		jsonFile = `, {"contents": {"source": "data:,%d%s"}, "path": "/etc/%d"}`
	)
	start, head, file, end := "apiVersion: v1\nitems:\n", yamlHead, yamlFile, ""
	last := "- %s\n- %s\nkind: List\n"
	if h.isJSON {
		start, head, file, end = `{"apiVersion": "v1", "items": [`, jsonHead, jsonFile, "]}}}},\n"
		last = `%s, %s], "kind": "List"}`
	}
	w := bufio.NewWriter(out)
	content := strings.Repeat("x", h.size/files)
	_, _ = w.WriteString(start)
	for n := range h.count {
		_, _ = fmt.Fprintf(w, head, 2000+n, renderedName(n))
		for i := range files {
			version := 0
			if h.areUnalike || i == 0 {
				version = n
			}
			_, _ = fmt.Fprintf(w, file, version, content, i)
		}
		_, _ = w.WriteString(end)
	}
	pool := `{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfigPool", ` +
		`"metadata": {"name": "worker"}, "spec": {"configuration": {"name": "` + renderedName(1) + `"}}}`
	node := `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "w0", "annotations": ` +
		`{"machineconfiguration.openshift.io/currentConfig": "` + renderedName(2) + `"}}}`
	_, _ = fmt.Fprintf(w, last, pool, node)
	_ = w.Flush()
}

func yearsOfConfigs(h history) io.Reader {
	dump, out := io.Pipe()
	go func() {
		h.write(out)
		_ = out.Close()
	}()
	return dump
}

func renderedNames(numbers ...int) string {
	var names []string
	for _, n := range numbers {
		names = append(names, renderedName(n))
	}
	return strings.Join(names, " ")
}

func TestOnlyRenderedConfigsThatMatterAreKept(t *testing.T) {
	for _, isJSON := range []bool{false, true} {
		c := manifests.Collection{KeepRendered: []string{renderedName(5)}}
		c.AddStream("pipe", yearsOfConfigs(history{count: 20, size: 60 << 10, isJSON: isJSON}))
		o := objectsOf(&c)
		wantRead(t, o, renderedNames(1, 2, 5, 17, 18, 19), "")
		if len(o.OldRendered) != 14 || o.OldRendered[0].Name != renderedName(0) {
			t.Errorf("%d configs were passed over", len(o.OldRendered))
		}
		for _, mc := range o.MachineConfigs {
			wantLine := map[bool]int{false: 3 + 189, true: 2}[isJSON]
			isWhole := bytes.Contains(mc.Spec.Config, []byte("data:,1x")) && len(mc.Spec.Config) > 60<<10
			if mc.Name == renderedName(1) && (!isWhole || mc.At("").Line != wantLine) {
				t.Errorf("it came back from line %d, whole: %t", mc.At("").Line, isWhole)
			}
		}
	}
}

func TestAConfigThatFoundNoRoomIsReadAgain(t *testing.T) {
	var dump bytes.Buffer
	history{count: 100, size: 300 << 10, areUnalike: true}.write(&dump)
	archive := fixture.Pack(fixture.With(nil, "a.yaml", config("a"), "dump.yaml", dump.String()), "tar")
	fromFile := inFolder(fixture.With(nil, "sub/dump.yaml", dump.String()))
	fromArchive, _ := collect(saved(t, archive))
	wantRead(t, fromFile, renderedNames(1, 2, 97, 98, 99), "")
	wantRead(t, fromArchive, "a "+renderedNames(1, 2, 97, 98, 99), "")

	fromPipe := inStream(&dump)
	wantRead(t, fromPipe, renderedNames(1, 2, 97, 98, 99), "")
	if len(fromPipe.OldRendered) != 95 {
		t.Errorf("only %d others are known to exist", len(fromPipe.OldRendered))
	}
}

func unrelatedObjects(count int) string {
	const item = "- apiVersion: v1\n  data:\n    a: %s\n  kind: ConfigMap\n" +
		"  metadata:\n    name: a%d\n    namespace: app\n    uid: u%[2]d\n"
	var list strings.Builder
	list.WriteString("apiVersion: v1\nitems:\n")
	for n := range count {
		fmt.Fprintf(&list, item, strings.Repeat("x", 1000), n)
	}
	return list.String() + "kind: List\n---\n" + config("a")
}

func TestUnrelatedObjectsAreCountedAndNotKept(t *testing.T) {
	var c manifests.Collection
	c.AddStream("in", strings.NewReader(unrelatedObjects(1200)))
	wantRead(t, objectsOf(&c), "a", "")
	if got, want := c.Counts(), (manifests.Counts{Files: 1, Objects: 1, Unrelated: 1200}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestItemsWaitForTheirListsKind(t *testing.T) {
	long := strings.Repeat("x", 400<<10)
	items := strings.Repeat(`{"metadata": {"name": "w1", "annotations": {"a": "`+long+`"}}},`, 3)
	o := inStream(strings.NewReader(`{"apiVersion": "v1", "items": [` + items + workerNode + `], "kind": "NodeList"}`))
	if len(o.Nodes) != 2 || len(o.Findings) > 0 {
		t.Errorf("%d nodes, %v", len(o.Nodes), o.Findings)
	}
}

// reportPeak reports the most memory that the process has held. Run one benchmark at a time to see its own.
func reportPeak(b *testing.B) {
	runtime.GC()
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	b.ReportMetric(float64(sample[0].Value.Uint64())/(1<<20), "peak-MiB")
}

// BenchmarkYearsOfConfigs reads 3,000 rendered configs of 300 KB from a pipe, with the pools last.
func BenchmarkYearsOfConfigs(b *testing.B) {
	for name, h := range map[string]history{"YAML": {}, "JSON": {isJSON: true}, "unalike": {areUnalike: true}} {
		h.count, h.size = 3000, 300<<10
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if o := inStream(yearsOfConfigs(h)); len(o.MachineConfigs)+len(o.OldRendered) != h.count {
					b.Fatal(o.Findings)
				}
			}
			reportPeak(b)
		})
	}
}

func BenchmarkUnrelatedObjects(b *testing.B) {
	dump := unrelatedObjects(50_000)
	for b.Loop() {
		if o := inStream(strings.NewReader(dump)); len(o.MachineConfigs) != 1 {
			b.Fatal(o.Findings)
		}
	}
}

func TestWhatIsKeptHasALimit(t *testing.T) {
	const small = `{"apiVersion": "v1", "kind": "Secret"}`
	o := inStream(strings.NewReader("[" + strings.Repeat(small+",", 100_001) + small + "]"))
	wantRead(t, o, "", "limit")
}
