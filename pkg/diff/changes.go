package diff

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
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/private"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// side is a pool with its config parsed.
type side struct {
	pool *render.Pool
	*contents.Contents
}

// comparison is a pool's two sides, whose specs differ.
type comparison struct {
	Options
	from, to side
}

func comparePools(pair pairs.Pair, opts Options) ([]Change, error) {
	switch {
	case pair.From == nil:
		return []Change{{Kind: poolKind, Name: pair.Name, Action: added}}, nil
	case pair.To == nil:
		return []Change{{Kind: poolKind, Name: pair.Name, Action: removed}}, nil
	case doc.Equal(pair.From.Config.Spec, pair.To.Config.Spec):
		return compareNames(pair.Names()), nil
	}
	sides, errs := [2]side{{pool: pair.From}, {pool: pair.To}}, [2]error{}
	parallel.Each(len(sides), func(i int) { sides[i].Contents, errs[i] = contents.Of(&sides[i].pool.Config) })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	return comparison{opts, sides[0], sides[1]}.changes(), nil
}

func compareNames(from, to string) []Change {
	if from == to || !names.IsRendered(from, "") || !names.IsRendered(to, "") {
		return nil
	}
	return []Change{fieldChange("metadata.name", changed, "the specs are equal, and only the names differ")}
}

func fieldChange(field, action, detail string) Change {
	return Change{Kind: fieldKind, Name: field, Action: action, Details: []string{detail}}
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
	return fielddiff.Compare(a, b, fielddiff.Options{ShowSecrets: c.ShowSecrets, IsOpaque: contents.IsContent})
}

// rest is the MachineConfig's spec without its files and units.
func (s side) rest() *doc.Node {
	config, spec := merge.Rest(&s.Config), doc.Encode(s.pool.Config.Spec)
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
		change.Action, from = added, &contents.Entry{}
	case to == nil:
		change.Action, to = removed, &contents.Entry{}
	}
	c.addContent(&change, from, to)
	for _, d := range c.compareFields(from.Attributes, to.Attributes) {
		if change.Action == changed || (change.Action == added && d.Field != "overwrite") {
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
	isPrivate := private.IsFile(c.from.pool, from) || private.IsFile(c.to.pool, to)
	p := patch.Of(change.Name, before, after, patch.Options{ShowSecrets: c.ShowSecrets, Private: isPrivate})
	change.Patch, change.Added, change.Removed = p.Text, p.Added, p.Removed
	if p.Note != "" {
		change.Details = append(change.Details, p.Note)
	}
}

// addSources compares contents that do not decode by how they are written.
func (c comparison) addSources(change *Change, from, to *contents.Entry) {
	for _, d := range c.compareFields(from.Written.Get("contents"), to.Written.Get("contents")) {
		if !c.ShowSecrets {
			d.Text = changed // a URL may carry a token
		}
		change.Details = append(change.Details, "contents."+d.String()+" (not decoded: it is remote or broken)")
	}
}
