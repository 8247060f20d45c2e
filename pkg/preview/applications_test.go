package preview_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

func application(path string) string { return applicationOf("path: '" + path + "'") }

func applicationOf(source string) string {
	return object("argoproj.io/v1alpha1", "Application", "a", "spec: {source: {"+source+"}}")
}

func applicationSet(generator, path string) string {
	return object("argoproj.io/v1alpha1", "ApplicationSet", "a",
		"spec: {generators: ["+generator+"], template: {spec: {sources: [{path: '"+path+"'}]}}}")
}

func TestAChangeToWhatAnApplicationDeploysToNodesIsUnknown(t *testing.T) {
	const own, unknown, none = "clusters/east/apps.yaml", "Unknown: ", "Sound: no node changes\n"
	namespace := func(name string) string { return object("v1", "Namespace", name, "spec: {}") }
	repository := []string{
		"apps/nodes/kustomization.yaml", "{resources: [../../base, space.yaml], patches: [{path: patch.yaml}]}",
		"apps/nodes/patch.yaml", "[]", "apps/nodes/space.yaml", namespace("a"),
		"base/kustomization.yaml", "resources: [a.yaml]", "base/a.yaml", arguments("worker", "quiet"),
		"apps/plain/a.yaml", kubeletConfig("300"), "apps/plain/README.md", "old",
		"apps/shop/kustomization.yaml", "resources: [a.yaml]",
		"apps/shop/a.yaml", object("v1", "ConfigMap", "a", "data: {a: b}"),
		"apps/chart/Chart.yaml", "name: a", "apps/chart/values.yaml", "role: worker",
		"apps/chart/templates/a.yaml", arguments("{{ .Values.role }}", "quiet"),
		"apps/network/a.yaml", object("nmstate.io/v1", "NodeNetworkConfigurationPolicy", "a", "spec: {}"),
		"root/a.yaml", application("apps/nodes"), "root/self.yaml", application("root"),
	}
	at := func(source, revision string) string { return applicationOf(source + ", targetRevision: " + revision) }
	const notBuilt = "Application a: what Argo CD deploys for this is not built here"
	nodes, nosmt := application("apps/nodes"), arguments("worker", "nosmt")
	for name, c := range map[string]struct{ deploying, file, text, words string }{
		"a base":           {nodes, "base/a.yaml", nosmt, "part of apps/nodes, which an Argo CD Application deploys"},
		"a patch":          {nodes, "apps/nodes/patch.yaml", "[{op: remove, path: /spec}]", unknown},
		"a plain folder":   {application("./apps/plain/"), "apps/plain/a.yaml", kubeletConfig("400"), unknown},
		"a chart's values": {application("apps/chart"), "apps/chart/values.yaml", "role: master", unknown},
		"an unjudged kind": {application("apps/network"), "apps/network/a.yaml", namespace("a"), unknown},
		"app of apps":      {application("root"), "base/a.yaml", nosmt, unknown},
		"a new one":        {namespace("a"), own, nodes, unknown},
		"a removed one":    {nodes, own, namespace("a"), unknown},
		"a parameter":      {applicationSet("", "apps/{{ .name }}"), "base/a.yaml", nosmt, unknown},
		"a generator": {
			applicationSet("{git: {directories: [{path: apps/*}]}}", "{{path}}"), "base/a.yaml", nosmt, unknown,
		},
		"a chart's version":  {at("chart: a", "v1"), own, at("chart: a", "v2"), notBuilt},
		"another repository": {at("path: far", "v1"), own, at("path: far", "v2"), notBuilt},
		"the top":            {at("path: .", "v1"), own, at("path: .", "v2"), notBuilt},
		"inline values": {
			application("apps/chart"), own, applicationOf("path: apps/chart, helm: {values: 'role: master'}"), notBuilt,
		},
		"an inner one":       {application("root"), "root/a.yaml", at("path: apps/nodes", "v2"), notBuilt},
		"an untouched chart": {at("chart: a", "v1"), "clusters/east/b.yaml", nosmt, "Sound: costs a reboot"},
		"a shop's revision":  {at("path: apps/shop", "v1"), own, at("path: apps/shop", "v2"), none},
		"another folder":     {nodes, "apps/plain/a.yaml", kubeletConfig("400"), none},
		"another object":     {nodes, "apps/nodes/space.yaml", namespace("b"), none},
		"no manifest":        {application("apps/plain"), "apps/plain/README.md", "new", none},
		"nothing for nodes":  {application("apps/shop"), "apps/shop/kustomization.yaml", "resources: []", none},
		"its own folder":     {application("clusters/east"), "clusters/east/b.yaml", nosmt, "Sound: costs a reboot"},
	} {
		before := append(slices.Clone(repository), own, c.deploying+"\n")
		from, to := onDisk(t, before...), onDisk(t, append(before, c.file, c.text+"\n")...)
		for _, build := range []string{"", "for f in *.yaml; do echo ---; cat $f; done"} {
			t.Run(name, func(t *testing.T) {
				t.Chdir(filepath.Join(to, filepath.Dir(own)))
				trees := preview.Trees{From: filepath.Join(from, filepath.Dir(own)), To: ".", Build: build}
				report, err := trees.Preview(t.Context(), preview.Options{})
				if err != nil {
					t.Fatal(err)
				}
				wantWords(t, report.Text(false), c.words)
			})
		}
	}
}
