package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

// labelled is a Node as a tree holds it: with only the labels that the tree sets.
func labelled(name, labels string) string {
	return "{apiVersion: v1, kind: Node, metadata: {name: " + name + ", labels: {" + labels + "}}}\n"
}

func TestALabelMovesANodeBetweenPools(t *testing.T) {
	const role, worker = `node-role.kubernetes.io/infra: ""`, `node-role.kubernetes.io/worker: ""`
	infra := infraPool + "---\n" + arguments("infra", "nosmt")
	plain, moved := labelled("a", "zone: east"), labelled("a", "zone: east, "+role)
	for name, c := range map[string]struct {
		before, after, dumped, want string
	}{
		"label added":   {plain, moved, labelled("a", worker), "Sound: costs a reboot in infra\n"},
		"Node added":    {"", moved, labelled("a", worker), "Sound: costs a reboot in infra\n"},
		"label removed": {moved, plain, labelled("a", worker+", "+role), "Sound: costs a reboot in worker\n"},
		"another label": {plain, labelled("a", "zone: west"), labelled("a", worker), "Sound: no node changes\n"},
		"a plain Node":  {"", plain, labelled("a", worker), "Sound: no node changes\n"},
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
