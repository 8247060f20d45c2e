package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// syncOf runs sync on a dump, with the probe templates.
func syncOf(dump string, more ...string) outcome {
	return callWith(dump, append([]string{"sync", "--cluster=-", "--templates", fixture.ProbeTemplates()}, more...)...)
}

func savedChange(t *testing.T, text string) string {
	t.Helper()
	return filepath.Join(fixture.Save(fixture.With(nil, "change.yaml", text), t.TempDir()), "change.yaml")
}

func TestSyncDeletesByKindAndNameBeforeItApplies(t *testing.T) {
	dumps := fixture.Dumps("machineconfig-comes-and-goes")
	gone := savedChange(t, "kind: MachineConfig\nmetadata: {name: 50-args}\n")
	syncOf(dumps[1], "--delete", gone).want(t, 1, fixture.Listed(dumps[3]).RenderedNames()[1])
	again := savedChange(t, fixture.MachineConfig("50-args", "worker", "kernelArguments: [nosmt]"))
	syncOf(dumps[1], "--apply", again, "--delete", gone).want(t, 0)
}

func TestSyncUpgradesThroughAPayload(t *testing.T) {
	dumps := fixture.Dumps("upgrade-4.18-to-4.20")
	through, end := "--through="+fixture.PayloadDir("4.19"), "--release-manifests="+fixture.PayloadDir("4.20")
	syncOf(dumps[0], through, end).want(t, 1, fixture.Listed(dumps[2]).RenderedNames()...)
	syncOf(dumps[0], end).want(t, 1, "[upgrade-path]")
	syncOf(dumps[0], through).want(t, 2, "--release-manifests")
}

func TestSyncSaysWhenAPoolIsRenderedOnlyLater(t *testing.T) {
	dumps := fixture.Dumps("machineconfig-comes-and-goes")
	kept, later := fixture.Listed(dumps[1]).RenderedNames()[1], fixture.Listed(dumps[0]).RenderedNames()[1]
	moved := savedChange(t, fixture.MachineConfig("50-args", "master", "kernelArguments: [nosmt]"))
	syncOf(dumps[1], "--apply", moved).want(t, 1, kept+"  "+kept+"  later", "gets "+later)
	syncOf(dumps[1], "--apply", moved, "-o", "json").want(t, 1, `"rendered": "`+kept, `"later": "`+later)
}

func TestSyncTellsARefusedChangeFromBadInput(t *testing.T) {
	dump := fixture.Dumps("refused-change")[0]
	kept := fixture.Listed(dump).RenderedNames()[1]
	fips := savedChange(t, fixture.MachineConfig("50-a", "worker", "fips: true"))
	syncOf(dump, "--apply", fips).want(t, 1, kept+"  "+kept+"  refused", "[refused-change]")
	syncOf(dump, "--apply", fips, "-o", "json").want(t, 1, `"refusals"`, "spec.fips")

	invalid := savedChange(t, fixture.MachineConfig("50-a", "worker", "kernelType: fast"))
	dest := filepath.Join(t.TempDir(), "out")
	syncOf(dump, "--apply", invalid, "--dest-dir", dest).want(t, 2, "change.yaml:8: error", kept+"  refused")
	if _, err := os.Stat(dest); err == nil {
		t.Error("bad input left output")
	}
}

func TestSyncSaysWhatKeepsItFromAnAnswer(t *testing.T) {
	dump := fixture.Dumps("refused-change")[0]
	syncOf(dump, "--apply", savedChange(t, "")).want(t, 0, "Unknown: ", "there is no object to apply")
	syncOf(dump, "--delete", savedChange(t, "# none\n")).want(t, 0, "Unknown: ", "there is no object to delete")

	example := fixture.Path("examples", "must-gather", "cluster-scoped-resources", "machineconfiguration.openshift.io")
	call("sync", "--cluster", filepath.Join(example, "machineconfigs.yaml")).
		want(t, 0, "Unknown: the dump names no config for master and worker.", "oc get mcp")
	got := call("sync", "--cluster", filepath.Join(example, "machineconfigpools.yaml")).want(t, 2, "oc get mc,mcp")
	if strings.Count(got.stderr, "error: ") != 1 || strings.Contains(got.stderr, "templates") {
		t.Errorf("want one error, about the dump, got:\n%s", got.stderr)
	}
}

func TestSyncAnswersInItsFirstLine(t *testing.T) {
	dump := fixture.Path("examples", "must-gather")
	for first, more := range map[string][]string{
		"Same: ":    nil,
		"Differs: ": {"--apply", fixture.Path("examples", "50-worker-chrony.yaml")},
		"Refused: ": {"--apply", savedChange(t, fixture.MachineConfig("50-a", "worker", "fips: true"))},
		"Unknown: ": {"--delete", savedChange(t, "{kind: MachineConfig, metadata: {name: misspelt}}")},
	} {
		if got := call(append([]string{"sync", "--cluster", dump}, more...)...); !strings.HasPrefix(got.stdout, first) {
			t.Errorf("want %q first, got:\n%s", first, got.stdout)
		}
	}
}

func TestSyncDoesNotCallAScrubbedDumpDifferent(t *testing.T) {
	scrubbed := strings.ReplaceAll(fixture.Dumps("machineconfig-comes-and-goes")[1], "nosmt", "xxxxx")
	syncOf(scrubbed).want(t, exitDiffers, "Unknown: the dump was scrubbed or edited", "[edited-dump]")
}

func TestSyncKeepsNotesOnStandInsForVerbose(t *testing.T) {
	args := []string{"sync", "--cluster", fixture.Path("examples", "must-gather")}
	if got := call(args...).want(t, exitDone, "1 more note"); strings.Contains(got.stderr, "pull secret") {
		t.Errorf("got:\n%s", got.stderr)
	}
	call(append(args, "--verbose")...).want(t, exitDone, "no readable pull secret", "machineconfigs.yaml:")
	call(append(args, "-o", "json")...).want(t, exitDone, "no readable pull secret")
}

func TestVerifyAnswersInItsFirstLine(t *testing.T) {
	equal, unequal := []verify.Pool{{Install: "a", Sync: "a"}}, []verify.Pool{{Install: "a", Sync: "b"}}
	gap := finding.List{{Code: finding.CodeIncompleteInput}}
	embedded := finding.List{{Code: finding.CodeEmbeddedTemplates}}
	for _, c := range []struct {
		report verify.Report
		kind   news
		first  string
	}{
		{verify.Report{Match: true, Pools: equal}, goodNews, "Same: "},
		{verify.Report{Match: true, Pools: equal, Findings: gap}, unsureNews, "Unknown: "},
		{verify.Report{Match: true, Pools: equal, Unread: []string{"Proxy cluster"}}, unsureNews, "No difference"},
		{verify.Report{Match: true, Pools: equal, Findings: embedded}, unsureNews, "No difference"},
		{verify.Report{Pools: equal}, unsureNews, "Unknown: "},
		{verify.Report{Pools: unequal}, badNews, "Different: "},
	} {
		if kind, text := verifyAnswer(&c.report); kind != c.kind || !strings.HasPrefix(text, c.first) {
			t.Errorf("%+v: got %s %q", c.report, kind, text)
		}
	}
}
