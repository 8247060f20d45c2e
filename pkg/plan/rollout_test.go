package plan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func rollOut(pool plan.Pool) string { return pool.Steps[len(pool.Steps)-1].Reason }

func TestPace(t *testing.T) {
	for _, c := range []struct {
		pool  string
		limit any
		want  string
	}{{"worker", nil, "1"}, {"worker", 3, "3"}, {"worker", "25%", "2"}, {"worker", "5%", "1"}, {"master", 2, "1"}} {
		side := func(name, spec string) []fixture.Object {
			object := pool(c.pool, name, name).Set(c.limit, "spec", "maxUnavailable").Set(10, "status", "machineCount")
			return []fixture.Object{object, rendered("4.20", name, spec)}
		}
		from, to := open(t, side(c.pool+"-a", empty)...), open(t, side(c.pool+"-b", "kernelArguments: [a]")...)
		if got := between(t, from, to); got.AtATime != c.want || !strings.HasPrefix(rollOut(got), "10 nodes") {
			t.Errorf("%s with %v: %s", c.pool, c.limit, rollOut(got))
		}
	}
}

func TestAPausedPoolOwesWhatItsNodesLack(t *testing.T) {
	old, current := rendered("4.20", "worker-a", empty), rendered("4.20", "worker-b", "kernelArguments: [nosmt]")
	paused := pool("worker", "worker-b", "worker-a").Set(true, "spec", "paused")
	dump := open(t, paused, old, current)
	if got := between(t, dump, dump); got.From != "rendered-worker-a" || got.Cost != "reboot" || !got.Paused {
		t.Errorf("got %+v", got)
	}
	if got := between(t, dump, open(t, old)); got.Name != "" {
		t.Errorf("taking the change back costs %+v", got)
	}
	lacking := open(t, paused, current)
	p, err := plan.Between(lacking, lacking)
	if err != nil || p.Pools[0].Cost != "reboot" || !p.Findings.Has(finding.Warning) {
		t.Errorf("without the config that the nodes run: %+v, %v", p, err)
	}
}

func TestNamesThePoolsOwnNodesThatAreBehind(t *testing.T) {
	dump := open(t,
		pool("worker", "worker-b", "worker-a"), pool("infra", "infra-a", "infra-a"),
		rendered("4.20", "worker-a", empty), rendered("4.20", "worker-b", "kernelArguments: [nosmt]"),
		rendered("4.20", "infra-a", empty),
		node("done", "worker-b", "worker"), node("behind", "worker-a", "worker"),
		node("router", "infra-a", "worker", "infra"))
	p, err := plan.Between(dump, dump)
	if err != nil || len(p.Pools) != 1 {
		t.Fatal(p, err)
	}
	if got := p.Pools[0]; !slices.Equal(got.Nodes, []string{"behind"}) || rollOut(got) != "1 of 2 nodes, 1 at a time" {
		t.Errorf("got %+v", got)
	}
}

func TestANewPoolCountsNoneOfWorkersNodes(t *testing.T) {
	cluster := []fixture.Object{
		pool("worker", "worker-a", "worker-a").Set(3, "status", "machineCount"), rendered("4.20", "worker-a", empty),
	}
	infra := []fixture.Object{pool("infra", "infra-a", "infra-a"), rendered("4.20", "infra-a", "kernelArguments: [a]")}
	for want, nodes := range map[string][]fixture.Object{
		"1 at a time":            nil,
		"this pool has no nodes": {node("a", "worker-a", "worker")},
		"1 node, 1 at a time":    {node("a", "worker-a", "worker"), node("b", "worker-a", "worker", "infra")},
	} {
		got := between(t, open(t, slices.Concat(cluster, nodes)...), open(t, slices.Concat(cluster, nodes, infra)...))
		if got.Name != "infra" || got.Cost != "reboot" || rollOut(got) != want {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}

func TestLooseMachineConfigsHaveNoRenderedName(t *testing.T) {
	loose := func(spec string) []fixture.Object {
		return []fixture.Object{
			parse(fixture.MachineConfig("50-a", "worker", file("/etc/a"))),
			parse(fixture.MachineConfig("50-b", "worker", spec)),
		}
	}
	p, err := plan.Between(open(t, loose(empty)...), open(t, loose("kernelArguments: [a]")...))
	if err != nil || !strings.HasPrefix(p.Text(), "pool worker:\n") || p.Pools[0].Cost != "reboot" {
		t.Errorf("got %s, %v", p.Text(), err)
	}
	p, err = plan.Between(open(t, rendered("4.20", "worker-a", empty)), open(t, loose(empty)...))
	if err != nil || !p.Findings.Has(finding.Warning) {
		t.Errorf("beside a rendered config: %v, %v", p.Findings, err)
	}
}

func TestAPoolThatGoesCostsItsNodesWayBackToWorker(t *testing.T) {
	cluster := []fixture.Object{pool("worker", "worker-a", "worker-a"), rendered("4.20", "worker-a", empty)}
	for spec, want := range map[string]string{"kernelArguments: [a]": "reboot", empty: "none"} {
		infra := []fixture.Object{pool("infra", "infra-a", "infra-a"), rendered("4.20", "infra-a", spec)}
		got := between(t, open(t, slices.Concat(cluster, infra)...), open(t, cluster...))
		if got.Name != "infra" || got.Cost != want || len(got.Steps) != 1 {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
}
