package read

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

func TestThePayloadScanFindsObjectsAnywhereInAnyFile(t *testing.T) {
	const (
		gate      = "apiVersion: config.openshift.io/v1\nkind: FeatureGate\nmetadata: {name: cluster}\n"
		configMap = "metadata: {name: " + names.OSImageConfigMap + "}\napiVersion: v1\n%PADDING%kind: ConfigMap\n"
		pod       = "apiVersion: v1\nkind: Pod\n"
	)
	for _, form := range []string{
		"\uFEFF" + gate + "%PADDING%---\n" + pod, pod + "%PADDING%---\n" + gate, pod + "---\n" + configMap, configMap,
		`%PADDING%{"apiVersion": "config.openshift.io/v1", "kind": "FeatureGate", "metadata": {"name": "cluster"}}`,
	} {
		// Each size puts the window's end at another place in the text that follows.
		for size := scanWindow - 130; size < scanWindow+10; size += 7 {
			text := strings.Replace(form, "%PADDING%", "#"+strings.Repeat("x", size)+"\n", 1)
			files := fstest.MapFS{"any.yaml": {Data: []byte(text)}, "other.yaml": {Data: []byte(pod + "\tbroken")}}
			c := Set{Settings: Settings{Mode: Payload,
				Kinds: Kinds{{Group: names.ConfigGroup, Name: "FeatureGate", Versions: "v1"}}}}
			c.AddPayload(Location{files, "."})
			if len(c.Documents) != 1 || len(c.Findings) > 0 {
				t.Fatalf("%q with %d bytes: %d objects, %v", form, size, len(c.Documents), c.Findings)
			}
		}
	}
}
