package render_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// change is what is to happen to a dump.
type change struct {
	apply, delete []fixture.Object
	// upgrade lists the releases that the cluster goes to, in order.
	upgrade []string
}

// applying and deleting take objects in the shorthand of the histories.
func applying(entries ...string) change { return change{apply: manifestsFor(entries)} }
func deleting(entries ...string) change { return change{delete: manifestsFor(entries)} }

func manifestsFor(entries []string) []fixture.Object {
	var objects []fixture.Object
	for _, entry := range entries {
		objects = append(objects, fixture.Short(entry))
	}
	return objects
}

func collectObjects(objects []fixture.Object) *manifests.Collection {
	var c manifests.Collection
	for _, o := range objects {
		c.AddStream("change", strings.NewReader(o.YAML()))
	}
	return &c
}

// after returns a dump's input with a change.
func after(t *testing.T, dump string, c change) *manifests.Input {
	t.Helper()
	collection := collect(dump)
	collection.Delete(collectObjects(c.delete))
	collection.Apply(collectObjects(c.apply))
	var payloads []manifests.Payload
	var last *manifests.Payload
	for _, release := range c.upgrade {
		payload, err := manifests.ReadPayload(payloadOf(release))
		if err != nil {
			t.Fatal(err)
		}
		payloads, last = append(payloads, *payload), payload
	}
	in, err := collection.Cluster(last)
	if err != nil {
		t.Fatal(err)
	}
	in.Cluster.Through = payloads[:max(len(payloads)-1, 0)]
	return in
}

func changeOf(step fixture.Step) change {
	c := change{apply: step.Apply, delete: step.Delete}
	if step.Upgrade != "" {
		c.upgrade = []string{step.Upgrade}
	}
	return c
}

func wantNames(t *testing.T, what string, got *render.Result, want []string) {
	t.Helper()
	names := namesOf(got)
	for i, pool := range got.Pools {
		if len(pool.Delays) > 0 {
			names[i] = pool.ClusterName
		}
	}
	if !slices.Equal(names, want) {
		t.Errorf("%s: got %v, want %v\n%v", what, names, want, got.Findings)
	}
}

func forHistories(t *testing.T, test func(t *testing.T, history fixture.History, dumps []string)) {
	for name, history := range fixture.Histories() {
		if history.Timing {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, history, fixture.Dumps(name))
		})
	}
}

// Each dump gives the names that it has, and each dump with the next step gives the next dump's.
func TestHistories(t *testing.T) {
	forHistories(t, func(t *testing.T, history fixture.History, dumps []string) {
		for i, dump := range dumps {
			want, in := fixture.Listed(dump).RenderedNames(), fromDump(dump)
			wantNames(t, fmt.Sprint("dump ", i), mustRender(t, in, probe()), want)
			wantNames(t, fmt.Sprint("dump ", i, " without templates"), mustRender(t, in, render.Options{}), want)
			if i > 0 {
				in := after(t, dumps[i-1], changeOf(history.Steps[i-1]))
				wantNames(t, fmt.Sprint("step ", i), mustRender(t, in, probe()), want)
				wantNamesOrWarning(t, fmt.Sprint("step ", i, " without templates"), in, want)
			}
		}
	})
}

func TestHistoriesFromMachineConfigsAndPoolsAlone(t *testing.T) {
	forHistories(t, func(t *testing.T, history fixture.History, dumps []string) {
		var earlier string
		for i, dump := range dumps {
			cluster := fixture.Listed(dump).Only("MachineConfig", "MachineConfigPool")
			wantNamesOrWarning(t, fmt.Sprint("dump ", i), fromDump(cluster.JSON()), cluster.RenderedNames())
			// These objects have no trace of a config that has failed until something waits for it.
			if i > 0 && !strings.Contains(dumps[i-1], "type: Failure") {
				in := after(t, earlier, changeOf(history.Steps[i-1]))
				wantNamesOrWarning(t, fmt.Sprint("step ", i), in, cluster.RenderedNames())
			}
			earlier = cluster.JSON()
		}
	})
}

func wantNamesOrWarning(t *testing.T, what string, in *manifests.Input, want []string) {
	t.Helper()
	if got := mustRender(t, in, render.Options{}); !hasCode(got.Findings, finding.CodeIncompleteInput) {
		wantNames(t, what, got, want)
	}
}

// The guarantee: an install's render is what upstream's controllers then make of that install.
func TestInstallEqualsItsCluster(t *testing.T) {
	forHistories(t, func(t *testing.T, history fixture.History, dumps []string) {
		assets := fixture.Assets(cmp.Or(history.Case, "plain"))
		install, cluster := mustRender(t, read(payloadOf(history.Release), assets), probe()), fixture.Listed(dumps[0])
		wantNames(t, "the install", install, cluster.RenderedNames())
		for _, pool := range install.Pools {
			written := fixture.Parse(filesOf(t, install)["mcs/machine-configs/"+pool.Config.Name+".yaml"].Data)[0]
			diff := gocmp.Diff(cluster["MachineConfig "+pool.Config.Name].Get("spec"), written.Get("spec"))
			if diff != "" {
				t.Errorf("pool %s (-cluster +install):\n%s", pool.Name, diff)
			}
			var got, want []string
			for _, source := range pool.Object.Spec.Configuration.Source {
				got = append(got, source.Name)
			}
			for _, source := range cluster["MachineConfigPool "+pool.Name].List("spec", "configuration", "source") {
				want = append(want, fixture.Object(source.(map[string]any)).Str("name"))
			}
			if !slices.Equal(got, want) {
				t.Errorf("pool %s is merged from %v, and the cluster's from %v", pool.Name, got, want)
			}
		}
	})
}

func TestUpgradeThroughEachRelease(t *testing.T) {
	dumps := fixture.Dumps("upgrade-4.18-to-4.20")
	got := mustRender(t, after(t, dumps[0], change{upgrade: []string{"4.19", "4.20"}}), probe())
	wantNames(t, "through 4.19", got, fixture.Listed(dumps[2]).RenderedNames())
	if hasCode(got.Findings, finding.CodeUpgradePath) {
		t.Errorf("a supported path has a warning:\n%v", got.Findings)
	}

	const pinned = "50-worker-auto-sizing-disabled"
	through := mustRender(t, after(t, dumps[1], change{upgrade: []string{"4.20", "4.21"}}), probe())
	skipping := mustRender(t, after(t, dumps[1], change{upgrade: []string{"4.21"}}), probe())
	if !merges(through, pinned) || merges(skipping, pinned) {
		t.Errorf("%s should come of passing 4.20, and only of that", pinned)
	}
	wantFinding(t, skipping.Findings, "[upgrade-path]", "skips")
	wantFinding(t, mustRender(t, after(t, dumps[2], change{upgrade: []string{"4.19"}}), probe()).Findings, "downgrade")
}

func merges(result *render.Result, name string) bool {
	return slices.ContainsFunc(result.Fragments, func(mc manifests.MachineConfig) bool { return mc.Name == name })
}

func TestEachLeftoverIsNoted(t *testing.T) {
	for _, c := range []struct {
		history string
		step    int
		words   []string
	}{
		{"upgrade-4.20-to-4.21", 1, []string{"psi=0", "oc edit machineconfig 97-worker-generated-kubelet"}},
		{"upgrade-4.20-to-4.21", 1, []string{"oc delete machineconfig 50-master-auto-sizing-disabled"}},
		{"upgrade-4.17-to-4.18", 1, []string{"worker-generated-crio-default-container-runtime", "earlier release"}},
		{"kubelet-then-cluster-settings", 2, []string{"99-worker-generated-kubelet", "latency", "any edit"}},
		{"kubelet-moves-or-fails", 2, []string{"99-worker-generated-kubelet", "selector of KubeletConfig a"}},
		{"defaults-deleted", 1, []string{"ulimits", "ConfigMap crio-default-ulimits"}},
		{"pool-comes-later", 1, []string{"97-infra-generated-kubelet", "restart"}},
	} {
		result := mustRender(t, fromDump(fixture.Dumps(c.history)[c.step]), render.Options{})
		wantFinding(t, result.Findings, append(c.words, "[leftover]")...)
	}
	for _, history := range []string{"kubelet-sequence", "runtime-sequence", "mirrors-come-and-go"} {
		for i, dump := range fixture.Dumps(history) {
			if found := mustRender(t, fromDump(dump), render.Options{}).Findings; hasCode(found, finding.CodeLeftover) {
				t.Errorf("%s has no leftover at step %d, but:\n%v", history, i, found)
			}
		}
	}
}
