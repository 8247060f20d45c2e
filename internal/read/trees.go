package read

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// A git tree also holds the input of other tools: templates, patches, and objects from which MachineConfigs are made.

// isTemplate knows a text that does not parse because Helm, Jinja or the like has yet to fill it in.
// Braces in the text of a unit or a script are ordinary, and a syntax error beside them is still one.
func isTemplate(text []byte, err *doc.Error) bool {
	return err != nil && !err.Limit && hasActionInStructure(text)
}

// passOverTemplate warns where the user named a template of our kinds, and so expects it to count.
func (res *result) passOverTemplate(text []byte) {
	why := otherToolsTemplate()
	if res.named && (len(res.documents) > 0 || bytes.Contains(text, []byte(names.MachineGroup))) {
		why = namedTemplate()
	}
	res.drop()
	res.hasAction = true
	res.passOver(res.Place(), why)
}

func (d *Document) isKustomization() bool {
	isNamedSo := d.Kind == "" && strings.EqualFold(stem(path.Base(d.File)), "kustomization")
	return isNamedSo || d.Group() == "kustomize.config.k8s.io"
}

// noteMaker notes an object from which another program makes or changes MachineConfigs.
func (res *result) noteMaker(d Document) {
	what := "a " + d.Kind
	remedy := "add the MachineConfigs that it makes to have them read"
	switch d.Kind + "." + d.Group() {
	case "PerformanceProfile.performance.openshift.io", "KataConfig.kataconfiguration.openshift.io",
		"NUMAResourcesOperator.nodetopology.openshift.io", "ComplianceRemediation.compliance.openshift.io",
		"PolicyGenerator.policy.open-cluster-management.io", "PolicyGenTemplate.ran.openshift.io",
		"SiteConfig.ran.openshift.io":
	case "Tuned.tuned.openshift.io":
		selectsPools := func(n doc.Node) bool { return n.Get("machineConfigLabels") != nil }
		if !slices.ContainsFunc(d.Root.Each("spec", "recommend"), selectsPools) {
			return
		}
	default:
		if !d.isKustomization() {
			return
		}
		what = "a kustomization"
		remedy = "give the output of kustomize build to have that read"
		res.kustomizations = append(res.kustomizations, d)
	}
	message := what + " can make or change MachineConfigs, and that is not seen here"
	at := finding.Place{File: d.Path(), Line: int(d.Root.Line)}
	maker := Gap{at, Reason{finding.CodeOutOfSight, message, remedy}}
	if d.isKustomization() && listsOnlyLocalFiles(d.Root) {
		res.choosers = append(res.choosers, maker)
	} else {
		res.makers = append(res.makers, maker)
	}
}

func listsOnlyLocalFiles(kustomization *doc.Node) bool {
	isRemote := func(resource doc.Node) bool { return strings.Contains(resource.Text, "//") }
	others := kustomization.Without("apiVersion", "kind", "metadata", "namespace", "resources")
	return len(others.Items) == 0 && !slices.ContainsFunc(kustomization.Each("resources"), isRemote)
}

// noteMakers leaves out kustomizations that only choose among files, if no MachineConfig is there to choose.
func (r *reading) noteMakers() {
	hasChoice := slices.ContainsFunc(r.Documents, func(d Document) bool { return d.Kind == names.KindMachineConfig })
	for _, res := range r.results {
		res.Gaps = append(res.Gaps, res.makers...)
		if hasChoice {
			res.Gaps = append(res.Gaps, res.choosers...)
		}
	}
}

func (s *Set) notePatches(kustomizations []Document) {
	for _, k := range kustomizations {
		for _, patch := range slices.Concat(
			k.Root.Each("patches"), k.Root.Each("patchesStrategicMerge"), k.Root.Each("patchesJson6902"),
		) {
			name := cmp.Or(patch.Str("path"), patch.Text)
			if name == "" {
				continue
			}
			if s.patches == nil {
				s.patches = map[string]bool{}
			}
			s.patches[Source{k.Dir, path.Join(path.Dir(k.File), name)}.Path()] = true
		}
	}
}

// forgetPatches takes back the parts of objects that were read as if they were whole.
func (s *Set) forgetPatches() {
	if len(s.patches) == 0 {
		return
	}
	for _, line := range s.Account {
		if s.patches[line.Path()] {
			line.NoConcern, line.Gaps = "", []Gap{{line.Place(), kustomizePatch()}}
		}
	}
	s.forget(s.patches)
}
