package osimage_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/osimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Streams from labels are held to upstream's names in test/releases. These tests are of the other sources.

func sources(version string) osimage.Sources {
	in := &manifests.Input{}
	in.FeatureGate = &manifests.FeatureGate{}
	in.Payload.Version = version
	in.Payload.OSImage = manifests.OSImage{Base: "nine", Extensions: "nine-extensions"}
	in.Payload.Tags = map[string]string{
		"rhel-coreos": "nine", "rhel-coreos-extensions": "nine-extensions",
		"rhel-coreos-10": "ten", "rhel-coreos-10-extensions": "ten-extensions", "pod": "pod",
	}
	pools := make([]manifests.MachineConfigPool, 3)
	pools[0].Name, pools[1].Name, pools[2].Name = "master", "worker", "infra"
	return osimage.Sources{
		Input: in, Release: in.Payload.OSImage, Pools: pools,
		Gates: map[string]bool{"OSStreams": true}, Rules: release.For(version),
	}
}

func withStatus(s osimage.Sources) osimage.Sources {
	object := &manifests.OSImageStream{}
	object.Status.DefaultStream = "rhel-9"
	object.Status.AvailableStreams = []manifests.OSStream{
		{Name: "rhel-9", OSImage: "status-nine"}, {Name: "rhel-10", OSImage: "status-ten"},
	}
	s.Input.OSImageStream = object
	return s
}

func codesOf(log *report.Log) string {
	var codes []string
	for _, f := range log.Findings() {
		codes = append(codes, f.Code)
	}
	return strings.Join(codes, " ")
}

// wantImages takes the images of master, worker and infra, and the findings' codes.
func wantImages(t *testing.T, s osimage.Sources, want, wantCodes string) {
	t.Helper()
	var log report.Log
	images := osimage.Choose(s, &log)
	got := images.Of("master").Base + " " + images.Of("worker").Base + " " + images.Of("infra").Base
	if got != want || codesOf(&log) != wantCodes {
		t.Errorf("got %q with %v, want %q with %q", got, log.Findings(), want, wantCodes)
	}
}

func TestAGuessFromTagsWarns(t *testing.T) {
	wantImages(t, sources("5.0"), "ten ten ten", finding.CodeNeedsRegistry)
	wantImages(t, sources("4.23"), "nine nine nine", finding.CodeNeedsRegistry)

	untagged := sources("5.0")
	untagged.Input.Payload.Tags = nil
	wantImages(t, untagged, "nine nine nine", finding.CodeNeedsRegistry)

	untagged.Pools[0].Spec.OSImageStream.Name = "rhel-10"
	wantImages(t, untagged, "nine nine nine", finding.CodeNeedsRegistry+" "+finding.CodeMissingInput)
}

func TestAStatusSettlesTheStreams(t *testing.T) {
	s := withStatus(sources("5.0"))
	wantImages(t, s, "status-nine status-nine status-nine", "")

	s.Input.OSImageStream.Spec.DefaultStream = "rhel-10"
	wantImages(t, s, "status-ten status-ten status-ten", "")
}

func TestAnotherReleasesStatusGivesOnlyTheDefault(t *testing.T) {
	s := withStatus(sources("5.0"))
	s.Input.Payload.ControllerVersion = "new"
	s.Input.OSImageStream.Annotations = map[string]string{
		"machineconfiguration.openshift.io/release-image-version": "old",
	}
	wantImages(t, s, "nine nine nine", finding.CodeNeedsRegistry)
}

func TestACustomPoolFollowsWorker(t *testing.T) {
	for version, want := range map[string]string{
		"4.21": "status-nine status-ten status-nine",
		"4.22": "status-nine status-ten status-ten",
	} {
		s := withStatus(sources(version))
		s.Pools[1].Spec.OSImageStream.Name = "rhel-10"
		wantImages(t, s, want, "")
	}
}

func TestAnUpgradedClusterKeepsTheDefaultOfItsInstall(t *testing.T) {
	s := sources("5.0")
	s.Input.Cluster, s.Input.ClusterVersion = &manifests.Cluster{}, &manifests.ClusterVersion{}
	s.Input.ClusterVersion.Status.Other = manifests.Other{"history": json.RawMessage(`[
		{"state": "Completed", "version": "5.0.0", "completionTime": "2026-10-01T00:00:00Z"},
		{"state": "Completed", "version": "4.22.3", "completionTime": "2026-07-01T00:00:00Z"}]`)}
	wantImages(t, s, "nine nine nine", finding.CodeNeedsRegistry)
}

func TestRuncOnAPoolsOwnImage(t *testing.T) {
	runc := ignition.TextFile("/etc/crio/crio.conf.d/50-runc", []byte("crio.runtime.default_runtime = 'runc'"))
	merged := &ignition.Config{Storage: types.Storage{Files: []types.File{runc}}}
	s := withStatus(sources("5.0"))
	s.Input.Payload.ImageLabels = map[string]map[string]string{
		"own-nine": {"containers.bootc": "1", "io.openshift.os.streamclass": "rhel-9"},
		"own-ten":  {"containers.bootc": "1", "io.openshift.os.streamclass": "rhel-10"},
	}
	for image, want := range map[string]string{
		"own-nine": "", "own-ten": finding.CodeInvalidValue, "unread": finding.CodeNeedsRegistry,
	} {
		var log report.Log
		osimage.Choose(s, &log).Check(&s.Pools[1], image, merged, &log)
		if got := codesOf(&log); got != want {
			t.Errorf("%s: got %q, want %q", image, got, want)
		}
	}
}

func TestOnlyImagesThatMatterAreInspected(t *testing.T) {
	withGate := func(s osimage.Sources, side string) *manifests.Input {
		gate := `{"status": {"featureGates": [{"version": "5.0", "` + side + `": [{"name": "OSStreams"}]}]}}`
		if err := json.Unmarshal([]byte(gate), s.Input.FeatureGate); err != nil {
			t.Fatal(err)
		}
		return s.Input
	}
	want := []string{"nine", "nine-extensions", "ten", "ten-extensions"}
	if got := osimage.ImagesToInspect(withGate(sources("5.0"), "enabled")); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := osimage.ImagesToInspect(withGate(sources("5.0"), "disabled")); got != nil {
		t.Errorf("with the gate off, got %v", got)
	}
	if got := osimage.ImagesToInspect(withGate(withStatus(sources("5.0")), "enabled")); got != nil {
		t.Errorf("with a status, got %v", got)
	}
}
