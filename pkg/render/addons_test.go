package render_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const addonsHeader = "apiVersion: bootstrap-render/v1\nkind: Addons\n"

func exampleAddons(t testing.TB) *manifests.Addons {
	t.Helper()
	addons, err := manifests.ReadAddons(manifests.Location{
		FS: fixture.Load(fixture.Path("examples")), Name: "addons.yaml",
	})
	if err != nil {
		t.Fatal(err)
	}
	return addons
}

// withAddons puts a reader's refusal among the input's findings, as the command does.
func withAddons(in *manifests.Input, text string) *manifests.Input {
	file := manifests.Location{FS: fixture.With(nil, "addons.yaml", text), Name: "addons.yaml"}
	addons, err := manifests.ReadAddons(file)
	in.Addons = addons
	var refusal finding.List
	if errors.As(err, &refusal) {
		in.Findings = append(in.Findings, refusal...)
	}
	return in
}

func TestGoldenAddons(t *testing.T) {
	for name, prefixes := range map[string][]string{
		"plain":                {"static-pods/", "manifests/99-node", "bootstrap/addons", "bootstrap/bootstrap-"},
		"topology-single-node": {"static-pods/"},
	} {
		in := read(payloadOf("4.20"), fixture.Assets(name))
		in.Addons = exampleAddons(t)
		golden(t, "4.20/addons-"+name+".txtar", archive(t, mustRender(t, in, probe()), prefixes...))
	}
}

func TestAddonsGiveOneNameOnBothSides(t *testing.T) {
	assets := fixture.Assets("pool-custom")
	in := read(payloadOf("4.20"), assets)
	in.Addons = exampleAddons(t)
	in.Addons.Prepull[0].Pools = append(in.Addons.Prepull[0].Pools, "infra")
	install, cluster := mustRender(t, in, probe()), fixture.Install(assets, "4.20")
	for _, f := range install.BootstrapFiles {
		if strings.HasPrefix(f.Path, "manifests/") {
			cluster.Add(fixture.Parse(f.Data)...)
			assets = fixture.With(assets, f.Path, string(f.Data))
		}
	}
	wantSameNames(t, mustRender(t, fromDump(cluster.Dump()), probe()), install)

	again := read(payloadOf("4.20"), assets) // bootkube.sh has copied our manifests in, and runs again
	again.Addons = in.Addons
	wantSameNames(t, mustRender(t, again, probe()), install)
	want := in.Payload.Tags["pod"] + "\nquay.example.com/origin:v3.11.0\n"
	got := contentOf(t, install, "master", "/etc/bootstrap-render/prepull/master.images")
	if got != "quay.example.com/agent:1.4\n"+want {
		t.Errorf("master pulls:\n%s", got)
	}
}

var awkward = []string{
	`"quoted"`, "it's", "two words", "$HOME", "$(HOME)", "$$", "100%", "%n", "-rf", "a\nb", "a: b", "#x", "true",
	"`id`",
}

// expand is the kubelet's treatment of arguments, where every variable is defined.
func expand(text string) string {
	return strings.NewReplacer("$$", "$", "$(", "<expanded>").Replace(text)
}

func TestAddonTextStaysText(t *testing.T) {
	in := plain("4.20")
	in.Addons = &manifests.Addons{SystemContainers: []manifests.SystemContainer{{
		Name: "agent", Pool: "worker", Image: "pod", Args: awkward,
		Env: map[string]string{"TEXT": strings.Join(awkward, "")},
	}}}
	pod := fixture.Parse(mustRender(t, in, probe()).Pool("worker").StaticPods[0].Data)[0]
	container := fixture.Object(pod.List("spec", "containers")[0].(map[string]any))
	var got []string
	for _, arg := range container.List("args") {
		got = append(got, expand(arg.(string)))
	}
	if diff := gocmp.Diff(awkward, got); diff != "" {
		t.Error(diff)
	}
	value := expand(fixture.Object(container.List("env")[0].(map[string]any)).Str("value"))
	if value != strings.Join(awkward, "") {
		t.Errorf("the variable is %q", value)
	}
}

func TestAwkwardNamesAreRefused(t *testing.T) {
	for _, text := range slices.DeleteFunc(slices.Clone(awkward), func(s string) bool { return s == "true" }) {
		for field, form := range map[string]string{
			"prepull[0].images[0]":              `prepull: [{pools: [worker], images: ["%s.io/a"]}]`,
			"prepull[0].pools[0]":               `prepull: [{pools: ["%s"], images: [pod]}]`,
			"systemContainers[0].image":         `systemContainers: [{name: a, pool: worker, image: "a.io/a:%s"}]`,
			"systemContainers[0].name":          `systemContainers: [{name: "%s", pool: worker, image: pod}]`,
			"systemContainers[0].components[0]": `systemContainers: [{name: a, pool: worker, components: ["%s"]}]`,
			"nodes[0].name":                     `nodes: [{name: "%s"}]`,
			"nodes[0].labels.a":                 `nodes: [{name: a, labels: {a: "%s"}}]`,
		} {
			quoted := strconv.Quote(text)
			in := withAddons(plain("4.20"), addonsHeader+fmt.Sprintf(form, quoted[1:len(quoted)-1]))
			findings, _ := findingsOf(in, probe())
			wantFinding(t, findings, "error", field)
		}
	}
}

func TestAddonMistakesHaveALineAndTheNearestName(t *testing.T) {
	for text, words := range map[string][]string{
		"prepul: []": {"addons.yaml:3", `"prepull"`},
		"prepull:\n- pools: [master]\n  image: [pod]":                      {"addons.yaml:5", `"images"`},
		"prepull:\n- images: [pod]\n  pools: [masters]":                    {"addons.yaml:5", `"master"`},
		"prepull:\n- pools: [master]\n  images:\n  - pod\n  - corends":     {"addons.yaml:7", `"coredns"`},
		"nodes:\n- {name: a, labels: {ssd: yes}}":                          {"addons.yaml:4", "quotes"},
		"nodes: []\nnodes: []":                                             {"addons.yaml:4", "line 3"},
		"systemContainers:\n- {name: probe-vip, pool: master, image: pod}": {"would replace", "probe-vip.yaml"},
	} {
		findings, refused := findingsOf(withAddons(read(payloadOf("4.20"), fixture.Assets("platform-baremetal")),
			addonsHeader+text), probe())
		wantFinding(t, findings, append(words, "error")...)
		if !refused {
			t.Errorf("%q rendered", text)
		}
	}
}

func TestAUsersMachineConfigIsNoSystemContainer(t *testing.T) {
	tuning := fixture.MachineConfig("60-my-system-container-tuning", "worker",
		fixture.OneFile("/etc/probe/trust.crt", "data:,"))
	in := read(payloadOf("4.20"), fixture.With(fixture.Assets("proxy-and-trust"), "openshift/tuning.yaml", tuning))
	in.Addons = exampleAddons(t)
	if got := contentOf(t, mustRender(t, in, probe()), "worker", "/etc/probe/trust.crt"); got != "" {
		t.Errorf("the user's file did not override the template's: %q", got)
	}
}
