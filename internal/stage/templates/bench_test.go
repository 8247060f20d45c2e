package templates_test

import (
	"cmp"
	"os"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// BenchmarkLoadAndExpand does what one process does with its templates. $TEMPLATES may name 4.20's own.
func BenchmarkLoadAndExpand(b *testing.B) {
	dir := os.DirFS(cmp.Or(os.Getenv("TEMPLATES"), fixture.ProbeTemplates()))
	in, err := manifests.Read(fixture.Load(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
	if err != nil {
		b.Fatal(err)
	}
	var log report.Log
	rules := facts.Rules(in)
	data := templates.Data{ControllerConfigSpec: &facts.ControllerConfig(in, rules, &log).Spec, PullSecret: "{}"}
	for b.Loop() {
		set, err := templates.Load(dir)
		if err != nil {
			b.Fatal(err)
		}
		templates.Expand(set, []string{"master", "worker"}, data, rules, &log)
	}
	if err := log.Err(); err != nil {
		b.Fatal(err)
	}
}
