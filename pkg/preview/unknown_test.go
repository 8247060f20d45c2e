package preview_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func object(apiVersion, kind, name, rest string) string {
	return "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: " + name + "}, " + rest + "}\n"
}

func config(kind, spec string) string {
	return object("config.openshift.io/v1", kind, "cluster", "spec: "+spec)
}

func configMap(name, data string) string {
	return object("v1", "ConfigMap", name+", namespace: openshift-config", "data: "+data)
}

func verdictOf(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	return first
}

const policyAPI, complianceAPI = "policy.open-cluster-management.io/v1", "compliance.openshift.io/v1alpha1"

// policy takes the Policy's name with any more of its metadata, and its template's spec.
func policy(name, action, spec string) string {
	inner := object(policyAPI, "ConfigurationPolicy", "a", "spec: {remediationAction: inform, "+spec+"}")
	return object(policyAPI, "Policy", name,
		"spec: {remediationAction: "+action+", policy-templates: [{objectDefinition: "+inner+"}]}")
}

func having(compliance, definition string) string {
	return "object-templates: [{complianceType: " + compliance + ", objectDefinition: " + definition + "}]"
}

func inlineArguments(name, argument string) string {
	return object("machineconfiguration.openshift.io/v1", "MachineConfig",
		name+", labels: {machineconfiguration.openshift.io/role: worker}", "spec: {kernelArguments: ["+argument+"]}")
}

// In each tree, VALUE in the first file is what the change edits.
func TestWhatWasNotReadCountsOnlyIfTheChangeTouchesIt(t *testing.T) {
	template := "{{- if .on }}\n" + arguments("worker", "a") + "{{- end }}\n"
	templated := policy("p", "enforce", having("musthave", inlineArguments("a", `'{{hub fromConfigMap hub}}'`)))
	enforcing := policy("p", "enforce", having("musthave", inlineArguments("a", "a")))
	for name, files := range map[string][]string{
		"a template":       {"a.yaml", template + "# VALUE\n"},
		"a chart's values": {"chart/values.yaml", "a: VALUE", "chart/Chart.yaml", "name: a"},
		"values outside":   {"values.yaml", "a: VALUE", "a.yaml", template},
		"a generator":      {"a.yaml", object(policyAPI, "PolicyGenerator", "a", "policies: [VALUE]")},
		"a Tuned": {"a.yaml", object("tuned.openshift.io/v1", "Tuned", "a",
			"spec: {profile: [{name: a, data: VALUE}]}")},
		"a patch": {"o/p.yaml", arguments("worker", "VALUE"),
			"o/kustomization.yaml", "patches: [{path: p.yaml}]"},
		"a kustomization": {"o/kustomization.yaml", "resources: [../../VALUE]"},
		"a placeholder":   {"a.yaml", arguments("$mcp", "VALUE")},
		"a variable":      {"a.yaml", kubeletConfig("$VALUE")},
		"a hub's values": {"v.yaml", object("v1", "ConfigMap", "v, namespace: hub", "data: {a: VALUE}"),
			"p.yaml", templated},
		"a deletion": {"p.yaml", policy("p", "enforce", having("mustnothave", inlineArguments("VALUE", "a")))},
		"a raw template": {"p.yaml", policy("p", "enforce",
			`object-templates-raw: "- objectDefinition: {{ VALUE }}"`)},
		"a placement": {"b.yaml", object(policyAPI, "PlacementBinding", "b", "placementRef: VALUE"),
			"p.yaml", enforcing},
		"SR-IOV": {"a.yaml", object("sriovnetwork.openshift.io/v1", "SriovNetworkNodePolicy", "a",
			"spec: VALUE")},
		"a node's labels": {"p.yaml", policy("p", "enforce",
			having("musthave", object("v1", "Node", "a, labels: {node-role.kubernetes.io/VALUE: ''}", "")))},
		"a cluster's labels": {"c.yaml", object("cluster.open-cluster-management.io/v1", "ManagedCluster",
			"a, labels: {group: VALUE}", ""), "p.yaml", enforcing},
		"a roll-out": {"a.yaml", object("ran.openshift.io/v1alpha1", "ClusterGroupUpgrade", "a",
			"spec: {clusters: [VALUE]}")},
		"a scan": {"a.yaml", object(complianceAPI, "ScanSettingBinding", "a",
			"profiles: [{name: VALUE}], settingsRef: {name: default-auto-apply}")},
		"a scan with its own setting": {"a.yaml", object(complianceAPI, "ScanSettingBinding", "a",
			"profiles: [{name: VALUE}], settingsRef: {name: own}"),
			"s.yaml", object(complianceAPI, "ScanSetting", "own", "autoApplyRemediations: true")},
		"a SyncSet": {"a.yaml", object("hive.openshift.io/v1", "SyncSet", "a",
			"spec: {resources: ["+inlineArguments("a", "VALUE")+"]}")},
		"a SyncSet's patch": {"a.yaml", object("hive.openshift.io/v1", "SyncSet", "a",
			"spec: {patches: [{apiVersion: config.openshift.io/v1, kind: Proxy, name: cluster, patch: VALUE}]}")},
		"a ManifestWork": {"a.yaml", object("work.open-cluster-management.io/v1", "ManifestWork", "a",
			"spec: {workload: {manifests: ["+inlineArguments("a", "VALUE")+"]}}")},
		"an install's manifests": {"a.yaml", object("v1", "ConfigMap", "a, namespace: site",
			"data: {a.yaml: "+strconv.Quote(inlineArguments("a", "VALUE"))+"}")},
		"an install's mirrors": {"a.yaml", object("v1", "ConfigMap", "a, namespace: site",
			"data: {a.yaml: "+strconv.Quote(config("ImageDigestMirrorSet", "VALUE"))+"}")},
		"a Template": {"a.yaml", object("template.openshift.io/v1", "Template", "a",
			"objects: ["+inlineArguments("a", "VALUE")+"]")},
		"a site": {"a.yaml", object("siteconfig.open-cluster-management.io/v1alpha1", "ClusterInstance", "a",
			"spec: {nodes: [VALUE]}")},
		"new masters": {"a.yaml", object("machine.openshift.io/v1", "ControlPlaneMachineSet", "cluster",
			"spec: {template: VALUE}")},
		"the platform": {"a.yaml", config("Infrastructure", "{cloudConfig: {name: VALUE}}")},
	} {
		with := func(value string, more ...string) []string {
			return append([]string{files[0], strings.ReplaceAll(files[1], "VALUE", value)},
				append(more, files[2:]...)...)
		}
		touched := change(t, tree(with("old")...), tree(with("new")...), preview.Options{})
		if !touched.Unknown || touched.Sound || !touched.Partial || touched.Unread[0].File != files[0] {
			t.Errorf("%s, edited:\n%s", name, touched.Text(false))
		}
		beside := change(t, tree(with("old")...), tree(with("old", "z.yaml", fileConfig("z", "/etc/z", "z"))...),
			preview.Options{})
		if text := beside.Text(false); !beside.Sound || strings.Contains(text, files[0]) {
			t.Errorf("%s, left alone:\n%s", name, text)
		}
	}
}

func TestAnObjectThatOnlyNamesAMachineConfigReachesNoNode(t *testing.T) {
	application := object("argoproj.io/v1alpha1", "Application", "a",
		"spec: {ignore: [{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, name: a}]}")
	wantWords(t, edit(t, "", application, preview.Options{}), "Sound: no node changes\n")
}

func TestAScanThatAppliesNothingReachesNoNode(t *testing.T) {
	scan := object(complianceAPI, "ScanSettingBinding", "a", "settingsRef: {name: default}")
	wantWords(t, edit(t, "", scan, preview.Options{}), "Sound: no node changes\n")
}

func TestAnAssumedClusterPullsFromThePublicRepositories(t *testing.T) {
	allowing := func(scope string) string {
		return config("Image", "{registrySources: {allowedRegistries: ["+scope+"]}}")
	}
	for version, scope := range map[string]string{
		"4.20.1": "quay.io/openshift-release-dev", "4.20.0-okd-scos.1": "quay.io/okd",
	} {
		opts := preview.Options{Version: version}
		wantWords(t, edit(t, "", allowing(scope), opts), "Sound: costs a ")
		wantWords(t, edit(t, "", allowing("a.example.com"), opts), "Sound: 1 warning;", "leaves out "+scope)
	}
}

func TestTwoEmptyTreesAreNoGoodNews(t *testing.T) {
	wantWords(t, edit(t, "", "", preview.Options{}), "Unknown: ", "nothing was compared")
}

func TestAKnownCostIsInTheVerdictWithoutTemplates(t *testing.T) {
	const everywhere, nothing = "Sound: costs a reboot in master and worker", "Sound: no node changes"
	const restart = "Sound: 2 warnings; costs a restart in master and worker"
	const pem = "{ca-bundle.crt: '-----BEGIN CERTIFICATE-----'}" // it is warned of, as no whole certificate
	for added, want := range map[string]string{
		config("Proxy", "{httpProxy: 'http://proxy.example.com'}"):        everywhere,
		config("APIServer", "{tlsSecurityProfile: {type: Old}}"):          everywhere,
		config("FeatureGate", "{featureSet: TechPreviewNoUpgrade}"):       everywhere,
		configMap("user-ca-bundle", pem):                                  restart,
		config("APIServer", "{audit: {profile: None}}"):                   nothing,
		config("APIServer", "{tlsSecurityProfile: {type: Intermediate}}"): nothing,
		configMap("admin-acks", "{a: b}"):                                 nothing,
		object("config.openshift.io/v1", "Infrastructure", "cluster", "spec: {platformSpec: {type: None}}, "+
			"status: {platformStatus: {type: BareMetal}}"): "",
	} {
		for _, opts := range []preview.Options{withCluster(t), {}} {
			got := verdictOf(edit(t, "", added, opts))
			if (want != "" && got != want) || strings.HasPrefix(got, "Not sound") {
				t.Errorf("%sgives %q, want %q", added, got, want)
			}
		}
	}
}

func TestAPolicyThatOnlyInformsIsOutsideTheVerdict(t *testing.T) {
	spec := having("musthave", inlineArguments("a", "nosmt"))
	informing, enforcing := policy("p", "inform", spec), policy("p", "enforce", spec)
	waved := policy("p, annotations: {ran.openshift.io/ztp-deploy-wave: '10'}", "inform", spec)
	wantWords(t, edit(t, "", informing, preview.Options{}),
		"Sound: no node changes\n", "if enforced: Sound: costs a reboot in worker\n", "nosmt")
	for _, c := range [][3]string{
		{"", waved, "Sound: costs a reboot in worker"},
		{informing, enforcing, "Sound: costs a reboot in worker"},
		{enforcing, informing, "Sound: no node changes"},
	} {
		if got := verdictOf(edit(t, c[0], c[1], preview.Options{})); got != c[2] {
			t.Errorf("from %sto %sgives %q", c[0], c[1], got)
		}
	}
}

func TestAPoolWithoutNodesCostsNothing(t *testing.T) {
	infra := infraPool + "---\n" + arguments("infra", "nosmt")
	report := change(t, tree(), tree("a.yaml", infra), withCluster(t))
	wantWords(t, report.Text(false), "Sound: changes infra, where there are no nodes\n", "nosmt")
	if report.Cost != "none" {
		t.Errorf("the cost is %s", report.Cost)
	}
}

func TestAnUntouchedPlaceholderIsLeftOutAlone(t *testing.T) {
	secret := object("v1", "Secret", "pull-secret, namespace: openshift-config",
		"type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '<path:secret#auth>'}")
	exempt := object("operator.openshift.io/v1", "MachineConfiguration", "cluster",
		"spec: {nodeDisruptionPolicy: {files: [{path: /etc/a, actions: [{type: None}]}]}}")
	others := []string{"secret.yaml", secret, "policy.yaml", exempt}
	text := edit(t, "", fileConfig("50-a", "/etc/a", "x"), preview.Options{}, others...)
	if verdictOf(text) != "Sound: changes worker with no disruption" || strings.Contains(text, "secret.yaml") {
		t.Errorf("got:\n%s", text)
	}
	wantWords(t, edit(t, "", arguments("worker", "a"), preview.Options{Verbose: true}, others...), "secret.yaml")
}

func TestAProfileRebootsItsPool(t *testing.T) {
	profile := func(rest string) string {
		return object("performance.openshift.io/v2", "PerformanceProfile", "p",
			"spec: {nodeSelector: {node-role.kubernetes.io/cnf: ''}, cpu: {reserved: 0-1, isolated: 2-7}, "+rest+"}")
	}
	for _, c := range [][2]string{
		{"", profile("")}, {profile(""), ""}, {profile(""), profile("additionalKernelArgs: [nosmt]")},
		{profile(""), profile("realTimeKernel: {enabled: true}")},
	} {
		got := verdictOf(edit(t, c[0], c[1], preview.Options{}))
		if !strings.HasSuffix(got, " costs a reboot in cnf") || !strings.HasPrefix(got, "Sound") {
			t.Errorf("from %sto %sgives %q", c[0], c[1], got)
		}
	}
}

func TestTuneDsRebootIsWarnedOfOnce(t *testing.T) {
	text := edit(t, "", fixture.Text("examples", "performance-profile.yaml"), withCluster(t))
	if strings.Count(text, "[kernel-arguments-pending]") != 1 {
		t.Errorf("got:\n%s", text)
	}
}

func TestACompressedRegistriesConfDegradesANodeThatIsNotDrained(t *testing.T) {
	// The content is one comment line.
	const compressed = `{config: {ignition: {version: 3.2.0}, storage: {files: [{path: /etc/containers/registries.conf,
    mode: 420, contents: {compression: gzip, source: "data:;base64,H4sIAAAAAAAAA1PmAgCAjKUfAgAAAA=="}}]}}}`
	gzipped := fixture.MachineConfig("99-zz", "worker", compressed)
	wantWords(t, edit(t, "", gzipped, withCluster(t)), "Not sound: ", "refused by worker", "is compressed, and")
	wantWords(t, edit(t, gzipped, "", withCluster(t, gzipped)),
		"Not sound: ", "compressed in the config that the nodes run")
	wantWords(t, edit(t, "", gzipped+"---\n"+arguments("worker", "nosmt"), withCluster(t)),
		"Sound: ", "a reboot in worker")
}

func TestAnOldClashBetweenChangedObjectsIsUnknown(t *testing.T) {
	variants := func(text string) *manifests.Collection {
		return tree("arm/a.yaml", fileConfig("50-a", "/etc/arm", text),
			"x86/a.yaml", fileConfig("50-a", "/etc/x86", text))
	}
	wantWords(t, change(t, variants("old"), variants("new"), preview.Options{}).Text(false),
		"Unknown: ", "[name-conflict]")
}
