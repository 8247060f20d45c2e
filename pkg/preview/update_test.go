package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const machineAPI = "machineconfiguration.openshift.io/v1"

func desiring(version string) string {
	return object("config.openshift.io/v1", "ClusterVersion", "version",
		"spec: {desiredUpdate: {version: "+version+"}}")
}

func TestADesiredUpdateRebootsEveryPool(t *testing.T) {
	wantWords(t, edit(t, desiring("4.17.3"), desiring("4.18.1"), preview.Options{}),
		"Sound: updates the cluster to 4.18.1; costs a reboot in master and worker\n", "a new 4.17.3 cluster")
	wantWords(t, edit(t, desiring("4.20.1"), desiring(fixture.Version("4.20")), withCluster(t)),
		"Sound: no node changes\n")
	wantWords(t, edit(t, desiring("4.17.3"), "", preview.Options{}), "Sound: no node changes\n")
	wantWords(t, edit(t, desiring("4.17.3"), desiring("4.19.1"), preview.Options{}), "Not sound: no-go", "in turn")
	wantWords(t, edit(t, desiring("4.18.3"), desiring("4.19.1"), preview.Options{},
		"a.yaml", config("Node", "{cgroupMode: v1}")),
		"Not sound: no-go for the update to 4.19.1; 1 error", "spec.cgroupMode")
}

// updating has the example cluster, which holds the given manifests too, take the next release.
func updating(t *testing.T, held ...string) preview.Options {
	t.Helper()
	return updatingTo(t, "4.21", templates.Default(), held...)
}

func updatingTo(t *testing.T, release string, set *templates.Set, held ...string) preview.Options {
	t.Helper()
	payload, err := manifests.ReadPayload(manifests.Dir(fixture.PayloadDir(release)))
	if err != nil {
		t.Fatal(err)
	}
	payload.Image = "next.example.com/release@sha256:" + strings.Repeat("1", 64)
	opts := withCluster(t, held...)
	opts.Release = clustersync.SourceFunc(func(*manifests.Input) (*manifests.Payload, render.Options, error) {
		return payload, render.Options{Templates: set}, nil
	})
	return opts
}

func TestAnUpdateStartsWithGoOrNoGo(t *testing.T) {
	next := fixture.Version("4.21")
	wantWords(t, change(t, nil, nil, updating(t)).Text(false),
		"Sound: go for the update to "+next, "costs a reboot in master and worker\n", "1. pull ")
	wantWords(t, edit(t, "", desiring("4.21.999"), updating(t)), "Unknown: ", "asks for 4.21.999")

	degraded := `{apiVersion: v1, kind: Node, metadata: {name: extra-1, labels: {node-role.kubernetes.io/worker: ""},
  annotations: {machineconfiguration.openshift.io/state: Degraded}}}`
	mirrors := object("config.openshift.io/v1", "ImageDigestMirrorSet", "m",
		"spec: {imageDigestMirrors: [{source: quay.example.com, mirrors: [mirror.example.com/quay]}]}")
	for _, c := range []struct{ held, applied, words string }{
		{degraded, "", "the pool is degraded"},
		{fixture.MachineConfig("50-os", "worker", "{osImageURL: os.example.com/own:1}"), "", "pins the OS image"},
		{"", object(machineAPI, "MachineConfigPool", "worker", "spec: {paused: true}"), "the pool is paused"},
		{mirrors, "", "none of them covers next.example.com/release"},
	} {
		var held []string
		if c.held != "" {
			held = append(held, c.held)
		}
		lines := strings.Split(edit(t, "", c.applied, updating(t, held...)), "\n")
		if !strings.HasPrefix(lines[0], "Not sound: no-go for the update to "+next) ||
			!strings.Contains(lines[1], c.words) {
			t.Errorf("want the blocker %q first, got:\n%s", c.words, strings.Join(lines[:2], "\n"))
		}
	}
}

func TestWhatTheNextReleaseNoLongerTakesBlocksTheUpdate(t *testing.T) {
	wasm := fixture.MachineConfig("50-wasm", "worker", "{extensions: [wasm]}")
	swap := kubeletConfig("250, failSwapOn: false")
	for _, c := range []struct{ held, before, last, first, words string }{
		{wasm, "4.20.1", "4.21.1", "4.22.1", "spec.extensions"},
		{swap, "4.19.1", "4.20.1", "4.21.1", "spec.kubeletConfig.failSwapOn"},
	} {
		updated := func(from, to string) string {
			return edit(t, desiring(from), desiring(to), preview.Options{}, "held.yaml", c.held)
		}
		wantWords(t, updated(c.before, c.last), "Sound: updates the cluster to "+c.last+"; costs")
		lines := strings.Split(updated(c.last, c.first), "\n")
		wantWords(t, lines[0], "Not sound: no-go for the update to "+c.first+"; 1 error")
		wantWords(t, lines[1], "held.yaml:", c.words)
	}
	// The object may be on the cluster alone.
	wantWords(t, change(t, nil, nil, updating(t, swap)).Text(false), "Not sound: no-go", "failSwapOn")
}

func TestAnUpdateWithoutItsTemplatesHasNoNewNames(t *testing.T) {
	wantWords(t, change(t, nil, nil, updatingTo(t, "4.21", nil)).Text(false), "Sound: go for",
		"-> (new name not known)")
}

func TestASkippedReleaseIsToldOnce(t *testing.T) {
	text := change(t, nil, nil, updatingTo(t, "4.22", templates.Default())).Text(false)
	wantWords(t, text, "Not sound: no-go", "in turn")
	if strings.Contains(text, "--through") {
		t.Errorf("a flag of another command is advised:\n%s", text)
	}
}
