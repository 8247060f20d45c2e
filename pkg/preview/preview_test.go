package preview_test

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// tree reads files, given as a name and a text each.
func tree(namesAndTexts ...string) *manifests.Collection {
	var c manifests.Collection
	c.Add(manifests.Location{FS: fixture.With(nil, namesAndTexts...), Name: "."})
	return &c
}

// withCluster has the example must-gather, which holds the given manifests too, and one worker.
func withCluster(t *testing.T, held ...string) preview.Options {
	t.Helper()
	var c manifests.Collection
	c.Add(manifests.Locate(fixture.Path("examples", "must-gather")))
	node := `{"apiVersion": "v1", "kind": "Node",
		"metadata": {"name": "extra-0", "labels": {"node-role.kubernetes.io/worker": ""}}}`
	for _, text := range append(held, node) {
		c.AddStream("dump", strings.NewReader(text))
	}
	return preview.Options{Cluster: &c}
}

func change(t *testing.T, from, to *manifests.Collection, opts preview.Options) *preview.Report {
	t.Helper()
	report, err := preview.Change(from, to, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("no %q in:\n%.3000s", word, text)
		}
	}
}

func fileConfig(name, path, text string) string {
	return fixture.MachineConfig(name, "worker", fixture.OneFile(path, "data:,"+url.PathEscape(text)))
}

func kubeletConfig(maxPods string) string {
	return `apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: pods}
spec:
  machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ""}}
  kubeletConfig: {maxPods: ` + maxPods + "}\n"
}

func TestWhatLeftTheTreeIsDeleted(t *testing.T) {
	args := fixture.MachineConfig("50-args", "worker", "{kernelArguments: [nosmt]}")
	opts := withCluster(t, args)
	report := change(t, tree("args.yaml", args), tree("README.md", "gone"), opts)
	dumped, _ := opts.Cluster.Objects()
	worker := slices.IndexFunc(dumped.Pools, func(p manifests.MachineConfigPool) bool { return p.Name == "worker" })
	if len(report.Pools) != 1 || report.Pools[0].To != dumped.Pools[worker].Spec.Configuration.Name {
		t.Fatalf("the pool does not go back to the name that it had without the object: %+v", report.Pools)
	}
	wantWords(t, report.Text(false), "Sound: costs a reboot in worker\n", "nosmt", "extra-0")
	if again := change(t, tree("args.yaml", args), tree(), opts); again.Text(false) != report.Text(false) {
		t.Error("the first preview changed the cluster's collection")
	}
}

func TestOnlyNewFindingsCount(t *testing.T) {
	old := fixture.MachineConfig("50-old", "wroker", "{kernelArguments: [quiet]}")
	fresh := fixture.MachineConfig("50-new", "mastre", "{kernelArguments: [quiet]}")
	moved := change(t, tree("a.yaml", old), tree("moved/b.yaml", "\n\n"+old), preview.Options{})
	if !moved.Sound || len(moved.Findings)+len(moved.Pools) > 0 {
		t.Errorf("moving a file gives:\n%s", moved.Text(false))
	}
	added := change(t, tree("a.yaml", old), tree("a.yaml", old, "b.yaml", fresh), preview.Options{})
	if len(added.Findings) != 1 || added.Findings[0].Object != "MachineConfig 50-new" {
		t.Errorf("got %v", added.Findings)
	}
}

func TestWithoutAClusterThereAreDifferencesButNoNames(t *testing.T) {
	for _, version := range []string{"", "4.16", "4.22.1", "5.0"} {
		report := change(t, tree("k.yaml", kubeletConfig("200")), tree("k.yaml", kubeletConfig("300")),
			preview.Options{Version: version})
		text := report.Text(false)
		wantWords(t, text, "Sound: costs a reboot in worker\n", "maxPods", "300", "assuming a new")
		if strings.Contains(text, "rendered-") || len(report.Findings) > 0 {
			t.Errorf("release %q gives:\n%s", version, text)
		}
	}
}

func TestABrokenFileIsNoDeletion(t *testing.T) {
	sound := fileConfig("50-a", "/etc/a", "x")
	report := change(t, tree("a.yaml", sound), tree("a.yaml", sound+"  : [\n"), withCluster(t, sound))
	if report.Sound || len(report.Pools) > 0 || report.Findings[0].Code != finding.CodeSyntax {
		t.Errorf("got:\n%s", report.Text(false))
	}
}

func TestMendingABrokenTreeIsSound(t *testing.T) {
	sound := fileConfig("50-a", "/etc/a", "x")
	report := change(t, tree("a.yaml", sound+"  : [\n"), tree("a.yaml", sound), withCluster(t))
	wantWords(t, report.Text(false), "Sound:", "file /etc/a: added")
}

func TestARefusedChangeIsNotSound(t *testing.T) {
	fips := tree("fips.yaml", fixture.MachineConfig("50-fips", "worker", "{fips: true}"))
	for _, opts := range []preview.Options{withCluster(t), {}} {
		wantWords(t, change(t, tree(), fips, opts).Markdown(), "### Not sound", "refused by worker", "| refused |")
	}
}

func TestDriftIsNamed(t *testing.T) {
	unapplied := fileConfig("50-a", "/etc/a", "x")
	report := change(t, tree("a.yaml", unapplied), tree("a.yaml", unapplied), withCluster(t))
	wantWords(t, report.Text(false), "Sound: no node changes", "Catching up will also update worker")
}

func TestBadInputIsAnError(t *testing.T) {
	var absent manifests.Collection
	absent.Add(manifests.Locate("no-such-folder"))
	if _, err := preview.Change(&absent, tree(), preview.Options{}); err == nil {
		t.Error("a missing tree counts as an empty one")
	}
	if _, err := preview.Change(nil, nil, preview.Options{Version: "banana"}); err == nil {
		t.Error("banana counts as a version")
	}
}

// outsideFences returns the lines that Markdown reads as markup, and fails if a fence is left open.
func outsideFences(t *testing.T, text string) string {
	t.Helper()
	var outside, open string
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case open == "" && strings.HasPrefix(line, "```"):
			open = strings.TrimRight(trimmed, "abcdefghijklmnopqrstuvwxyz")
		case open == "":
			outside += line
		case strings.HasPrefix(trimmed, open) && strings.Trim(trimmed, "`") == "":
			open = ""
		}
	}
	if open != "" {
		t.Error("a fence is left open")
	}
	return outside
}

func TestContentStaysInItsFence(t *testing.T) {
	const hostile = "```\n````\n</details>\n# MARK @everyone\n"
	from := tree("a.yaml", fileConfig("50-a", "/etc/a", hostile+"old\n"))
	to := tree("a.yaml", fileConfig("50-a", "/etc/a", hostile+"new\n"+hostile))
	text := change(t, from, to, preview.Options{}).Markdown()
	wantWords(t, text, "+# MARK")
	if strings.Contains(outsideFences(t, text), "MARK") {
		t.Errorf("content broke out:\n%s", text)
	}
}

func TestALongReportIsCutAndSaysSo(t *testing.T) {
	long := strings.Repeat("one more line, with ``` in it\n", 3_000)
	to := tree("a.yaml", fileConfig("50-a", "/etc/a", long),
		"b.yaml", fixture.MachineConfig("50-b", "master", fixture.OneFile("/etc/b", "data:,"+url.PathEscape(long))))
	text := change(t, tree(), to, preview.Options{}).Markdown()
	outside := outsideFences(t, text)
	wantWords(t, text, "file /etc/a: added", "file /etc/b: added", "assuming a new")
	wantWords(t, outside, "is cut to fit")
	if len(text) > 65_536 || strings.Count(outside, "<details>") != strings.Count(outside, "</details>") {
		t.Errorf("%d bytes:\n%s", len(text), outside)
	}
}

func BenchmarkChange(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			var before, after []string
			for i := range count {
				name := "50-" + strconv.Itoa(i)
				before = append(before, name+".yaml", fileConfig(name, "/etc/"+name, "old\n"))
				after = append(after, name+".yaml", fileConfig(name, "/etc/"+name, "new\n"))
			}
			for b.Loop() {
				if _, err := preview.Change(tree(before...), tree(after...), preview.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
