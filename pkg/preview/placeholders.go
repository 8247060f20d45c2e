package preview

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// withoutPlaceholders leaves out the objects that another tool has yet to complete. A changed one is unread.
func (c change) withoutPlaceholders() change {
	if !slices.ContainsFunc(slices.Concat(c.from, c.to), hasPlaceholder) {
		return c
	}
	why := read.Reason{
		Code: finding.CodeIncompleteInput, Message: "this object has placeholders that another tool fills in",
		Remedy: "give --build with the command that prints the finished manifests",
	}
	for i, d := range slices.Concat(c.came, c.went) {
		var edited *read.Document
		if i >= len(c.came) {
			edited = read.Find(c.came, d.Identity())
		}
		isEdited := edited != nil && hasPlaceholder(*edited)
		if hasPlaceholder(d) && !isEdited {
			c.unseen = append(c.unseen, read.Unseen{Gap: read.Gap{At: d.At(""), Reason: why}, Informs: d.OnlyInforms()})
		}
	}
	from, to := slices.Clone(c.from), slices.Clone(c.to)
	return c.between(slices.DeleteFunc(from, hasPlaceholder), slices.DeleteFunc(to, hasPlaceholder))
}

// hasPlaceholder knows an object for nodes with a pattern such as $mcp where a cluster takes no dollar sign.
// A MachineConfig's spec holds scripts and kernel arguments, which may have one.
func hasPlaceholder(d read.Document) bool {
	text := d.Name + d.Root.Str("metadata", "labels", names.RoleLabel) +
		valueOf(&d, []string{"spec", "machineConfigPoolSelector"}) + valueOf(&d, []string{"spec", "nodeSelector"})
	switch {
	case d.IsStore():
		return false
	case strings.Contains(text, "$") || strings.Contains(text, "{{"):
		return true
	}
	return d.Kind != names.KindMachineConfig && slices.ContainsFunc(d.Root.Each("spec"), holdsVariable)
}

// holdsVariable looks for a value that is nothing but $name.
func holdsVariable(n doc.Node) bool {
	name, isVariable := strings.CutPrefix(n.Text, "$")
	isWord := name != "" && strings.TrimFunc(name, func(r rune) bool { return unicode.IsLetter(r) || r == '_' }) == ""
	return (isVariable && isWord) || slices.ContainsFunc(n.Items, holdsVariable)
}
