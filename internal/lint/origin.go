package lint

import (
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// origin is an item, and the MachineConfig that wrote it.
type origin struct {
	writer *merge.Fragment
	item   merge.Item
}

// lastWriter returns the fragment that wins an item, or nil.
func lastWriter(m *merge.Merged, item merge.Item) *merge.Fragment {
	writers := m.Writers[item]
	if len(writers) == 0 {
		return nil
	}
	return writers[len(writers)-1]
}

func (n *node) lastOrigin(item merge.Item) origin { return origin{lastWriter(n.Merged, item), item} }

// isUsers tells a MachineConfig that a person wrote, and so can mend.
func isUsers(f *merge.Fragment) bool {
	return f != nil && !f.Generated && f.Family() == names.NotGenerated
}

// report records a finding at a field, such as "mode", of the entry that wrote an item.
func (c *cluster) report(code string, o origin, field, message, remedy string) {
	find := sync.OnceValue(func() map[merge.Item]string { return itemFields(o.writer) })
	cached, _ := c.fields.LoadOrStore(o.writer, find)
	entry := cached.(func() map[merge.Item]string)()[o.item]
	c.log.Add(code, o.writer.At(doc.Join(configField, doc.Join(entry, field))), message, remedy)
}

// itemFields returns the field at which each item was written. It goes by the text, since spec 2 reorders files.
func itemFields(f *merge.Fragment) map[merge.Item]string {
	written, _ := doc.ParseJSON(f.Spec.Config) // a generated config has no text, and so no fields
	fields := map[merge.Item]string{}
	lists := map[string]string{"files": merge.File, "directories": merge.Directory, "links": merge.Link}
	for list, kind := range lists {
		for i, entry := range written.Each("storage", list) {
			fields[merge.Item{Kind: kind, Name: entry.Str("path")}] = doc.Index("storage."+list, i)
		}
	}
	for i, entry := range written.Each("systemd", "units") {
		name, field := entry.Str("name"), doc.Index("systemd.units", i)
		fields[merge.Item{Kind: merge.Unit, Name: name}] = field
		for j, dropin := range entry.Each("dropins") {
			item := merge.Item{Kind: merge.Dropin, Name: name + ".d/" + dropin.Str("name")}
			fields[item] = doc.Index(field+".dropins", j)
		}
	}
	return fields
}
