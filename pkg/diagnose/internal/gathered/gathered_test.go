package gathered_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
)

func TestObjectsAreLeftToTheCollection(t *testing.T) {
	for _, name := range []string{
		"log-bundle-1/resources/nodes.json", "git/bootstrap/pool.yaml", "control-plane/pools/master.yaml",
		"cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigs/rendered-master-0.yaml",
	} {
		if files := gathered.New(); files.Claim(name) != nil || files.Bundle {
			t.Errorf("%s is claimed", name)
		}
	}
}

// FuzzFiles holds that each file is either read or named in one finding.
func FuzzFiles(f *testing.F) {
	f.Add(`{"metadata":{"name":"rendered-a-0"},"spec":{"config":{}}}`)
	f.Add("] node a: Drain failed.\nMarking Degraded due to: \"b\"\n")
	f.Add(`[{"phase":"stage end","result":"failure"}]`)
	f.Fuzz(func(t *testing.T, content string) {
		files := gathered.New()
		files.Claim("a/currentconfig")(strings.NewReader(content))
		if len(files.Copies)+len(files.Findings) != 1 {
			t.Errorf("got %+v", files)
		}
		for _, name := range []string{
			"bootstrap/services/a.json", "bootstrap/journals/bootkube.log",
			"x/pods/machine-config-controller-a/b/current.log",
			"control-plane/a/containers/machine-config-daemon-0.log",
		} {
			files.Claim(name)(strings.NewReader(content))
		}
		if len(files.Findings) > 2 {
			t.Errorf("a log is never malformed, but got %v", files.Findings)
		}
	})
}
