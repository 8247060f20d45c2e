package templates_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// machine answers for a node of $MIB and $CPUS, whose kubelet has two feature gates.
const machine = `
getconf() { case $1 in _PHYS_PAGES) echo $((MIB * 256)) ;; PAGESIZE) echo 4096 ;; *) echo "$CPUS" ;; esac; }
kubelet() { printf '  Known=true|false (BETA - default=false)\n  AlsoKnown=true|false (BETA - default=true)\n'; }
`

// fit runs the script that precedes the kubelet, and returns the config, the drop-in and what it said.
func fit(t *testing.T, config string, env ...string) (copied, dropin fixture.Object, said string) {
	t.Helper()
	template := fixture.Parse([]byte(fixture.Text("templates", "common", "_base", "files", "fit-kubelet.yaml")))[0]
	dir := fixture.Save(fixture.With(nil, "given", config), t.TempDir())
	script := machine + template.Str("contents", "inline")
	cmd := exec.Command("bash", "-c", script, "fit", filepath.Join(dir, "given"), dir)
	cmd.Env = append(os.Environ(), "SYSTEM_RESERVED_CPU=1", "SYSTEM_RESERVED_MEMORY=2Gi", "SYSTEM_RESERVED_ES=3Gi")
	cmd.Env = append(cmd.Env, env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	files := fixture.Load(dir)
	copied = fixture.Parse(files["kubelet.conf"].Data)[0]
	return copied, fixture.Parse(files["kubelet.conf.d/10-node.conf"].Data)[0], string(output)
}

func TestReservesFollowTheNodesSizeOnlyWhenAsked(t *testing.T) {
	for _, c := range []struct {
		auto        bool
		gib, cpus   int
		memory, cpu string
	}{
		{false, 64, 64, "2Gi", "1"},
		{true, 2, 1, "512Mi", "500m"},
		{true, 8, 37, "1843Mi", "500m"},
		{true, 16, 38, "2662Mi", "504m"},
		{true, 128, 64, "9543Mi", "816m"},
		{true, 512, 128, "17408Mi", "1584m"},
	} {
		_, dropin, _ := fit(t, "maxPods: 1\n", "NODE_SIZING_ENABLED="+strconv.FormatBool(c.auto),
			"MIB="+strconv.Itoa(c.gib*1024), "CPUS="+strconv.Itoa(c.cpus))
		want := map[string]any{"memory": c.memory, "cpu": c.cpu, "ephemeral-storage": "3Gi"}
		if got := dropin["systemReserved"]; !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestOnlyTheGatesThatTheKubeletHasReachIt(t *testing.T) {
	for form, config := range map[string]string{
		"YAML": "featureGates:\n  AlsoKnown: false\n  Known: true\n  nown: true\n  OpenShifts: false\n" +
			"webhook:\n  enabled: true",
		"JSON": "{\n  \"featureGates\": {\n    \"AlsoKnown\": false,\n    \"Known\": true,\n    \"nown\": true,\n" +
			"    \"OpenShifts\": false\n  },\n  \"webhook\": {\n    \"enabled\": true\n  }\n}\n",
	} {
		copied, dropin, said := fit(t, config)
		left, _ := copied["featureGates"].(map[string]any)
		if len(left) > 0 || copied.Get("webhook", "enabled") != true {
			t.Errorf("%s: the copy is %v", form, copied)
		}
		if got := dropin["featureGates"]; !reflect.DeepEqual(got, map[string]any{"Known": true, "AlsoKnown": false}) {
			t.Errorf("%s: the gates are %v", form, got)
		}
		if !strings.HasSuffix(said, ": nown=true OpenShifts=false\n") {
			t.Errorf("%s: it said %q", form, said)
		}
	}
}
