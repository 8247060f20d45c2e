package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// diagnosisCost is what one run of the program took.
type diagnosisCost struct {
	time time.Duration
	// peakMiB is an upper bound: Linux starts a child's count at this process's own.
	peakMiB float64
}

// timeDiagnosis runs the whole program, which must find the example's fault.
func timeDiagnosis(b *testing.B, paths ...string) diagnosisCost {
	b.Helper()
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	program := &exec.Cmd{Path: self, Args: append([]string{"bootstrap-render", "diagnose"}, paths...)}
	start := time.Now()
	output, _ := program.CombinedOutput() // a fault makes it exit 1
	took := time.Since(start)
	if !bytes.Contains(output, []byte("changed by Proxy cluster")) {
		b.Fatalf("%s", output)
	}
	return diagnosisCost{took, float64(program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

// reportScaling reports the large input's figures, and how many times as long it takes as a tenth of it.
func reportScaling(b *testing.B, tenth, whole diagnosisCost) {
	b.ReportMetric(float64(whole.time), "ns/op")
	b.ReportMetric(whole.peakMiB, "peak-MiB")
	b.ReportMetric(float64(whole.time)/float64(tenth.time), "x-a-tenth")
}

func BenchmarkDiagnose2000Nodes(b *testing.B) {
	example := fixture.Path("examples", "log-bundle")
	tenth, whole := writeNodeList(b, 200), writeNodeList(b, 2000)
	for b.Loop() {
		reportScaling(b, timeDiagnosis(b, example, tenth), timeDiagnosis(b, example, whole))
	}
}

// writeNodeList writes degraded nodes as oc does, each with the list of 50 images that makes up most of a real one.
func writeNodeList(b *testing.B, count int) string {
	b.Helper()
	list := fixture.Parse([]byte(fixture.Text("examples", "log-bundle", "resources", "nodes.json")))[0]
	var images []any
	for i := range 50 {
		name := fmt.Sprintf("quay.example.com/openshift-release-dev/ocp-v4.0-art-dev@sha256:%064d", i)
		images = append(images, map[string]any{"names": []any{name, name + "-mirror"}, "sizeBytes": 1 << 29})
	}
	node := fixture.Object(list.List("items")[0].(map[string]any)).Set(images, "status", "images").
		Set("master-0", "metadata", "uid").YAML()
	item := "- " + strings.ReplaceAll(strings.TrimSpace(node), "\n", "\n  ") + "\n"
	file, err := os.Create(filepath.Join(b.TempDir(), "nodes.yaml"))
	if err != nil {
		b.Fatal(err)
	}
	_, err = file.WriteString("apiVersion: v1\nitems:\n")
	for i := 0; i < count && err == nil; i++ {
		_, err = file.WriteString(strings.ReplaceAll(item, "master-0", fmt.Sprint("node-", i)))
	}
	_, errLast := file.WriteString("kind: List\n")
	if err := errors.Join(err, errLast, file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

func BenchmarkDiagnose1GBBundle(b *testing.B) {
	tenth, whole := writeLogBundle(b, 100), writeLogBundle(b, 1000)
	for b.Loop() {
		cost := timeDiagnosis(b, whole)
		reportScaling(b, timeDiagnosis(b, tenth), cost)
		b.ReportMetric(float64(cost.time)/float64(timeGunzip(b, whole)), "x-gunzip")
	}
}

// writeLogBundle packs the example with logs of 1 MB each. One in five is a log that diagnose reads.
func writeLogBundle(b *testing.B, logs int) string {
	b.Helper()
	var log bytes.Buffer
	for random := rand.New(rand.NewPCG(1, 2)); log.Len() < 1e6; {
		fmt.Fprintf(&log, "I0105 10:00:00.%06d       1 reflector.go:%d] Watch of *v1.Pod in ns-%d closed at %d\n",
			random.IntN(1e6), random.IntN(900), random.IntN(70), random.Uint32())
	}
	file, err := os.Create(filepath.Join(b.TempDir(), "log-bundle.tar.gz"))
	if err != nil {
		b.Fatal(err)
	}
	packed := gzip.NewWriter(file)
	bundle := tar.NewWriter(packed)
	for i := 0; i < logs && err == nil; i++ {
		program := "kube-apiserver"
		if i%5 == 0 {
			program = "machine-config-daemon"
		}
		name := fmt.Sprintf("control-plane/10.0.0.%d/containers/%s-%d.log", i%3, program, i)
		err = bundle.AddFS(fixture.Files{name: {Data: log.Bytes()}})
	}
	example := os.DirFS(fixture.Path("examples", "log-bundle"))
	if err := errors.Join(err, bundle.AddFS(example), bundle.Close(), packed.Close(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// timeGunzip does nothing but decompress, with the program's own library.
func timeGunzip(b *testing.B, path string) time.Duration {
	b.Helper()
	start := time.Now()
	file, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	content, err := gzip.NewReader(file)
	if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}
