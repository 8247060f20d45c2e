package diagnose_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func Example() {
	bundle := manifests.Locate("../../examples/log-bundle")
	report, err := diagnose.Run(diagnose.Input{Dumps: []manifests.Location{bundle}}, diagnose.Options{})
	if err != nil {
		panic(err)
	}
	for _, trouble := range report.Troubles {
		fmt.Println(trouble.Kind, trouble.Nodes)
		for _, difference := range trouble.Differences {
			fmt.Println(difference.Name, "comes from", difference.Input)
		}
	}
	// Output:
	// install-mismatch [master-0 master-1 master-2]
	// /etc/mco/proxy.env comes from Proxy cluster
}

// The commands are run by a real bash, with an oc that prints its arguments.
func TestNamesReachTheCommandsUnchanged(t *testing.T) {
	for _, path := range []string{"/etc/a b", "/etc/it's", "/etc/$(false)`false`;*", "/etc/a\nb\x1b[2J\\é"} {
		c := healthy()
		c.degrade("worker-0", fmt.Sprintf("mode mismatch for file: %q; expected: -rw-r--r--/420/0644", path))
		_, printed, _ := strings.Cut(run(t, c.input()).Text(), "$ ")
		printed, _, _ = strings.Cut(printed, "\n")
		got, err := exec.Command("bash", "-c", `oc() { printf '%s|' "$@"; }; `+printed).Output()
		want := "debug|node/worker-0|-q|--|chroot|/host|chmod|0644|--|" + path + "|"
		if err != nil || string(got) != want {
			t.Errorf("%s gives %q, %v", printed, got, err)
		}
	}
}

func TestTextFromTheClusterStaysText(t *testing.T) {
	c := healthy()
	c.degrade("worker-0", "\x1b[2Jboom\n```\n# heading\n    $ rm -rf /\nproxy http://me:hunter2@proxy.example.com")
	c.node("worker-0").Set("<img src=x>\n[a](b)", "metadata", "name")
	report := expect(t, c.input(), "unknown-message",
		`> \x1b[2Jboom`, "  >     $ rm -rf /", `<img src=x>\n[a](b)`, "!hunter2")
	page := report.Markdown()
	for _, want := range []string{
		"\n````text\n\\x1b[2Jboom\n```\n# heading\n", `Pool worker: \<img src=x\>\\n\[a\](b)`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("want %q in:\n%s", want, page)
		}
	}
	if all := page + asJSON(report); strings.Contains(all, "hunter2") || strings.Contains(all, "\x1b") {
		t.Errorf("a secret or an escape is in:\n%s", all)
	}

	shown, err := diagnose.Run(c.input(), diagnose.Options{ShowSecrets: true})
	if err != nil || !strings.Contains(shown.Text(), "hunter2") {
		t.Errorf("ShowSecrets hides the password: %v", err)
	}
}

func TestAPasswordInAKernelArgumentIsHidden(t *testing.T) {
	const argument = "rd.iscsi.password=hunter2"
	c := healthy()
	c.roll("50-iscsi", "kernelArguments: ["+argument+"]")
	c.degrade("worker-0", validating+"missing expected kernel arguments: [nosmt "+argument+"]")
	in := c.input()
	in.NodeRoot = nodeRoot(t, currentConfig, asJSON(c.Cluster["MachineConfig "+nextWorker]), "proc/cmdline", "quiet")
	expect(t, in, "drift drift updating not-collected", "50-iscsi owns rd.iscsi.password=<hidden>", "!hunter2")
}
