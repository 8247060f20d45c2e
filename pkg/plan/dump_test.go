package plan_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	group      = "machineconfiguration.openshift.io/"
	machineAPI = group + "v1"
	empty      = "fips: false"
)

// open reads objects as a dump.
func open(t *testing.T, objects ...fixture.Object) *render.Result {
	t.Helper()
	var text strings.Builder
	for _, o := range objects {
		text.WriteString("---\n" + o.YAML())
	}
	result, err := inspect.Read("dump", strings.NewReader(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func parse(text string) fixture.Object { return fixture.Parse([]byte(text))[0] }

// rendered returns rendered-NAME, as a release's controller made it.
func rendered(release, name, spec string) fixture.Object {
	return parse(fixture.MachineConfig("rendered-"+name, "", spec)).Set(nil, "metadata", "labels").
		Set(release, "metadata", "annotations", group+"release-image-version")
}

func pool(name, wants, reached string) fixture.Object {
	return fixture.New(machineAPI, "MachineConfigPool", name).
		Set(name, "spec", "machineConfigSelector", "matchLabels", manifests.RoleLabel).
		Set("", "spec", "nodeSelector", "matchLabels", "node-role.kubernetes.io/"+name).
		Set("rendered-"+wants, "spec", "configuration", "name").
		Set("rendered-"+reached, "status", "configuration", "name")
}

func node(name, runs string, roles ...string) fixture.Object {
	o := fixture.New("v1", "Node", name).Set("rendered-"+runs, "metadata", "annotations", group+"currentConfig")
	for _, role := range roles {
		o.Set("", "metadata", "labels", "node-role.kubernetes.io/"+role)
	}
	return o
}

// gates returns a FeatureGate with the given gates on.
func gates(release string, enabled ...string) fixture.Object {
	list := []any{map[string]any{"name": "Other"}}
	for _, name := range enabled {
		list = append(list, map[string]any{"name": name})
	}
	return fixture.New("config.openshift.io/v1", "FeatureGate", "cluster").
		Set([]any{map[string]any{"version": release, "enabled": list}}, "status", "featureGates")
}

func settings(spec string) fixture.Object {
	return parse("{apiVersion: operator.openshift.io/v1, kind: MachineConfiguration, metadata: {name: cluster}, " +
		"spec: {" + spec + "}}")
}

// change returns the sides of a cluster whose workers go from an empty config to the given spec.
func change(t *testing.T, release, spec string, more ...fixture.Object) (from, to *render.Result) {
	t.Helper()
	from = open(t, append(more, rendered(release, "worker-a", empty))...)
	to = open(t, append(more, rendered(release, "worker-b", spec))...)
	return from, to
}

func file(path string) string { return fixture.OneFile(path, "data:,a") }
