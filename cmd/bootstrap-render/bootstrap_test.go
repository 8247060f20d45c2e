package main

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// twoSteps runs both steps as bootkube.sh does, and returns the last run and the folder for the machine-config server.
func twoSteps(t *testing.T, name, release string, firstFlags ...string) (outcome, string) {
	t.Helper()
	assets := fixture.Save(fixture.AfterEarlierSteps(fixture.Assets(name), release), t.TempDir())
	first, mcs := t.TempDir(), t.TempDir()
	got := call(append(fixture.FirstStep(assets, release, first), firstFlags...)...)
	if got.status == exitDone {
		gathered := fixture.Gather(assets, first, t.TempDir())
		got = call(fixture.SecondStep(gathered, release, fixture.ProbeTemplates(), mcs)...)
	}
	return got, mcs
}

func TestTwoStepsGiveTheRecordedNames(t *testing.T) {
	for _, c := range fixture.SampleCases() {
		t.Run(c.Release+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			got, mcs := twoSteps(t, c.Name, c.Release)
			if c.Want == fixture.Refused {
				got.want(t, exitBadInput)
				if len(fixture.Load(mcs)) > 0 {
					t.Error("a refused run wrote files")
				}
				return
			}
			got.want(t, exitDone)
			if !c.Matches(fixture.RenderedNames(mcs)) {
				t.Errorf("got %v, want %s", fixture.RenderedNames(mcs), c.Want)
			}
		})
	}
}

func TestTheSecondStepFollowsTheFirstStepsBuild(t *testing.T) {
	const sizing = "50-worker-auto-sizing-disabled"
	for commit, want := range map[string]bool{"7a56cf004": false, "0a8e1230d": true} {
		got, mcs := twoSteps(t, "plain", "4.20", "--controller-version="+commit)
		got.want(t, exitDone)
		if pool := fixture.Load(mcs)["machine-pools/worker.yaml"]; strings.Contains(string(pool.Data), sizing) != want {
			t.Errorf("%s has %s: %t", commit, sizing, !want)
		}
	}
}

func TestAnAbsentCAFileStopsOnlyOlderReleases(t *testing.T) {
	for release, want := range map[string]int{"4.21": exitBadInput, "4.22": exitDone} {
		got, _ := twoSteps(t, "plain", release, "--kube-ca="+filepath.Join(t.TempDir(), "absent.crt"))
		got.want(t, want)
	}
}

func recorded(name string) fixture.Case {
	cases := fixture.Cases("conformance")
	return cases[slices.IndexFunc(cases, func(c fixture.Case) bool { return c.Release == "4.20" && c.Name == name })]
}

func TestTheDocumentedLinesForBootkube(t *testing.T) {
	blocks := blocksOf(fixture.Text("docs", "bootkube.md"))
	if len(blocks) != 2 {
		t.Fatalf("want the two steps and the copying; got %d blocks", len(blocks))
	}
	podsByCase := map[string][]string{"plain": nil, "platform-baremetal-dual-stack": {"coredns", "keepalived"}}
	for name, pods := range podsByCase {
		assets := fixture.Save(fixture.AfterEarlierSteps(fixture.Assets(name), "4.20"), t.TempDir())
		root := t.TempDir()
		script(t, assets, blocks[0].commands+blocks[1].commands, "ROOT="+root, "VERSION="+fixture.Version("4.20"),
			"PAYLOAD="+fixture.PayloadDir("4.20"), "TEMPLATES="+fixture.ProbeTemplates(),
			"RELEASE_IMAGE="+fixture.ReleaseImage)
		got := fixture.RenderedNames(filepath.Join(root, "etc", "mcs", "bootstrap"))
		if !recorded(name).Matches(got) {
			t.Errorf("%s: got %v", name, got)
		}
		assertNoRenderedConfigIn(t, assets)
		host := fixture.Load(filepath.Join(root, "etc", "kubernetes"))
		wanted := []string{"manifests/machineconfigoperator-bootstrap-pod.yaml"}
		for _, pod := range pods {
			wanted = append(wanted, "manifests/"+pod+".yaml")
		}
		isMissing := func(file string) bool { return host[file] == nil }
		if len(host) != 1+2*len(pods) || slices.ContainsFunc(wanted, isMissing) {
			t.Errorf("%s: the host has %v", name, slices.Sorted(maps.Keys(host)))
		}
	}
}

// assertNoRenderedConfigIn is for the installer's folder, which a log bundle copies.
func assertNoRenderedConfigIn(t *testing.T, assets string) {
	t.Helper()
	for name, file := range fixture.Load(assets) {
		if strings.Contains(string(file.Data), "/var/lib/kubelet/config.json") && !strings.Contains(name, "prepull") {
			t.Errorf("%s has the nodes' pull secret", name)
		}
	}
}

func TestHyperShiftsCall(t *testing.T) {
	assets := fixture.AfterEarlierSteps(fixture.Assets("topology-hosted"), "4.20")
	config := fixture.With(nil, "install-config.yaml", "apiVersion: v1\nplatform: {none: {}}\n",
		"root-ca.crt", "the CA")
	for name, file := range assets {
		config[strings.Replace(path.Base(name), ".yml", ".yaml", 1)] = file
	}
	dir := fixture.Save(config, t.TempDir())
	theirs := fixture.MachineConfig("50-theirs", "worker", "kernelArguments: [theirs]")
	dest := fixture.Save(fixture.With(nil, "bootstrap/manifests/theirs.yaml", theirs), t.TempDir())
	in := func(name string) string { return filepath.Join(dir, name) }
	call("--v=2", "bootstrap", "--logtostderr", "--dest-dir="+dest, "--payload-version="+fixture.Version("4.20"),
		"--image-references="+filepath.Join(fixture.PayloadDir("4.20"), "image-references"),
		"--root-ca="+in("root-ca.crt"), "--kube-ca="+in("root-ca.crt"),
		"--config-file="+in("install-config.yaml"),
		"--pull-secret="+in("openshift-config-secret-pull-secret.yaml"),
		"--infra-config-file="+in("cluster-infrastructure-02-config.yaml"),
		"--network-config-file="+in("cluster-network-02-config.yaml"),
		"--proxy-config-file="+in("cluster-proxy-01-config.yaml"),
		"--dns-config-file="+in("cluster-dns-02-config.yaml"),
		"--additional-trust-bundle-config-file="+in("absent.yaml"),
		"--additional-trust-bundle-config-file="+in("absent-too.yaml"),
	).want(t, exitDone)

	pool := fixture.New("machineconfiguration.openshift.io/v1", "MachineConfigPool", "master").
		Set("worker", "spec", "machineConfigSelector", "matchLabels", manifests.RoleLabel)
	written := fixture.Load(filepath.Join(dest, "bootstrap", "manifests"))
	gathered := fixture.With(written, "master.machineconfigpool.yaml", pool.YAML())
	gathered["99_feature-gate.yaml"] = config["99_feature-gate.yaml"]
	mcs := t.TempDir()
	manifestDir := fixture.Save(gathered, t.TempDir())
	call(fixture.SecondStep(manifestDir, "4.20", fixture.ProbeTemplates(), mcs)...).want(t, exitDone)

	// The server follows a pool's status to its MachineConfig.
	served := fixture.Load(mcs)
	name := fixture.Parse(served["machine-pools/master.yaml"].Data)[0].Str("status", "configuration", "name")
	args := fixture.Parse(served["machine-configs/"+name+".yaml"].Data)[0].List("spec", "kernelArguments")
	if !slices.Contains(args, "theirs") {
		t.Errorf("%s has the arguments %v", name, args)
	}
}

func TestThePayloadStandsInForTheImageFlags(t *testing.T) {
	assets := fixture.Save(fixture.Assets("plain"), t.TempDir())
	osImage := fixture.New("v1", "ConfigMap", "openshift-machine-config-operator/machine-config-osimageurl").
		Set("example.com/os:own", "data", "osImageURL")
	own := filepath.Join(fixture.Save(fixture.With(nil, "os.yaml", osImage.YAML()), t.TempDir()), "os.yaml")
	config := func(flags ...string) fixture.Object {
		dest := t.TempDir()
		isReferences := func(arg string) bool { return strings.HasPrefix(arg, "--image-references") }
		args := slices.DeleteFunc(fixture.FirstStep(assets, "4.20", dest), isReferences)
		call(append(args, flags...)...).want(t, exitDone)
		written := fixture.Load(dest)["bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml"]
		return fixture.Parse(written.Data)[0]
	}
	byReferences := config("--image-references", filepath.Join(fixture.PayloadDir("4.20"), "image-references"))
	if diff := gocmp.Diff(byReferences, config("--release-manifests", fixture.PayloadDir("4.20"))); diff != "" {
		t.Error(diff)
	}
	byFlags := config("--machine-config-operator-image=example.com/mco", "--infra-image=example.com/pod",
		"--osimg-config-file", own)
	if byFlags.Str("spec", "images", "infraImageKey") != "example.com/pod" ||
		!strings.Contains(byFlags.YAML(), "example.com/os:own") {
		t.Errorf("got %s", byFlags.YAML())
	}
}
