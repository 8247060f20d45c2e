package inspect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// ErrNotFound is wrapped by the error for a path or unit that a pool does not have.
var ErrNotFound = errors.New("no such file or unit")

// Options are the settings of [Content]. The zero value is usable.
type Options struct {
	// ShowSecrets returns pull secrets, private keys and password hashes as they are.
	ShowSecrets bool
}

// Item is a file, unit or drop-in with its decoded content.
type Item struct {
	render.Origin
	Data []byte
	// Hidden is set if a secret was left out of Data, or is all of it.
	Hidden bool
}

// List returns a pool's origins for reading: paths, then units, each by name, then the kernel arguments in order.
func List(pool *render.Pool) []render.Origin {
	return slices.SortedStableFunc(slices.Values(pool.Origins), func(a, b render.Origin) int {
		switch first, second := a.Kind == merge.KernelArgument, b.Kind == merge.KernelArgument; {
		case first && second:
			return 0
		case first:
			return 1
		case second:
			return -1
		}
		return strings.Compare(a.Name, b.Name)
	})
}

// Content returns the file at a path, or a unit followed by its drop-ins.
func Content(pool *render.Pool, name string, opts Options) ([]Item, error) {
	c, err := contents.Of(&pool.Config)
	if err != nil {
		return nil, err
	}
	var (
		items []Item
		known []string
	)
	unit := strings.TrimPrefix(name, names.UnitDir)
	for _, e := range c.Entries {
		if known = append(known, e.Name); e.Name != name && e.Name != unit && (e.Kind != merge.Dropin || !strings.HasPrefix(e.Name, unit+".d/")) {
			continue
		}
		item := Item{Origin: render.Origin{Kind: e.Kind, Name: e.Name}}
		if i := slices.IndexFunc(pool.Origins, func(o render.Origin) bool { return o.Kind == e.Kind && o.Name == e.Name }); i >= 0 {
			item.Origin = pool.Origins[i]
		}
		if item.Data, err = e.Data(); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Name, err)
		}
		if !opts.ShowSecrets {
			item.hide()
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("pool %s: %s: %w; %s", pool.Name, name, ErrNotFound, suggest.Remedy(name, known))
	}
	return items, nil
}

func (i *Item) hide() {
	if secrets.IsFile(i.Name, i.Data) {
		i.Data, i.Hidden = nil, true
	} else if masked := secrets.Mask(string(i.Data)); masked != string(i.Data) {
		i.Data, i.Hidden = []byte(masked), true
	}
}
