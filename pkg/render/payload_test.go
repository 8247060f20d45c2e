package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestPayloadForms(t *testing.T) {
	payload, assets := payloadOf("4.20"), fixture.Assets("plain")
	want := mustRender(t, read(payload, assets), probe())
	imagesJSON := fixture.Parse(payload[imagesFile].Data)[0].Str("data", "images.json")
	joined := "apiVersion: v1\nkind: Pod\n---\n" + string(payload[imagesFile].Data) +
		"---\n" + string(payload[osImageFile].Data)
	const brokenCRD = "kind: CustomResourceDefinition\nnames:\n  kind: FeatureGate\n\tbroken"
	for name, form := range map[string]fixture.Files{
		"bare images.json": fixture.With(without(payload, imagesFile, "image-references"), "images.json", imagesJSON),
		"tags alone":       without(payload, imagesFile),
		"no metadata":      without(payload, "release-metadata", "image-references"),
		"one file":         fixture.With(without(payload, imagesFile, osImageFile), "all.yaml", joined),
		"others unparsed":  fixture.With(payload, "crd.yaml", brokenCRD),
	} {
		t.Run(name, func(t *testing.T) { wantSameNames(t, mustRender(t, read(form, assets), probe()), want) })
	}
	differing := mustRender(t, read(edited(payload, "image-references", "sha256:dda1", "sha256:0000"), assets), probe())
	wantSameNames(t, differing, want)
	wantFinding(t, differing.Findings, "[image-mismatch]", "pod")

	old := mustRender(t, plain("4.4"), probe())
	wantFinding(t, old.Findings, "4.4.0", "not among the supported releases")
	if got := old.Pool("worker").Config.Spec.OSImageURL; !strings.Contains(got, "sha256:ab4810") {
		t.Errorf("osImageURL is %q, not the older ConfigMap's", got)
	}
}

func TestPayloadPolicyAndGates(t *testing.T) {
	signs := func(in *manifests.Input) bool {
		policy := contentOf(t, mustRender(t, in, probe()), "worker", "/etc/containers/policy.json")
		return strings.Contains(policy, "sigstoreSigned")
	}
	unmanaged := fixture.Object{
		"group": "config.openshift.io", "kind": "ClusterImagePolicy", "name": "openshift", "unmanaged": true,
	}
	override := fixture.New("config.openshift.io/v1", "ClusterVersion", "version").
		Set([]fixture.Object{unmanaged}, "spec", "overrides")
	overridden := plain("4.21", "manifests/cvo.yaml", override.YAML())
	hosted := plain("4.21")
	hosted.Payload.Profile = "ibm-cloud-managed"
	if !signs(plain("4.21")) || signs(plain("4.20")) || signs(overridden) || signs(hosted) {
		t.Error("the payload's policy must count by feature set, profile and overrides")
	}
	gate := "apiVersion: config.openshift.io/v1\nkind: FeatureGate\nmetadata: {name: cluster}\nspec: {}\n" +
		"status: {featureGates: [{version: 4.20.30, enabled: [{name: Only}]}]}"
	gated := mustRender(t, plain("4.20", "manifests/gate.yaml", gate), probe())
	conf := contentOf(t, gated, "worker", "/etc/kubernetes/kubelet.conf")
	if !strings.Contains(conf, "featureGates:\n  Only: true\nf") {
		t.Errorf("the assets' status did not win:\n%s", conf)
	}
}

func TestOSStreams(t *testing.T) {
	const streams = "apiVersion: machineconfiguration.openshift.io/v1alpha1\nkind: OSImageStream\n" +
		"metadata: {name: cluster}\nstatus: {defaultStream: rhel-9, " +
		"availableStreams: [{name: rhel-9, osImage: nine}, {name: rhel-10, osImage: ten}]}\n"
	worker := fixture.Install(fixture.Assets("plain"), "4.22")["MachineConfigPool worker"].
		Set("rhel-10", "spec", "osImageStream", "name").YAML()
	preview := func(release string, more ...string) *manifests.Input {
		assets := fixture.With(fixture.Assets("gates-tech-preview"), "openshift/x.yaml", strings.Join(more, "---\n"))
		return read(payloadOf(release), assets)
	}
	for release, want := range map[string][]string{"4.21": {"nine", "nine", "ten"}, "4.22": {"ten", "nine", "ten"}} {
		wantFinding(t, mustRender(t, preview(release), probe()).Findings, "[needs-registry]")
		var got []string
		for _, pool := range mustRender(t, preview(release, streams, worker, customPool("infra")), probe()).Pools {
			got = append(got, pool.Config.Spec.OSImageURL)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: infra, master and worker have %v, want %v", release, got, want)
		}
		if _, refused := findingsOf(preview(release, worker), probe()); !refused {
			t.Errorf("%s: a stream with unknown images rendered", release)
		}
		ownImage := fixture.MachineConfig("os", "worker", "osImageURL: mine")
		_, refused := findingsOf(preview(release, streams, worker, ownImage), probe())
		if refused != (release == "4.22") {
			t.Errorf("%s: a stream beside osImageURL is refused: %t", release, refused)
		}
	}
}

func TestOrigins(t *testing.T) {
	spec := fixture.OneFile("/etc/probe/winner", "data:,me") + "\n  kernelArguments: [quiet]"
	mine := fixture.MachineConfig("50-mine", "worker", spec)
	assets := fixture.With(fixture.Assets("platform-aws"), "openshift/mine.yaml", mine)
	got := map[string][]render.Writer{}
	for _, origin := range mustRender(t, read(payloadOf("4.20"), assets), probe()).Pool("worker").Origins {
		got[origin.Name] = origin.Writers
		if len(origin.Writers) == 0 {
			t.Errorf("%s has no writer", origin.Name)
		}
	}
	for name, want := range map[string][]render.Writer{
		"/etc/probe/winner": {
			{MachineConfig: "00-worker", File: "templates/common/_base/files/winner.yaml"},
			{MachineConfig: "00-worker", File: "templates/common/aws/files/winner.yaml"},
			{MachineConfig: "50-mine", File: "openshift/mine.yaml", Line: 8},
		},
		"quiet": {{MachineConfig: "50-mine", File: "openshift/mine.yaml", Line: 7}},
	} {
		if !slices.Equal(got[name], want) {
			t.Errorf("%s: got %v, want %v", name, got[name], want)
		}
	}
}
