package inspect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/private"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// ErrNotFound is wrapped by the error for a path or unit that a pool does not have.
var ErrNotFound = errors.New("no such file or unit")

// Options are the settings of [Content] and [Origins]. The zero value is usable.
type Options struct {
	// ShowSecrets returns what looks like a secret, and the users' files that others cannot read, as they are.
	ShowSecrets bool
}

// Item is a file, unit or drop-in with its decoded content.
type Item struct {
	render.Origin
	Data []byte
	// Hidden is set if a secret was left out of Data, or may be all of it.
	Hidden bool
}

// List is [Origins] with secrets shown.
func List(pool *render.Pool) []render.Origin { return Origins(pool, Options{ShowSecrets: true}) }

// Origins returns a pool's origins for reading: paths, then units, each by name, then the kernel arguments in order.
func Origins(pool *render.Pool, opts Options) []render.Origin {
	var named, arguments []render.Origin
	for _, origin := range pool.Origins {
		if origin.Kind != merge.KernelArgument {
			named = append(named, origin)
			continue
		}
		if !opts.ShowSecrets {
			origin.Name = secrets.Mask(origin.Name)
		}
		arguments = append(arguments, origin)
	}
	slices.SortStableFunc(named, func(a, b render.Origin) int { return strings.Compare(a.Name, b.Name) })
	return append(named, arguments...)
}

// Content returns the file at a path, or a unit followed by its drop-ins. With an error, it returns none.
func Content(pool *render.Pool, name string, opts Options) ([]Item, error) {
	parsed, err := contents.Of(&pool.Config)
	if err != nil {
		return nil, err
	}
	var (
		items []Item
		known []string
	)
	for _, entry := range parsed.Entries {
		known = append(known, entry.Name)
		if !isAskedFor(entry.Item, name) {
			continue
		}
		data, err := entry.Data()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
		item := Item{Origin: originOf(pool, entry.Item), Data: data}
		if !opts.ShowSecrets {
			item.hide(private.IsFile(pool, &entry))
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("pool %s: %s: %w; %s", pool.Name, name, ErrNotFound, suggest.Remedy(name, known))
	}
	return items, nil
}

// isAskedFor takes a unit by its path too, and with it its drop-ins.
func isAskedFor(item merge.Item, name string) bool {
	unit := strings.TrimPrefix(name, names.UnitDir)
	isDropin := item.Kind == merge.Dropin && strings.HasPrefix(item.Name, unit+".d/")
	return item.Name == name || item.Name == unit || isDropin
}

func originOf(pool *render.Pool, item merge.Item) render.Origin {
	for _, origin := range pool.Origins {
		if origin.Kind == item.Kind && origin.Name == item.Name {
			return origin
		}
	}
	return render.Origin{Kind: item.Kind, Name: item.Name}
}

func (i *Item) hide(isPrivate bool) {
	if isPrivate || secrets.IsFile(i.Name, i.Data) {
		i.Data, i.Hidden = nil, true
		return
	}
	if masked := secrets.Mask(string(i.Data)); masked != string(i.Data) {
		i.Data, i.Hidden = []byte(masked), true
	}
}
