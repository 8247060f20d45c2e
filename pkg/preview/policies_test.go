package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

func placement(clusters string) string {
	return object("cluster.open-cluster-management.io/v1beta1", "Placement", "where",
		"spec: {clusterSets: ["+clusters+"]}")
}

func binding(kind, subject, more string) string {
	return object(policyAPI, "PlacementBinding", "b",
		"placementRef: {name: where}, subjects: [{kind: "+kind+", name: "+subject+"}], "+more)
}

func TestAPlacementCountsOnlyIfItPlacesAPolicyForNodes(t *testing.T) {
	const unknown, nothing = "Unknown: ", "Sound: no node changes"
	const override = "bindingOverrides: {remediationAction: enforce}"
	forNodes := having("musthave", inlineArguments("a", "nosmt"))
	policies := strings.Join([]string{
		policy("nodes", "enforce", forNodes), policy("watch", "inform", forNodes),
		policy("shop", "enforce", having("musthave", object("v1", "Namespace", "shop", "spec: {}"))),
		object(policyAPI, "PolicySet", "both", "spec: {policies: [shop, nodes]}"),
		object(policyAPI, "PolicySet", "apps", "spec: {policies: [shop]}"),
	}, "---\n")
	for bound, want := range map[string]string{
		binding("Policy", "nodes", ""):        unknown,
		binding("Policy", "shop", ""):         nothing,
		binding("Policy", "watch", ""):        nothing,
		binding("Policy", "watch", override):  unknown,
		binding("Policy", "elsewhere", ""):    unknown,
		binding("PolicySet", "both", ""):      unknown,
		binding("PolicySet", "apps", ""):      nothing,
		binding("PolicySet", "elsewhere", ""): unknown,
	} {
		moved := edit(t, placement("east"), placement("west"), preview.Options{}, "p.yaml", policies, "b.yaml", bound)
		added := edit(t, "", bound, preview.Options{}, "p.yaml", policies)
		if !strings.HasPrefix(moved, want) || !strings.HasPrefix(added, want) {
			t.Errorf("with %swant %q, got:\n%s%s", bound, want, moved, added)
		}
	}
}

func TestAPlacementCountsForAPolicyThatCannotBeRead(t *testing.T) {
	for _, held := range []string{
		policy("p", "enforce", `object-templates-raw: "- objectDefinition: {{ hub }}"`),
		policy("p", "enforce", having("musthave", object("nmstate.io/v1", "NodeNetworkConfigurationPolicy", "a", ""))),
		object(policyAPI, "PolicyGenerator", "a", "policies: [{name: p}]"),
	} {
		others := []string{"p.yaml", held, "b.yaml", binding("Policy", "p", "")}
		wantWords(t, edit(t, placement("east"), placement("west"), preview.Options{}, others...), "Unknown: ")
	}
}

func TestABindingMayEnforceAPolicyThatInforms(t *testing.T) {
	enforcing := binding("Policy", "p", "bindingOverrides: {remediationAction: enforce}")
	for spec, want := range map[string]string{
		having("musthave", inlineArguments("a", "VALUE")):    "Sound: costs a reboot in worker",
		having("mustnothave", inlineArguments("VALUE", "a")): "Unknown: ",
	} {
		with := func(value string) string { return policy("p", "inform", strings.ReplaceAll(spec, "VALUE", value)) }
		if got := edit(t, with("old"), with("new"), preview.Options{}, "b.yaml", enforcing); !strings.HasPrefix(got,
			want) {
			t.Errorf("want %q, got:\n%s", want, got)
		}
	}
}
