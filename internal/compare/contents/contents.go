// Package contents shows a MachineConfig as the things that it puts on a node.
package contents

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Contents is a parsed MachineConfig.
type Contents struct {
	Config ignition.Config
	// Entries are in the config's order: files, directories, links, then each unit with its drop-ins.
	Entries []Entry
	index   map[merge.Item]int
}

// Entry is a file, directory, link, unit or drop-in.
type Entry struct {
	merge.Item
	// Attributes is a map of all but the content: mode, owner, enabled and so on.
	Attributes *doc.Node
	// Written is the entry as the config spells it. A unit's leaves out its drop-ins.
	Written *doc.Node

	mode     *int
	resource types.Resource
	text     *string
}

// Data returns the entry's decoded content.
func (e *Entry) Data() ([]byte, error) {
	if e.text != nil {
		return []byte(*e.text), nil
	}
	return ignition.Decode(e.resource)
}

// OthersCanRead is false for a file whose mode keeps it from all but its owner and group.
func (e *Entry) OthersCanRead() bool {
	const readByOthers = 0o004
	return e.mode == nil || *e.mode&readByOthers != 0
}

// IsContent reports whether a field of a MachineConfig holds a file's or a unit's content.
func IsContent(field, value string) bool {
	return strings.HasSuffix(field, "contents") || strings.HasSuffix(field, "contents.source") ||
		strings.HasPrefix(value, "data:")
}

// Of parses a MachineConfig.
func Of(mc *manifests.MachineConfig) (*Contents, error) {
	config, said := ignition.ReadRendered(mc.Spec.Config)
	if config == nil && len(said.Errors)+len(said.Fields) > 0 {
		return nil, fmt.Errorf("MachineConfig %s: spec.config is not a valid Ignition config", mc.Name)
	}
	c := &Contents{Config: optional.Value(config), index: map[merge.Item]int{}}
	for _, f := range c.Config.Storage.Files {
		c.add(merge.File, f.Path, Entry{Written: doc.Encode(f), mode: f.Mode, resource: f.Contents})
	}
	for _, d := range c.Config.Storage.Directories {
		c.add(merge.Directory, d.Path, Entry{Written: doc.Encode(d)})
	}
	for _, l := range c.Config.Storage.Links {
		c.add(merge.Link, l.Path, Entry{Written: doc.Encode(l)})
	}
	for _, u := range c.Config.Systemd.Units {
		written := doc.Encode(u).Without("dropins")
		c.add(merge.Unit, u.Name, Entry{Written: &written, text: u.Contents})
		for _, d := range u.Dropins {
			c.add(merge.Dropin, u.Name+".d/"+d.Name, Entry{Written: doc.Encode(d), text: d.Contents})
		}
	}
	return c, nil
}

func (c *Contents) add(kind, name string, e Entry) {
	e.Item = merge.Item{Kind: kind, Name: name}
	attributes := e.Written.Without("path", "name", "contents")
	if mode := attributes.Get("mode"); mode != nil {
		bits, _ := strconv.Atoi(mode.Text) // it was an int
		attributes = attributes.With(doc.Node{Kind: doc.Number, Text: fmt.Sprintf("%04o", bits)}, "mode")
	}
	e.Attributes = &attributes
	c.index[e.Item] = len(c.Entries)
	c.Entries = append(c.Entries, e)
}

// Find returns an entry, or nil.
func (c *Contents) Find(item merge.Item) *Entry {
	if i, ok := c.index[item]; ok {
		return &c.Entries[i]
	}
	return nil
}

// Changed returns the items that the two do not spell alike: files first, then units, each by name.
func Changed(a, b *Contents) []merge.Item {
	var items []merge.Item
	for _, e := range a.Entries {
		if other := b.Find(e.Item); other == nil || string(other.Written.JSON()) != string(e.Written.JSON()) {
			items = append(items, e.Item)
		}
	}
	for _, e := range b.Entries {
		if a.Find(e.Item) == nil {
			items = append(items, e.Item)
		}
	}
	slices.SortStableFunc(items, compare)
	return items
}

// compare orders items by name, which puts paths before units.
func compare(a, b merge.Item) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
}
