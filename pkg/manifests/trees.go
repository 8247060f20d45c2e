package manifests

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// A git tree also holds the input of other tools: templates, patches, and objects from which MachineConfigs are made.

// isTemplate knows a file that Helm, Jinja or the like has yet to fill in. Braces in the
// text of a unit or a script are ordinary, and a syntax error beside them is still one.
func isTemplate(text []byte, docs []doc.Document, err *doc.Error) bool {
	if !bytes.Contains(text, []byte("{{")) && !bytes.Contains(text, []byte("{%")) {
		return false
	}
	if err != nil {
		return !err.Limit && hasActionInStructure(text)
	}
	return slices.ContainsFunc(docs, func(d doc.Document) bool { return hasPlaceholder(&d.Root) })
}

// hasActionInStructure looks for an action that is no part of a "|" or ">" block, a quoted text or a comment.
// An action on a line of its own that is indented less than a block's text has ended the block.
func hasActionInStructure(text []byte) bool {
	const noBlock = -1
	blockParent := noBlock
	for line := range strings.Lines(string(text)) {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " -"))
		if content == "" || content[0] == '#' || (blockParent != noBlock && indent > blockParent) {
			continue
		}
		unquoted := content
		if quote := strings.IndexAny(content, `"'`); quote >= 0 {
			unquoted = content[:quote]
		}
		if hasAction(unquoted) || strings.HasPrefix(content, "{#") || hasQuotesInAction(content) {
			return true
		}
		blockParent = noBlock
		opener := strings.TrimRight(content, "+-0123456789")
		if strings.HasSuffix(opener, " |") || strings.HasSuffix(opener, " >") {
			blockParent = indent
		}
	}
	return false
}

func hasAction(text string) bool { return strings.Contains(text, "{{") || strings.Contains(text, "{%") }

// hasQuotesInAction knows a value such as "{{ include "name" . }}", whose inner quotes end the outer.
func hasQuotesInAction(line string) bool {
	_, action, found := strings.Cut(line, `"{{`)
	action, _, isClosed := strings.Cut(action, "}}")
	return found && isClosed && strings.Contains(strings.ReplaceAll(action, `\"`, ""), `"`)
}

// hasPlaceholder knows an object of ours with an action in a field where braces can mean nothing else.
func hasPlaceholder(root *doc.Node) bool {
	d := document{}.with(root)
	isFromCluster := root.Str("metadata", "uid") != ""
	return (d.isKnown() || butane.Is(root)) && !isFromCluster && hasActionOutsideTexts(root)
}

func hasActionOutsideTexts(n *doc.Node) bool {
	switch {
	case n.Key == "annotations", n.Key == "status", n.Key == "inline":
		return false
	case n.Kind == doc.String:
		return n.Key != "contents" && hasAction(n.Text) && !isFilledDataURL(n.Text)
	}
	return slices.ContainsFunc(n.Items, func(item doc.Node) bool { return hasActionOutsideTexts(&item) })
}

// isFilledDataURL knows a data URL whose braces are part of the file's text, as in "%20{{.Id}}%0A" or "{%22a%22".
func isFilledDataURL(text string) bool {
	return strings.HasPrefix(text, "data:") && !strings.HasSuffix(strings.TrimSpace(text), "}}") &&
		!strings.Contains(text, "{{ ")
}

// passOverTemplate warns where the user named a template of our kinds, and so expects it to count.
func (f *contentReader) passOverTemplate(text []byte) {
	why := otherToolsTemplate()
	if f.named && bytes.Contains(text, []byte(machineGroup)) {
		why = namedTemplate()
	}
	f.passOver(f.source.place(), why)
}

func (d *document) isKustomization() bool {
	isNamedSo := d.Kind == "" && strings.EqualFold(stem(path.Base(d.Source.File)), "kustomization")
	return isNamedSo || d.group() == "kustomize.config.k8s.io"
}

// isSyncSetPatch knows a patch for Hive, which has the kind of its target.
func (d *document) isSyncSetPatch() bool {
	return d.isKnown() && d.Source.root.Get("patch") != nil && d.Source.root.Get("metadata") == nil
}

// noteMaker notes an object from which another program makes or changes MachineConfigs.
func (r *reading) noteMaker(d document) {
	what := "a " + d.Kind
	remedy := "add the MachineConfigs that it makes to have them read"
	switch d.Kind + "." + d.group() {
	case "PerformanceProfile.performance.openshift.io", "KataConfig.kataconfiguration.openshift.io",
		"NUMAResourcesOperator.nodetopology.openshift.io", "ComplianceRemediation.compliance.openshift.io",
		"PolicyGenerator.policy.open-cluster-management.io", "PolicyGenTemplate.ran.openshift.io",
		"SiteConfig.ran.openshift.io":
	case "Tuned.tuned.openshift.io":
		selectsPools := func(n doc.Node) bool { return n.Get("machineConfigLabels") != nil }
		if !slices.ContainsFunc(d.Source.root.Each("spec", "recommend"), selectsPools) {
			return
		}
	default:
		if !d.isKustomization() {
			return
		}
		what = "a kustomization"
		remedy = "give the output of kustomize build to have that read"
		r.notePatches(d)
	}
	message := what + " can make or change MachineConfigs, and that is not seen here"
	at := finding.Place{File: d.Source.path(), Line: int(d.Source.root.Line)}
	maker := passedOver{at, reason{finding.CodeOutOfSight, message, remedy}}
	if d.isKustomization() && listsOnlyLocalFiles(d.Source.root) {
		r.choosers = append(r.choosers, maker)
	} else {
		r.makers = append(r.makers, maker)
	}
}

func listsOnlyLocalFiles(kustomization *doc.Node) bool {
	isRemote := func(resource doc.Node) bool { return strings.Contains(resource.Text, "//") }
	others := kustomization.Without("apiVersion", "kind", "metadata", "namespace", "resources")
	return len(others.Items) == 0 && !slices.ContainsFunc(kustomization.Each("resources"), isRemote)
}

// noteMakers leaves out kustomizations that only choose among files, if no MachineConfig is there to choose.
func (r *reading) noteMakers() {
	r.passed = append(r.passed, r.makers...)
	isMachineConfig := func(d document) bool { return d.Kind == "MachineConfig" }
	if len(r.choosers) > 0 && slices.ContainsFunc(r.documents, isMachineConfig) {
		r.passed = append(r.passed, r.choosers...)
	}
}

func (r *reading) notePatches(kustomization document) {
	for _, field := range []string{"patches", "patchesStrategicMerge", "patchesJson6902"} {
		for _, patch := range kustomization.Source.root.Each(field) {
			name := patch.Text
			if patch.Kind == doc.Map {
				name = patch.Str("path")
			}
			if name == "" {
				continue
			}
			if r.patches == nil {
				r.patches = map[string]bool{}
			}
			file := kustomization.Source
			file.File = path.Join(path.Dir(file.File), name)
			r.patches[file.path()] = true
		}
	}
}

// forgetPatches takes back the parts of objects that were read as if they were whole.
func (c *Collection) forgetPatches() {
	if len(c.patches) == 0 {
		return
	}
	for _, d := range c.documents {
		if c.patches[d.Source.path()] {
			c.passOver(d.Source.place(), kustomizePatch())
		}
	}
	for _, f := range c.Findings {
		if c.patches[f.File] && f.Severity != finding.Note {
			c.passOver(finding.Place{File: f.File}, kustomizePatch())
		}
	}
	c.forget(c.patches)
}
