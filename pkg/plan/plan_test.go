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

func install(t *testing.T, c *manifests.SystemContainer, split bool, edit func(*manifests.Input)) *render.Result {
	t.Helper()
	in, _ := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
	in.Addons = &manifests.Addons{}
	if c != nil {
		in.Addons.SystemContainers = []manifests.SystemContainer{*c}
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
		"v1":  {Image: "example.com/c:1"},
		"v1'": {Image: "example.com/c:1", Args: []string{"-v"}},
		"v2":  {Image: "example.com/c:2"},
	} {
		c.Name, c.Pool, c.Components = "c", "master", []string{"a", "b"}
		sides["single "+version] = install(t, &c, false, unedited)
		sides["split "+version] = install(t, &c, true, unedited)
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
		wantCost := "none"
		if row[2] == "" {
			wantCost = "" // the pool is not in the plan
		}
		if strings.HasPrefix(steps(pool), "pull-by-tag") != newImage || pool.Cost != wantCost {
			t.Errorf("%s to %s: cost %s, steps %s", row[0], row[1], pool.Cost, steps(pool))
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
