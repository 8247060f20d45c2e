package diagnose_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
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

// Every command is run by a real bash, in which each program prints its arguments, and ssh hands its own to a shell.
func TestNamesReachTheCommandsUnchanged(t *testing.T) {
	const programs = `set -e; show() { printf '%s|' "$@"; }; oc() { show "$@"; }; sudo() { show "$@"; }
ssh() { show "$1"; eval "$2"; }; grep() { cat; show "$@"; }; podman() { show "$@"; }
`
	for _, name := range []string{"a b", "it's", "$(touch ran)`touch ran`;touch ran;*", "a\nb\x1b[2J\\é"} {
		dir := t.TempDir()
		for _, trouble := range run(t, hostile(name).input()).Troubles {
			var script string
			for _, remedy := range trouble.Remedies {
				script += strings.Join(remedy.Commands, "\n") + "\n"
			}
			bash := exec.Command("bash", "-c", programs+script)
			bash.Dir = dir
			got, err := bash.CombinedOutput()
			if trouble.Fault && (err != nil || !strings.Contains(string(got), name+"|")) {
				t.Errorf("%s: %s gives %q, %v", trouble.Kind, script, got, err)
			}
		}
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("a part of %q was run", name)
		}
	}
}

// hostile has a fault of each kind whose commands hold a name from the cluster.
func hostile(name string) cluster {
	c := healthy()
	c.roll("x", "extensions: [usbguard]")
	c.Cluster["MachineConfig x"].Set(name, "metadata", "name")
	c.degrade("worker-0", fmt.Sprintf("mode mismatch for file: %q; expected: -rw-r--r--/420/0644; received: -",
		"/"+name))
	c.degrade("worker-1", "error: Packages not found: usbguard")
	c.annotate("worker-1", "desiredConfig", nextWorker)
	c.degrade("worker-2", drainFailure("worker-2")+`: error when waiting for pod "`+name+`" in namespace "a"`)
	c.addNode("down", "worker", workerConfig)
	c.annotate("down", "desiredConfig", nextWorker, "state", "Working")
	c.silence("down")
	c.node("down").Set(name, "metadata", "name")
	c.Add(certificateRequest("x", "system:node:new").Set(name, "metadata", "name"))
	c.Add(fixture.New(machineAPI, "MachineOSConfig", "x").Set(name, "metadata", "name").
		Set("master", "spec", "machineConfigPool", "name"))
	setCondition(c.pool("master"), "ImageBuildDegraded", "True", "failed")
	return c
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
	expect(t, in, "drift drift updating not-collected", "50-iscsi owns rd.iscsi.password=<hidden>", "!hunter2",
		"--show-secrets", "!--append-if-missing")
}
