package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

// labelled is a Node as a tree holds it: with only the labels that the tree sets.
func labelled(labels string) string {
	return "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {" + labels + "}}}\n"
}

func TestALabelMovesANodeBetweenPools(t *testing.T) {
	const role, worker = `node-role.kubernetes.io/infra: ""`, `node-role.kubernetes.io/worker: ""`
	infra := infraPool + "---\n" + arguments("infra", "nosmt")
	plain, moved := labelled("zone: east"), labelled("zone: east, "+role)
	for name, c := range map[string]struct {
		before, after, dumped, want string
	}{
		"label added":   {plain, moved, labelled(worker), "Sound: costs a reboot in infra\n"},
		"Node added":    {"", moved, labelled(worker), "Sound: costs a reboot in infra\n"},
		"label removed": {moved, plain, labelled(worker + ", " + role), "Sound: costs a reboot in worker\n"},
		"another label": {plain, labelled("zone: west"), labelled(worker), "Sound: no node changes\n"},
		"a plain Node":  {"", plain, labelled(worker), "Sound: no node changes\n"},
	} {
		for cluster, opts := range map[string]preview.Options{
			"no dump": {}, "dumped": withCluster(t, infra, c.dumped), "not in the dump": withCluster(t, infra),
		} {
			text := edit(t, c.before, c.after, opts, "infra.yaml", infra)
			if !strings.HasPrefix(text, c.want) {
				t.Errorf("%s, %s: want %q, got:\n%s", name, cluster, c.want, text)
			}
		}
	}
}

func TestAPoolsEditIsUnknownWithoutADump(t *testing.T) {
	for field, c := range map[string]struct{ before, after string }{
		"spec.nodeSelector":  {infraPool, strings.Replace(infraPool, "io/infra", "io/gpu", 1)},
		"spec.paused":        {infraPool + "  paused: true\n", infraPool + "  paused: false\n"},
		"spec.osImageStream": {infraPool, infraPool + "  osImageStream: {name: rhel-10}\n"},
	} {
		wantWords(t, edit(t, c.before, c.after, preview.Options{}), "Unknown: ", field+": ", "--cluster")
	}
	const stream = `{apiVersion: machineconfiguration.openshift.io/v1, kind: OSImageStream,
		metadata: {name: cluster}, spec: {defaultStream: rhel-9}}`
	text := edit(t, stream, strings.Replace(stream, "rhel-9", "rhel-10", 1), preview.Options{})
	wantWords(t, text, "Unknown: ", "OS stream")
	for _, harmless := range []string{"  paused: true\n", "  maxUnavailable: 2\n"} {
		wantWords(t, edit(t, infraPool, infraPool+harmless, preview.Options{}), "Sound: no node changes\n")
	}
}

func TestADumpShowsWhichNodesASelectorMoves(t *testing.T) {
	node := labelled(`node-role.kubernetes.io/worker: "", node-role.kubernetes.io/gpu: ""`)
	opts := withCluster(t, infraPool, arguments("infra", "nosmt"), node)
	after := strings.Replace(infraPool, "io/infra", "io/gpu", 1)
	text := edit(t, infraPool, after, opts, "arguments.yaml", arguments("infra", "nosmt"))
	wantWords(t, text, "Sound: costs a reboot in infra\n", "nodes: a\n")
}
