package objects_test

import (
	"slices"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func config(name string, arguments ...string) manifests.MachineConfig {
	var mc manifests.MachineConfig
	mc.Kind, mc.Name = "MachineConfig", name
	mc.Spec.KernelArguments = arguments
	return mc
}

func codesIn(log *report.Log) []string {
	var codes []string
	for _, f := range log.Findings() {
		codes = append(codes, f.Code)
	}
	return codes
}

func TestDistinctSortsAndKeepsOneOfEachName(t *testing.T) {
	withEmptyList := config("b")
	withEmptyList.Spec.Extensions = []string{}
	var log report.Log
	kept := objects.Distinct([]manifests.MachineConfig{config("b"), config("a"), withEmptyList}, &log)
	if len(kept) != 2 || kept[0].Name != "a" || kept[1].Name != "b" || len(codesIn(&log)) > 0 {
		t.Errorf("kept %v, with %v", kept, log.Findings())
	}
}

func TestDistinctReportsWhatTheAPIServerRefuses(t *testing.T) {
	labelled := config("a")
	labelled.Labels = map[string]string{"role": "two words"}
	for what, c := range map[string]struct {
		given []manifests.MachineConfig
		want  string
	}{
		"two of one name": {[]manifests.MachineConfig{config("a", "x"), config("a", "y")}, finding.CodeNameConflict},
		"no name":         {[]manifests.MachineConfig{config("")}, finding.CodeMissingInput},
		"a path":          {[]manifests.MachineConfig{config("../a")}, finding.CodeInvalidValue},
		"a capital":       {[]manifests.MachineConfig{config("50-Worker")}, finding.CodeInvalidName},
		"a label":         {[]manifests.MachineConfig{labelled}, finding.CodeInvalidName},
	} {
		var log report.Log
		objects.Distinct(c.given, &log)
		if got := codesIn(&log); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s gives %v, want %s", what, got, c.want)
		}
	}
}

func TestMirrorSetsOfTwoKindsMayShareAName(t *testing.T) {
	sets := make([]manifests.MirrorSet, 2)
	sets[0].Kind, sets[0].Name = "ImageDigestMirrorSet", "m"
	sets[1].Kind, sets[1].Name = "ImageTagMirrorSet", "m"
	if kept := objects.Distinct(sets, new(report.Log)); len(kept) != 2 {
		t.Errorf("kept %d of them", len(kept))
	}
}

func TestCheckSelector(t *testing.T) {
	for _, c := range []struct {
		expression manifests.Requirement
		refused    bool
	}{
		{manifests.Requirement{Key: "a", Operator: "In", Values: []string{"b"}}, false},
		{manifests.Requirement{Key: "example.com/a", Operator: "DoesNotExist"}, false},
		{manifests.Requirement{Key: "a", Operator: "In"}, true},
		{manifests.Requirement{Key: "a", Operator: "Exists", Values: []string{"b"}}, true},
		{manifests.Requirement{Key: "a", Operator: "in", Values: []string{"b"}}, true},
		{manifests.Requirement{Key: "a/", Operator: "Exists"}, true},
	} {
		var log report.Log
		selector := &manifests.Selector{MatchExpressions: []manifests.Requirement{c.expression}}
		objects.CheckSelector(&manifests.Object{}, "selector", selector, &log)
		if log.Refused() != c.refused {
			t.Errorf("%v is refused: %t", c.expression, log.Refused())
		}
	}
}
