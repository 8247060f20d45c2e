package preview_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func onDisk(t testing.TB, namesAndTexts ...string) string {
	t.Helper()
	return fixture.Save(fixture.With(nil, namesAndTexts...), t.TempDir())
}

func TestEachClusterHasItsOwnDump(t *testing.T) {
	var before, after []string
	for _, name := range []string{"prod", "prod-2", "test1", "west"} {
		before = append(before, "c/"+name+"/a.yaml", object("v1", "Namespace", "a", "spec: {}"))
		after = append(after, "c/"+name+"/a.yaml", arguments("worker", "nosmt"))
	}
	dumps := onDisk(t, "prod-2.yaml", "kind: [", "test10.yaml", "kind: [")
	if err := os.Symlink(fixture.Path("examples", "must-gather"), filepath.Join(dumps, "prod.monday")); err != nil {
		t.Fatal(err)
	}
	trees := preview.Trees{From: onDisk(t, before...), To: onDisk(t, after...)}
	fleet, err := trees.Each(t.Context(), "c/*", dumps, preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text := fleet.Text(false)
	wantWords(t, text, "Unknown: cannot tell the effect on 1 of 4 clusters; costs a reboot in 3 of 4 clusters\n",
		"c/prod    Sound: costs a reboot in worker\n", "c/prod-2  Unknown: it cannot be previewed",
		"-> rendered-worker-",
		"== c/test1, c/west\n", "there is no dump of this cluster")
	wantWords(t, fleet.Markdown(), "| `c/west` | Sound: costs a reboot in worker |\n", "#### c/test1 and c/west\n")
	if _, err := trees.Each(t.Context(), "d/*", "", preview.Options{}); err == nil {
		t.Error("a glob that matches nothing passes")
	}
}

func TestAFleetLeavesASharedPayloadUnchanged(t *testing.T) {
	var before, after []string
	dumps := t.TempDir()
	for i, object := range []string{
		arguments("worker", "nosmt"), kubeletConfig("300"), config("FeatureGate", "{featureSet: TechPreviewNoUpgrade}"),
		config("Image", "{registrySources: {blockedRegistries: [a.example.com]}}"), desiring("4.21.999"),
	} {
		for _, name := range []string{"dumped" + strconv.Itoa(i), "assumed" + strconv.Itoa(i)} {
			before, after = append(before, name+"/README.md", ""), append(after, name+"/a.yaml", object)
		}
		dump := filepath.Join(dumps, "dumped"+strconv.Itoa(i))
		if err := os.Symlink(fixture.Path("examples", "must-gather"), dump); err != nil {
			t.Fatal(err)
		}
	}
	trees := preview.Trees{From: onDisk(t, before...), To: onDisk(t, after...)}
	with := func(payload func() (*manifests.Payload, error)) string {
		source := clustersync.SourceFunc(func(*manifests.Input) (*manifests.Payload, render.Options, error) {
			given, err := payload()
			return given, render.Options{}, err
		})
		fleet, err := trees.Each(t.Context(), "*", dumps, preview.Options{Release: source, Verbose: true})
		if err != nil {
			t.Fatal(err)
		}
		return fleet.Text(false)
	}
	for dir, words := range map[string]string{
		fixture.Path("examples", "install", "release-manifests"): "dumped0   Sound: costs a reboot in worker\n",
		fixture.PayloadDir("4.21"):                               "dumped0   Sound: go for the update",
	} {
		read := func() (*manifests.Payload, error) { return manifests.ReadPayload(manifests.Dir(dir)) }
		shared := sync.OnceValues(read)
		text := with(shared)
		wantWords(t, text, words)
		if apart := with(read); text != apart {
			t.Errorf("with one payload:\n%s\nwith one for each cluster:\n%s", text, apart)
		}
		used, _ := shared()
		if fresh, err := read(); err != nil || !reflect.DeepEqual(used, fresh) {
			t.Errorf("the payload of %s has changed: %v", dir, err)
		}
	}
}

func TestAKustomizationThatNothingBuildsIsUnknown(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	with := func(argument string) string {
		return onDisk(t, "base/a.yaml", arguments("worker", argument), "base/kustomization.yaml", "resources: [a.yaml]",
			"clusters/east/kustomization.yaml", "resources: [../../base]")
	}
	from, to := with("quiet"), with("nosmt")
	for folder, words := range map[string]string{"clusters/east": "is on the PATH", "clusters": "base/a.yaml"} {
		trees := preview.Trees{From: filepath.Join(from, folder), To: filepath.Join(to, folder)}
		report, err := trees.Preview(t.Context(), preview.Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantWords(t, report.Text(false), "Unknown: ", words)
	}
}

func TestABuildCommandIsRunInEachTree(t *testing.T) {
	from, to := onDisk(t, "in", arguments("worker", "quiet")), onDisk(t, "in", arguments("worker", "nosmt"))
	for command, words := range map[string][]string{
		"cat in":                     {"Sound: costs a reboot in worker\n", "nosmt"},
		"cat in; echo no >&2; false": {"Not sound: ", "--build fails: no;", "failed before the change too"},
		"grep quiet in":              {"Not sound: the manifests do not build\n", "; run it in this folder"},
		"grep nosmt in":              {"Unknown: the manifests did not build before the change"},
		"grep -o 'nosmt\\|quiet' in | sed 's,.*,{apiVersion: nmstate.io/v1\\, kind: " +
			"NodeNetworkConfigurationPolicy\\, " +
			"metadata: {name: &}},'": {"effect on nodes of NodeNetworkConfigurationPolicy quiet and"},
		"true": {"Unknown: ", "nothing was compared"},
		"yes":  {"past the limit of 64 MiB"},
	} {
		report, err := preview.Trees{From: from, To: to, Build: command}.Preview(t.Context(), preview.Options{})
		if err != nil {
			wantWords(t, err.Error(), words...)
			continue
		}
		wantWords(t, report.Text(false), words...)
	}
}

// BenchmarkEach leaves the builds out, and so gives what a hundred different clusters cost on top of them.
func BenchmarkEach(b *testing.B) {
	var before []string
	for i := range 100 {
		name := "c" + strconv.Itoa(i)
		before = append(before, name+"/a.yaml", fileConfig("50-a", "/etc/a", "old "+name))
	}
	after := strings.Split(strings.ReplaceAll(strings.Join(before, "\x00"), "old", "new"), "\x00")
	trees := preview.Trees{From: onDisk(b, before...), To: onDisk(b, after...)}
	for b.Loop() {
		if _, err := trees.Each(b.Context(), "*", "", preview.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
