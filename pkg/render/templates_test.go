package render_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func loadSet(t testing.TB, files fixture.Files) render.Options {
	t.Helper()
	set, err := templates.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return render.Options{Templates: set}
}

func TestEmbeddedTemplatesRenderEveryCaseAndRelease(t *testing.T) {
	var inputs []*manifests.Input
	for _, c := range fixture.Cases("conformance") {
		if c.Release == "4.20" && c.Want != fixture.Refused {
			inputs = append(inputs, read(payloadOf(c.Release), fixture.Assets(c.Name)))
		}
	}
	for _, release := range render.Releases() {
		inputs = append(inputs, plain(release))
	}
	for _, in := range inputs {
		result := mustRender(t, in, render.Options{})
		wantFinding(t, result.Findings, "note", "embedded templates")
		unit := contentOf(t, result, "worker", "kubelet.service")
		if strings.Contains(unit, "<no value>") || !strings.Contains(unit, "kubelet") {
			t.Errorf("%s has the kubelet unit:\n%s", in.Payload.Version, unit)
		}
	}
}

func TestBadTemplatesAreRefused(t *testing.T) {
	const name = "common/_base/files/bad.yaml"
	for text, word := range map[string]string{
		`{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`:         "calls itself",
		`{{range 1000000000000}}{{end}}`:                                "without end",
		`{{$x := "ab"}}{{range 60}}{{$x = printf "%s%s" $x $x}}{{end}}`: "64 MiB",
		`{{indent 1000000000000 "x"}}`:                                  "64 MiB",
		"\n\n{{if}}":                                                    name + ":3",
		"{{.Nothing}}":                                                  "Nothing",
		"{{onPremPlatformIngressIP .}}":                                 "virtual IPs",
		"path: relative\ncontents: {inline: x}":                         "not absolute",
		"path: /a\nmode: rw\ncontents: {inline: x}":                     "mode",
		"{{range .PullSecret}}{{end}}":                                  "this value",
	} {
		files := fixture.With(fixture.Load(fixture.ProbeTemplates()), name, text)
		findings, refused := findingsOf(plain("4.20"), loadSet(t, files))
		wantFinding(t, findings, name, word)
		if !refused || strings.Contains(findings.Error(), "auths") {
			t.Errorf("%q: refused is %t, with %v", text, refused, findings)
		}
	}
}
