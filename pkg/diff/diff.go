// Package diff compares two renders as a person would: by decoded content.
//
// Get each side from render.Render or inspect.Open, and call [Results].
package diff

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/fielddiff"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options are a comparison's settings. The zero value is usable.
type Options struct {
	// ShowSecrets prints pull secrets, private keys and password hashes as text.
	ShowSecrets bool
}

// Report is the pools that differ. It has none only if every pool's spec and rendered name agree.
type Report struct {
	Pools []Pool `json:"pools"`
}

// Pool is how one pool differs.
type Pool struct {
	Name string `json:"name"`
	// From and To are the MachineConfigs' names. One is empty if only one side has the pool.
	From    string   `json:"from"`
	To      string   `json:"to"`
	Changes []Change `json:"changes"`
}

// Change is one thing that differs.
type Change struct {
	// Kind is file, directory, link, unit, dropin, field or pool.
	Kind string `json:"kind"`
	// Name is a path, a unit's name, or a field such as "spec.kernelArguments".
	Name string `json:"name"`
	// Action is added, removed or changed; or encoding or order, if a node would see no difference.
	Action string `json:"action"`
	// Details are in words, such as "mode changed from 0644 to 0600".
	Details []string `json:"details,omitempty"`
	// Patch is a unified diff of the content.
	Patch string `json:"patch,omitempty"`
}

const (
	added, removed, changed = "added", "removed", "changed"
	encoding, order         = "encoding", "order"
	field                   = "field"

	// maxPatched bounds the time that a line-by-line comparison can take.
	maxPatched = 1 << 20
)

// Results compares pools of one name. A lone MachineConfig is compared with its
// own pool alone. It fails only if a config is not valid Ignition.
func Results(from, to *render.Result, opts Options) (*Report, error) {
	report := &Report{Pools: []Pool{}}
	for _, pair := range pairs.Of(from, to) {
		pool := Pool{Name: pair.Name}
		switch {
		case pair.From == nil:
			pool.To, pool.Changes = pair.To.Config.Name, []Change{{Kind: "pool", Name: pair.Name, Action: added}}
		case pair.To == nil:
			pool.From, pool.Changes = pair.From.Config.Name, []Change{{Kind: "pool", Name: pair.Name, Action: removed}}
		default:
			var err error
			if pool.Changes, err = opts.configs(&pair.From.Config, &pair.To.Config); err != nil {
				return nil, err
			}
			pool.From, pool.To = pair.From.Config.Name, pair.To.Config.Name
		}
		if len(pool.Changes) > 0 {
			report.Pools = append(report.Pools, pool)
		}
	}
	return report, nil
}

func (o Options) configs(from, to *manifests.MachineConfig) ([]Change, error) {
	if doc.Equal(from.Spec, to.Spec) {
		if from.Name != to.Name && names.IsRendered(from.Name, "") && names.IsRendered(to.Name, "") {
			return []Change{{Kind: field, Name: "metadata.name", Action: changed, Details: []string{"the specs are equal, and only the names differ"}}}, nil
		}
		return nil, nil
	}
	a, err := contents.Of(from)
	if err != nil {
		return nil, err
	}
	b, err := contents.Of(to)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, item := range contents.Changed(a, b) {
		changes = append(changes, o.entry(item, a.Find(item), b.Find(item)))
	}
	for _, d := range fielddiff.Compare(rest(from, a), rest(to, b), o.ShowSecrets) {
		changes = append(changes, Change{Kind: field, Name: d.Field, Action: changed, Details: []string{d.Text}})
	}
	if !slices.Equal(shared(a, b), shared(b, a)) {
		changes = append(changes, Change{Kind: field, Name: "spec.config", Action: order, Details: []string{"files or units are listed in another order, which changes the name"}})
	}
	if len(changes) == 0 {
		changes = []Change{{Kind: field, Name: "spec", Action: encoding, Details: []string{"only the encoding differs, such as an empty field against an absent one, which changes the name"}}}
	}
	return changes, nil
}

// rest is a spec without its files and units.
func rest(mc *manifests.MachineConfig, c *contents.Contents) *doc.Node {
	config, spec := merge.Rest(&c.Config), doc.Encode(mc.Spec)
	config.Ignition.Version = spec.Str("config", "ignition", "version")
	inner := spec.With(*doc.Encode(config), "config")
	whole := (*doc.Node)(nil).With(inner, "spec")
	return &whole
}

// shared lists the items of a that b has too, in a's order.
func shared(a, b *contents.Contents) []merge.Item {
	var items []merge.Item
	for _, e := range a.Entries {
		if b.Find(e.Item) != nil {
			items = append(items, e.Item)
		}
	}
	return items
}

func (o Options) entry(item merge.Item, from, to *contents.Entry) Change {
	c := Change{Kind: item.Kind, Name: item.Name, Action: changed}
	switch {
	case from == nil:
		c.Action, from = added, &contents.Entry{}
	case to == nil:
		c.Action, to = removed, &contents.Entry{}
	}
	before, errBefore := from.Data()
	after, errAfter := to.Data()
	switch {
	case errBefore != nil || errAfter != nil:
		for _, d := range fielddiff.Compare(from.Written.Get("contents"), to.Written.Get("contents"), o.ShowSecrets) {
			if !o.ShowSecrets {
				d.Text = changed // a URL may carry a token
			}
			c.Details = append(c.Details, "contents."+d.String()+" (not decoded: it is remote or broken)")
		}
	case !bytes.Equal(before, after):
		o.content(&c, before, after)
	}
	for _, d := range fielddiff.Compare(from.Attributes, to.Attributes, o.ShowSecrets) {
		if c.Action == changed || (c.Action == added && d.Field != "overwrite") {
			c.Details = append(c.Details, d.String())
		}
	}
	if c.Action == changed && len(c.Details) == 0 && c.Patch == "" {
		c.Action, c.Details = encoding, []string{"the content is the same, and only its encoding differs, which changes the name"}
	}
	return c
}

func (o Options) content(c *Change, before, after []byte) {
	isText := func(data []byte) bool {
		return len(data) <= maxPatched && utf8.Valid(data) && !bytes.Contains(data, []byte{0})
	}
	switch {
	case !o.ShowSecrets && (secrets.IsFile(c.Name, before) || secrets.IsFile(c.Name, after)):
		c.Details = append(c.Details, "secret content "+c.Action+" (--show-secrets prints it)")
	case !isText(before) || !isText(after):
		c.Details = append(c.Details, fmt.Sprintf("binary or large content changed from %d bytes (sha256 %.6x) to %d bytes (sha256 %.6x)",
			len(before), sha256.Sum256(before), len(after), sha256.Sum256(after)))
	default:
		a, b := string(before), string(after)
		if !o.ShowSecrets {
			a, b = secrets.Mask(a), secrets.Mask(b)
		}
		if c.Patch = udiff.Unified("a "+c.Name, "b "+c.Name, a, b); c.Patch == "" {
			c.Details = append(c.Details, "a secret value changed (--show-secrets prints it)")
		}
	}
}
