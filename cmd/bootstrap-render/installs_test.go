package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// savedAs returns the path of a new file.
func savedAs(t *testing.T, name, content string) string {
	t.Helper()
	return filepath.Join(fixture.Save(fixture.With(nil, name, content), t.TempDir()), name)
}

func renderOf(t *testing.T, release, assets string, more ...string) outcome {
	t.Helper()
	return call(append([]string{
		"render", "--release-manifests", fixture.PayloadDir(release), "--assets", assets, "--dest-dir", t.TempDir(),
		"--release-image", fixture.ReleaseImage,
	}, more...)...)
}

// agentConfigImage has the sectors of an ISO image, with a gzipped cpio archive of one file in one of them.
func agentConfigImage(name, content string) string {
	var image bytes.Buffer
	image.WriteString(strings.Repeat("\x00", 0x8001) + "CD001" + strings.Repeat("\x00", 20*2048-0x8006))
	archive := gzip.NewWriter(&image)
	for _, file := range [][2]string{{name, content}, {"TRAILER!!!", ""}} {
		head := fmt.Sprintf("070701%08X%08X%032X%08X%032X%08X%08X%s\x00",
			1, 0o100600, 0, len(file[1]), 0, len(file[0])+1, 0, file[0])
		for _, part := range []string{head, file[1]} {
			_, _ = archive.Write([]byte(part + strings.Repeat("\x00", -len(part)&3)))
		}
	}
	_ = archive.Close()
	return image.String() + strings.Repeat("\x00", 2048)
}

func TestCheckReadsTheManifestsInsideAnInstall(t *testing.T) {
	for kernel, status := range map[string]int{"realtime": exitDone, "fast": exitDiffers} {
		own := fixture.MachineConfig("50-own", "worker", "kernelType: "+kernel)
		assets := fixture.With(fixture.Assets("plain"), "openshift/own.yaml", own)
		config := oci.BootstrapIgnition(assets, fixture.ReleaseImage)
		bundle := fixture.With(fixture.Below("log-bundle-1/rendered-assets/openshift", assets),
			"log-bundle-1/resources/machineconfigs.json", fixture.MachineConfig("50-own", "worker", "fips: false"))
		const extra = "etc/assisted/extra-manifests/own.yaml"
		image := agentConfigImage("/"+extra, own)
		for name, got := range map[string]outcome{
			"a renamed config": call("check", savedAs(t, "saved.json", config)),
			"a pipe":           callWith(config, "check", "-"),
			"the folder":       call("check", filepath.Dir(savedAs(t, "bootstrap.ign", config))),
			"a single node's":  call("check", filepath.Dir(savedAs(t, "bootstrap-in-place-for-live-iso.ign", config))),
			"a bundle":         call("check", fixture.Save(bundle, t.TempDir())),
			"a packed bundle":  callWith(string(fixture.Pack(bundle, "tar.gz")), "check", "-"),
			"a config ISO":     call("check", savedAs(t, "site.iso", image)),
			"an ISO's folder":  call("check", filepath.Dir(savedAs(t, "agentconfig.noarch.iso", image))),
			"an agent's":       callWith(fixture.NodeConfig(fixture.With(nil, extra, own)), "check", "-"),
		} {
			isNamed := strings.Contains(got.stdout, "own.yaml:")
			if got.status != status || isNamed != (status == exitDiffers) || strings.Contains(got.stdout, "warning") {
				t.Errorf("%s with the kernel %s: got %+v", name, kernel, got)
			}
		}
	}
}

func TestCheckSaysWhatItCouldNotReadOfAnInstall(t *testing.T) {
	bundle := fixture.Below("rendered-assets/openshift", fixture.Assets("plain"))
	call("check", fixture.Save(bundle, t.TempDir())).want(t, exitDone, "part of the input was not read", "secret")
	call("check", filepath.Dir(savedAs(t, "bootstrap.ign", `{"ignition": {`))).want(t, exitDiffers, "bootstrap.ign:1")
	agents := savedAs(t, "agent-cluster-install.yaml", "{apiVersion: a.example.com/v1, kind: A, metadata: {name: a}}")
	call("check", filepath.Dir(agents)).want(t, exitDone, "part of the input was not read", "openshift/")
	whole := fixture.With(nil, "bootstrap.ign", oci.BootstrapIgnition(fixture.Assets("plain"), fixture.ReleaseImage),
		"auth/kubeconfig", "apiVersion: v1\nclusters: []\n")
	call("check", fixture.Save(whole, t.TempDir())).want(t, exitDone, "no mistakes found: ")
	image := agentConfigImage("/etc/assisted/extra-manifests/a.yaml", "")
	call("check", savedAs(t, "cut.iso", image[:20*2048+30])).want(t, exitBadInput, "damaged")
}

func TestWhatIsOrdinaryAtInstallPassesStrict(t *testing.T) {
	for name, code := range map[string]string{"own-manifests": "[first-boot-only]", "blocked": "[payload-shut-out]"} {
		config := fixture.Path("testdata", "installs", name+".ign")
		said := renderOf(t, "4.16", config, "--templates=embedded").want(t, exitDone, code).stderr
		if regexp.MustCompile(`: warning: .*` + regexp.QuoteMeta(code)).MatchString(said) {
			t.Error(said)
		}
		call("check", "--strict", config).want(t, exitDone) // the first has cgroup v1, which 4.16 still takes
	}
	partition := fixture.MachineConfig("98-var", "worker", fixture.Ignition("storage: {disks: [{device: /dev/vda}]}"))
	callWith(partition, "check", "--strict", "-").want(t, exitDiffers, "[first-boot-only]")
}

func TestMissingCertificatesWarnOnlyWhereTheyReachAName(t *testing.T) {
	bare := fixture.Assets("plain")
	for name := range bare {
		if strings.HasPrefix(name, "tls/") {
			delete(bare, name)
		}
	}
	const template = "mode: 0644\npath: /etc/a\ncontents: {inline: '%s'}\n"
	for printed, code := range map[string]string{
		"{{len .KubeAPIServerServingCAData}}": "[name-unknown]", "{{len .Images}}": "[no-certificates]",
	} {
		file := fmt.Sprintf(template, printed)
		set := fixture.With(nil, "master/00-master/_base/files/a.yaml", file,
			"worker/00-worker/_base/files/a.yaml", file)
		for name, probe := range fixture.Load(fixture.ProbeTemplates()) {
			if !strings.Contains(string(probe.Data), "CAData") {
				set[name] = probe
			}
		}
		templates := fixture.Save(set, t.TempDir())
		renderOf(t, "4.20", fixture.Save(bare, t.TempDir()), "--templates", templates).want(t, exitDone, code)
	}
}

func TestExpiredCertificatesAreANoteToRenderAndCheck(t *testing.T) {
	for _, left := range []time.Duration{time.Hour, -time.Hour} {
		signer := fixture.CertificateUntil(time.Now().Add(left))
		assets := fixture.With(fixture.Assets("plain"), "tls/signer.crt", signer)
		config := savedAs(t, "bootstrap.ign", oci.BootstrapIgnition(assets, fixture.ReleaseImage))
		for _, got := range []outcome{
			renderOf(t, "4.20", config, "--templates=embedded"), call("check", "--strict", config),
		} {
			got.want(t, exitDone)
			if said := got.stdout + got.stderr; strings.Contains(said, "signer.crt: note:") != (left < 0) {
				t.Errorf("with %v left: %s", left, said)
			}
		}
	}
}

func TestRenderSaysWhyAnAgentBasedInstallHasNoNames(t *testing.T) {
	folder := fixture.Save(fixture.With(nil, "cluster-manifests/agent-cluster-install.yaml", ""), t.TempDir())
	for _, assets := range []string{
		folder, filepath.Join(folder, "cluster-manifests"),
		savedAs(t, "site.iso", agentConfigImage("/etc/assisted/manifests/infraenv.yaml", "")),
	} {
		renderOf(t, "4.20", assets).want(t, exitBadInput, "[agent-install]", "/opt/openshift")
	}
}

func TestASingleNodesFolderIsRendered(t *testing.T) {
	config := oci.BootstrapIgnition(fixture.Assets("plain"), fixture.ReleaseImage)
	folder := filepath.Dir(savedAs(t, "bootstrap-in-place-for-live-iso.ign", config))
	renderOf(t, "4.20", folder).want(t, exitDone, "rendered-master-")
}

func TestTheFirstStepReadsAReleaseThroughTheInstallsMirror(t *testing.T) {
	const closedPort = "127.0.0.1:1"
	p := publish(t, closedPort)
	mirrors := "{apiVersion: config.openshift.io/v1, kind: ImageDigestMirrorSet, metadata: {name: a}, spec: " +
		"{imageDigestMirrors: [{source: '" + closedPort + "', mirrors: ['" + p.registry.Host + "'], " +
		"mirrorSourcePolicy: NeverContactSource}]}}"
	for _, file := range []string{"manifests/mirrors.yaml", "openshift/mirrors.yaml"} {
		assets := fixture.Save(fixture.With(fixture.Assets("plain"), file, mirrors), t.TempDir())
		isReferences := func(arg string) bool { return strings.HasPrefix(arg, "--image-references") }
		args := slices.DeleteFunc(fixture.FirstStep(assets, "4.20", t.TempDir()), isReferences)
		call(append(args, p.imageFlags(t)...)...).want(t, exitDone)
	}
}
