package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// saved writes one file, and returns its path.
func saved(t *testing.T, name, text string) string {
	t.Helper()
	return filepath.Join(fixture.Save(fixture.With(nil, name, text), t.TempDir()), name)
}

func TestNoControlCharacterReachesTheTerminal(t *testing.T) {
	const inYAML, raw = `\e[31m\u009b\u202e\nforged`, "\x1b\u009b\u202e"
	spec := fixture.OneFile(`"/etc/a`+inYAML+`"`, "data:,%1B%C2%9B") +
		"\n  kernelArguments: [\"a=" + inYAML + "\"]\n  osImageURL: \"a" + inYAML + `"`
	before := saved(t, "a.yaml", fixture.MachineConfig("50-a", "worker", "fips: false"))
	after := saved(t, "b.yaml", fixture.MachineConfig("50-a", "worker", spec))
	for _, args := range [][]string{
		{"show", after}, {"diff", before, after}, {"diff", "--summary", before, after}, {"plan", before, after},
	} {
		for _, format := range []string{"text", "json"} {
			o := call(append(args, "-o", format)...)
			said := o.stdout + o.stderr
			steers := strings.ContainsAny(said, raw) || strings.Contains(said, "\nforged")
			if steers || !strings.Contains(said, `\u202e`) {
				t.Errorf("%s as %s: %q", args[0], format, said)
			}
		}
	}
	if said := call("show", "no"+raw).want(t, exitBadInput).stderr; strings.ContainsAny(said, raw) {
		t.Errorf("got %q", said)
	}
}

func TestShowGivesAPipeTheExactBytes(t *testing.T) {
	config := fixture.MachineConfig("50-a", "worker", fixture.OneFile("/etc/motd", "data:,%1B%5B1m%0D%0A%FF"))
	if got := callWith(config, "show", "-", "/etc/motd").want(t, exitDone).stdout; got != "\x1b[1m\r\n\xff" {
		t.Errorf("got %q", got)
	}
}

func TestASourcePicksAConfigByName(t *testing.T) {
	dump := saved(t, "dump#1.yaml", fixture.MachineConfig("rendered-worker-a", "''", "fips: false")+"---\n"+
		fixture.MachineConfig("rendered-worker-b", "''", "kernelArguments: [nosmt]"))
	a, b := dump+"#rendered-worker-a", dump+"#rendered-worker-b"
	call("show", dump).want(t, exitDone)
	call("show", b).want(t, exitDone, "pool worker: rendered-worker-b", "nosmt")
	call("diff", a, b).want(t, exitDiffers, "rendered-worker-a -> rendered-worker-b", "gained nosmt")
	call("plan", b, a).want(t, exitDiffers, "rendered-worker-b -> rendered-worker-a", "cost: reboot")
	call("show", a+"c").want(t, exitBadInput, `did you mean "rendered-worker-a"?`)
}

func TestPlanFailsFromALevelUp(t *testing.T) {
	before := saved(t, "a.yaml", fixture.MachineConfig("50-a", "worker", "fips: false"))
	plan := func(spec string, more ...string) outcome {
		after := fixture.MachineConfig("50-a", "worker", spec)
		return callWith(after, append([]string{"plan", before, "-"}, more...)...)
	}
	const reboots, refused = "kernelArguments: [a]", "fips: true"
	reloads := fixture.OneFile("/etc/containers/policy.json", "data:,%7B%7D")
	plan(reloads).want(t, exitDiffers)
	plan(reloads, "--fail-on=reboot").want(t, exitDone)
	plan(reboots, "--fail-on=reboot").want(t, exitDiffers)
	plan(reboots, "--fail-on=refused", "-o=json").want(t, exitDone, `"refused": false`)
	plan(refused, "--fail-on=refused", "-o=json").want(t, exitDiffers, `"refused": true`)
	plan(refused, "--fail-on=rebot").want(t, exitBadInput, `did you mean "reboot"?`)
}

func TestPlanReadsWhatAnOutputFolderRecords(t *testing.T) {
	plain, out := fixture.Assets("plain"), t.TempDir()
	call(installArgs(t, "render", plain, "--dest-dir", out)...).want(t, exitDone)
	call("plan", out, out, "--all-images").want(t, exitDiffers, "pull prepull-worker-")

	cluster, next := fixture.Install(plain, "4.20"), t.TempDir()
	cluster.AddResults(fixture.Load(out))
	fips := saved(t, "fips.yaml", fixture.MachineConfig("50-fips", "worker", "fips: true"))
	callWith(cluster.Dump(), "sync", "--cluster=-", "--apply", fips, "--dest-dir", next)
	call("plan", out, next, "--fail-on=refused").want(t, exitDiffers, "error: spec.fips")
}
