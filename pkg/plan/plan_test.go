package plan_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func install(t *testing.T, container *manifests.SystemContainer, split bool, edit func(*manifests.Input)) *render.Result {
	t.Helper()
	in, _ := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
	if in.Addons = (&manifests.Addons{}); container != nil {
		in.Addons.SystemContainers = []manifests.SystemContainer{*container}
	}
	if !split {
		in.Infrastructure.Status.ControlPlaneTopology = "SingleReplica"
	}
	edit(in)
	result, err := render.Render(in, render.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func unedited(*manifests.Input) {}

// between returns the first pool's plan, or an empty one.
func between(t *testing.T, from, to *render.Result) plan.Pool {
	t.Helper()
	p, err := plan.Between(from, to)
	if err != nil {
		t.Fatal(err)
	}
	return append(p.Pools, plan.Pool{})[0]
}

func steps(pool plan.Pool, actions ...string) string {
	var words []string
	for _, s := range pool.Steps {
		if len(actions) == 0 || slices.Contains(actions, s.Action) {
			words = append(words, strings.TrimSpace(s.Action+" "+s.Name))
		}
	}
	return strings.Join(words, ", ")
}

func TestSystemContainers(t *testing.T) {
	sides := map[string]*render.Result{"absent": install(t, nil, true, unedited)}
	for version, c := range map[string]manifests.SystemContainer{
		"v1": {Image: "example.com/c:1"}, "v1'": {Image: "example.com/c:1", Args: []string{"-v"}}, "v2": {Image: "example.com/c:2"},
	} {
		c.Name, c.Pool, c.Components = "c", "master", []string{"a", "b"}
		sides["single "+version], sides["split "+version] = install(t, &c, false, unedited), install(t, &c, true, unedited)
	}
	const (
		toSplit  = "uninstall c, install c-a, install c-b, restart"
		toSingle = "uninstall c-a, uninstall c-b, install c, restart"
	)
	for _, row := range [][3]string{
		{"absent", "absent", ""},
		{"absent", "single v1", "install c, restart"},
		{"absent", "split v1", "install c-a, install c-b, restart"},
		{"single v1", "absent", "uninstall c, restart"},
		{"single v1", "single v1", ""},
		{"single v1", "single v1'", "update c, restart"},
		{"single v1", "single v2", "uninstall c, install c, restart"},
		{"single v1", "split v1", toSplit},
		{"single v1", "split v1'", toSplit},
		{"single v1", "split v2", toSplit},
		{"split v1", "absent", "uninstall c-a, uninstall c-b, restart"},
		{"split v1", "split v1", ""},
		{"split v1", "split v1'", "update c-a, update c-b, restart"},
		{"split v1", "split v2", "uninstall c-a, uninstall c-b, install c-a, install c-b, restart"},
		{"split v1", "single v1", toSingle},
		{"split v1", "single v1'", toSingle},
		{"split v1", "single v2", toSingle},
	} {
		pool := between(t, sides[row[0]], sides[row[1]])
		if got := steps(pool, "install", "uninstall", "update", "restart"); got != row[2] {
			t.Errorf("%s to %s: got %q, want %q", row[0], row[1], got, row[2])
		}
		newImage := row[1] != "absent" && (row[0] == "absent" || strings.HasSuffix(row[1], "v2"))
		if strings.HasPrefix(steps(pool), "pull-by-tag") != newImage || (row[2] != "" && pool.Cost != "none") || (row[2] == "" && pool.Name != "") {
			t.Errorf("%s to %s: cost %s, steps %s", row[0], row[1], pool.Cost, steps(pool))
		}
	}
}

func TestUpgradePinsImagesBeforeAnyDrain(t *testing.T) {
	image := "example.com/os@sha256:" + strings.Repeat("1", 64)
	p, err := plan.Between(install(t, nil, true, unedited), install(t, nil, true, func(in *manifests.Input) { in.Payload.OSImage.Base = image }))
	if err != nil {
		t.Fatal(err)
	}
	files, err := p.Files()
	if err != nil || len(files) != 2 {
		t.Fatalf("%d files, %v", len(files), err)
	}
	for i, pool := range p.Pools {
		set := fixture.Parse(files[i].Data)[0]
		if got, want := steps(pool), "pull "+set.Str("metadata", "name")+", drain, reboot, roll-out"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if fmt.Sprint(set.List("spec", "pinnedImages")) != "[map[name:"+image+"]]" || set.Str("metadata", "labels", manifests.RoleLabel) != pool.Name {
			t.Errorf("got %s", files[i].Data)
		}
	}
}

func open(t *testing.T, role, spec string, more ...fixture.Object) *render.Result {
	t.Helper()
	text := fixture.MachineConfig("50-a", role, spec)
	for _, o := range more {
		text += "---\n" + o.YAML()
	}
	result, err := inspect.Read("config", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCostsAndRefusals(t *testing.T) {
	policy := fixture.New("operator.openshift.io/v1", "MachineConfiguration", "cluster").Set([]any{map[string]any{
		"path": "/etc/chrony.d", "actions": []any{map[string]any{"type": "Restart", "restart": map[string]any{"serviceName": "chronyd.service"}}},
	}}, "spec", "nodeDisruptionPolicy", "files")
	file := func(path string) string { return fixture.OneFile(path, "data:,a") }
	for _, c := range []struct{ spec, cost, steps, refused string }{
		{file("/var/lib/kubelet/config.json"), "none", "roll-out", ""},
		{fixture.Ignition("passwd: {users: [{name: core, sshAuthorizedKeys: [a]}]}"), "none", "roll-out", ""},
		{file("/etc/containers/policy.json"), "reload", "reload-service crio.service, roll-out", ""},
		{file("/etc/chrony.d/a.conf"), "restart", "restart-service chronyd.service, roll-out", ""},
		{fixture.OneFile("/etc/containers/registries.conf", "data:,%5B%5Bregistry%5D%5D%0Alocation%3D%22a.b%22%0Ablocked%3Dtrue"), "drain", "drain, reload-service crio.service, roll-out", ""},
		{file("/etc/chrony.dx"), "reboot", "drain, reboot, roll-out", ""},
		{"kernelArguments: [nosmt]", "reboot", "drain, reboot, roll-out", ""},
		{"fips: true", "none", "roll-out", "spec.fips"},
		{fixture.Ignition("storage: {disks: [{device: /dev/sdb}]}"), "none", "roll-out", "spec.config.storage.disks"},
		{fixture.Ignition("storage: {filesystems: [{device: /dev/sdb, format: xfs}]}"), "none", "roll-out", "spec.config.storage.filesystems"},
		{fixture.Ignition("passwd: {users: [{name: bob}]}"), "none", "roll-out", "spec.config.passwd.users[bob]"},
	} {
		pool := between(t, open(t, "worker", "fips: false", policy), open(t, "worker", c.spec, policy))
		refused, _, _ := strings.Cut(strings.Join(pool.Errors, ""), ":")
		if pool.Cost != c.cost || steps(pool) != c.steps || refused != c.refused {
			t.Errorf("%s: cost %s, steps %s, errors %v", c.spec, pool.Cost, steps(pool), pool.Errors)
		}
	}
}

func TestRollOut(t *testing.T) {
	for _, c := range []struct {
		pool  string
		limit any
		want  string
	}{{"worker", nil, "1"}, {"worker", 3, "3"}, {"worker", "25%", "2"}, {"worker", "5%", "1"}, {"master", 2, "1"}} {
		pool := fixture.New("machineconfiguration.openshift.io/v1", "MachineConfigPool", c.pool).Set(c.limit, "spec", "maxUnavailable").
			Set(c.pool, "spec", "machineConfigSelector", "matchLabels", manifests.RoleLabel).Set(10, "status", "machineCount")
		if got := between(t, open(t, c.pool, "fips: false", pool), open(t, c.pool, "kernelArguments: [a]", pool)).AtATime; got != c.want {
			t.Errorf("%s with %v: %s at a time", c.pool, c.limit, got)
		}
	}
}

func ExampleBetween() {
	from, err := inspect.Read("before", strings.NewReader(`{"ignition": {"version": "3.2.0"}}`))
	if err != nil {
		log.Fatal(err)
	}
	to, err := inspect.Open(manifests.Locate("../../examples/50-worker-chrony.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	p, err := plan.Between(from, to)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Pools[0].Cost, p.Pools[0].Causes[0].Name)
	// Output: reboot /etc/chrony.conf
}
