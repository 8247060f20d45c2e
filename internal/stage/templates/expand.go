package templates

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Expand returns the MachineConfigs of each role. A template that several roles
// share runs once.
func Expand(set *Set, roles []string, data Data, rules release.Rules, log *report.Log) map[string][]*merge.Fragment {
	data.rules = rules
	data.Constants = map[string]string{"APIServerURLFile": "/etc/kubernetes/apiserver-url.env"}
	data.InternalRegistryPullSecret = data.ControllerConfigSpec.InternalRegistryPullSecret
	if rules.PrintsRegistrySecret() {
		data.InternalRegistryPullSecret = string(data.ControllerConfigSpec.InternalRegistryPullSecret)
	}
	checkOwner(set, rules, log)
	e := expansion{Set: set, data: &data, log: log, index: map[*file]int{}, selected: overlayNames(data)}
	type job struct {
		role, name string
		files      []*file
	}
	var jobs []job
	for _, role := range roles {
		for i, name := range set.configs[role] {
			var files []*file
			if i == 0 {
				files = e.gather(commonDir)
			}
			jobs = append(jobs, job{role, name, append(files, e.gather(path.Join(role, name))...)})
		}
	}
	e.outcomes = make([]*outcome, len(e.files))
	lacking := lackingFunctions(rules)
	parallel.Each(len(e.files), func(i int) { e.outcomes[i] = e.files[i].runWithout(lacking, data) })

	assembled := make([]*merge.Fragment, len(jobs))
	parallel.Each(len(jobs), func(i int) { assembled[i] = e.assemble(jobs[i].role, jobs[i].name, jobs[i].files) })
	byRole := map[string][]*merge.Fragment{}
	for i, j := range jobs {
		byRole[j.role] = append(byRole[j.role], assembled[i])
	}
	return byRole
}

type expansion struct {
	*Set
	data     *Data
	log      *report.Log
	files    []*file
	outcomes []*outcome
	index    map[*file]int
	// selected has the overlays that apply.
	selected []string
}

// overlayNames lists the folders that apply, each overriding those before it.
func overlayNames(data Data) []string {
	status, rules := data.status(), data.rules
	overlays := []string{"_base"}
	if _, name := platform.OnPrem(status); name != "" {
		overlays = append(overlays, "on-prem")
	}
	if rules.HasCloudDNSOverlay() && platform.HostedDNS(status, rules) != nil {
		overlays = append(overlays, "cloud-platform-alt-dns")
	}
	overlays = append(overlays, platformOverlay(status.Type, rules))
	switch topology := data.Infra.Status.ControlPlaneTopology; {
	case topology == platform.SingleNode:
		overlays = append(overlays, "sno")
	case topology == platform.TwoNode && rules.HasTwoNodeOverlay():
		overlays = append(overlays, "two-node-with-fencing")
	}
	return overlays
}

func platformOverlay(platformType string, rules release.Rules) string {
	switch {
	case platformType == "AlibabaCloud" && !rules.HasAlibabaOverlay(),
		platformType == "EquinixMetal", platformType == "IBMCloud",
		!slices.Contains(platform.Types(), platformType):
		return "none"
	}
	return strings.ToLower(platformType)
}

// gather returns the templates that apply below dir, and queues them to be run.
func (e *expansion) gather(dir string) []*file {
	var files []*file
	for _, overlay := range e.selected {
		for _, f := range e.overlays[path.Join(dir, overlay)] {
			if f.section == extensionsDir && !e.data.rules.HasTwoNodeOverlay() {
				continue
			}
			if _, queued := e.index[f]; !queued {
				e.index[f] = len(e.files)
				e.files = append(e.files, f)
			}
			files = append(files, f)
		}
	}
	return files
}

// slot is what overlays compete for: a template's file name, in its section.
type slot struct{ section, name string }

// assemble merges the winning templates in the order of their file names.
func (e *expansion) assemble(role, name string, files []*file) *merge.Fragment {
	slots := map[slot][]*file{}
	for _, f := range files {
		key := slot{f.section, path.Base(f.path)}
		switch out := e.outcomes[e.index[f]]; {
		case len(f.text) == 0: // an empty file removes the template of its name
			delete(slots, key)
		case out.failure != nil:
			e.report(f, out.failure)
		case !out.blank:
			slots[key] = append(slots[key], f)
		}
	}
	var (
		stack      merge.Stack
		extensions []string
	)
	sources := map[merge.Item][]merge.Source{}
	for _, key := range slices.SortedFunc(maps.Keys(slots), func(a, b slot) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.name, b.name))
	}) {
		winner := slots[key][len(slots[key])-1]
		out := e.outcomes[e.index[winner]]
		if key.section == extensionsDir {
			extensions = append(extensions, key.name)
		} else if out.invalid != nil {
			e.report(winner, out.invalid)
		}
		stack.Push(&out.config)
		for _, item := range merge.Items(&out.config) {
			for _, f := range slots[key] {
				sources[item] = append(sources[item], merge.Source{File: path.Join("templates", f.path)})
			}
		}
	}
	fragment := merge.Generate(name, role, stack.Config(), merge.Source{File: path.Join("templates", role, name)})
	fragment.Spec.Extensions, fragment.Sources = extensions, sources
	return fragment
}

func (e *expansion) report(f *file, why *fault) {
	at := e.place(f.path)
	at.Line, at.Field = why.line, why.field
	const remedy = "correct the template, or the input that it uses; templates must be of the payload's release"
	e.log.Add(finding.CodeTemplate, at, why.message, remedy)
}
