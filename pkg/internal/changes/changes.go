// Package changes compares two MachineConfigs by decoded content.
package changes

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/fielddiff"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/patch"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Change is one thing that differs. Package diff describes the fields.
type Change struct {
	Kind, Name, Action string
	Details            []string
	Patch              string
	Added, Removed     int
}

// The actions.
const (
	Added    = "added"
	Removed  = "removed"
	changed  = "changed"
	encoding = "encoding"
	order    = "order"
)

// FieldKind is the kind of a change that is in no file or unit.
const FieldKind = "field"

// Config is one side of a comparison.
type Config struct {
	*manifests.MachineConfig
	// IsPrivate knows the files whose text is not shown. If it is nil, those are all that others cannot read.
	IsPrivate func(*contents.Entry) bool
}

// side is a config that has been parsed.
type side struct {
	config Config
	*contents.Contents
}

func (s side) isPrivate(entry *contents.Entry) bool {
	if s.config.IsPrivate == nil {
		return !entry.OthersCanRead()
	}
	return s.config.IsPrivate(entry)
}

// comparison is two configs whose specs differ.
type comparison struct {
	showSecrets bool
	from, to    side
}

// Between fails only if a config is not valid Ignition.
func Between(from, to Config, showSecrets bool) ([]Change, error) {
	if doc.Equal(from.Spec, to.Spec) {
		return compareNames(from.Name, to.Name), nil
	}
	sides, errs := [2]side{{config: from}, {config: to}}, [2]error{}
	parallel.Each(len(sides), func(i int) { sides[i].Contents, errs[i] = contents.Of(sides[i].config.MachineConfig) })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	return comparison{showSecrets, sides[0], sides[1]}.changes(), nil
}

func compareNames(from, to string) []Change {
	if from == to || !names.IsRendered(from, "") || !names.IsRendered(to, "") {
		return nil
	}
	return []Change{fieldChange("metadata.name", changed, "the specs are equal, and only the names differ")}
}

func fieldChange(field, action, detail string) Change {
	return Change{Kind: FieldKind, Name: field, Action: action, Details: []string{detail}}
}

func (c comparison) changes() []Change {
	items := contents.Changed(c.from.Contents, c.to.Contents)
	changes := make([]Change, len(items))
	const workers = 2 // each may hold 64 MiB of content, twice
	parallel.Limited(workers, len(items), func(i int) { changes[i] = c.compareEntries(items[i]) })
	for _, d := range c.compareFields(c.from.rest(), c.to.rest()) {
		changes = append(changes, fieldChange(d.Field, changed, d.Text))
	}
	if !slices.Equal(c.from.sharedWith(c.to), c.to.sharedWith(c.from)) {
		const detail = "files or units are listed in another order, which changes the name"
		changes = append(changes, fieldChange("spec.config", order, detail))
	}
	if len(changes) == 0 {
		const detail = "only the encoding differs, such as an empty field against an absent one, which changes the name"
		changes = append(changes, fieldChange("spec", encoding, detail))
	}
	return changes
}

func (c comparison) compareFields(a, b *doc.Node) []fielddiff.Difference {
	return fielddiff.Compare(a, b, fielddiff.Options{ShowSecrets: c.showSecrets, IsOpaque: contents.IsContent})
}

// rest is the MachineConfig's spec without its files and units.
func (s side) rest() *doc.Node {
	config, spec := merge.Rest(&s.Config), doc.Encode(s.config.Spec)
	config.Ignition.Version = spec.Str("config", "ignition", "version")
	whole := new(doc.Node).With(spec.With(*doc.Encode(config), "config"), "spec")
	return &whole
}

// sharedWith lists the items that the other side has too, in this side's order.
func (s side) sharedWith(other side) []merge.Item {
	var items []merge.Item
	for _, e := range s.Entries {
		if other.Find(e.Item) != nil {
			items = append(items, e.Item)
		}
	}
	return items
}

func (c comparison) compareEntries(item merge.Item) Change {
	change := Change{Kind: item.Kind, Name: item.Name, Action: changed}
	from, to := c.from.Find(item), c.to.Find(item)
	switch {
	case from == nil:
		change.Action, from = Added, &contents.Entry{}
	case to == nil:
		change.Action, to = Removed, &contents.Entry{}
	}
	c.addContent(&change, from, to)
	for _, d := range c.compareFields(from.Attributes, to.Attributes) {
		if change.Action == changed || (change.Action == Added && d.Field != "overwrite") {
			change.Details = append(change.Details, d.String())
		}
	}
	if change.Action == changed && len(change.Details) == 0 && change.Patch == "" {
		change.Action = encoding
		change.Details = []string{"the content is the same, and only its encoding differs, which changes the name"}
	}
	return change
}

func (c comparison) addContent(change *Change, from, to *contents.Entry) {
	before, errBefore := from.Data()
	after, errAfter := to.Data()
	if errBefore != nil || errAfter != nil {
		c.addSources(change, from, to)
		return
	}
	isPrivate := c.from.isPrivate(from) || c.to.isPrivate(to)
	p := patch.Of(change.Name, before, after, patch.Options{ShowSecrets: c.showSecrets, Private: isPrivate})
	change.Patch, change.Added, change.Removed = p.Text, p.Added, p.Removed
	if p.Note != "" {
		change.Details = append(change.Details, p.Note)
	}
}

// addSources compares contents that do not decode by how they are written.
func (c comparison) addSources(change *Change, from, to *contents.Entry) {
	for _, d := range c.compareFields(from.Written.Get("contents"), to.Written.Get("contents")) {
		if !c.showSecrets {
			d.Text = changed // a URL may carry a token
		}
		change.Details = append(change.Details, "contents."+d.String()+" (not decoded: it is remote or broken)")
	}
}
