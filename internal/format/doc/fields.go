package doc

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// layout is how a struct maps to a document. Besides json tags it knows two of its own:
//
//	_     struct{}                   `drop:"status,uid"`     keys that are valid but of no use to us
//	Other map[string]json.RawMessage `json:"-" doc:"other"`  where the unknown keys are kept
type layout struct {
	fields  []field // by name
	dropped []string
	other   []int
}

type field struct {
	name      string
	index     []int
	omitEmpty bool
}

// layouts remembers a pure function of each type.
var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	if cached, ok := layouts.Load(t); ok {
		return cached.(*layout)
	}
	l := &layout{}
	l.add(t, nil)
	slices.SortStableFunc(l.fields, func(a, b field) int { return strings.Compare(a.name, b.name) })
	layouts.Store(t, l)
	return l
}

func (l *layout) add(t reflect.Type, parent []int) {
	for i := range t.NumField() {
		f, index := t.Field(i), append(slices.Clone(parent), i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case f.Name == "_":
			l.dropped = append(l.dropped, strings.Split(f.Tag.Get("drop"), ",")...)
		case f.Tag.Get("doc") == "other":
			l.other = index
		case f.Anonymous && name == "":
			l.add(f.Type, index)
		case name != "" && name != "-":
			l.fields = append(l.fields, field{name, index, options != ""})
		}
	}
}

func (l *layout) find(key string, fold bool) *field {
	for i := range l.fields {
		if name := l.fields[i].name; name == key || (fold && strings.EqualFold(name, key)) {
			return &l.fields[i]
		}
	}
	return nil
}

func (l *layout) names() []string {
	names := slices.Clone(l.dropped)
	for _, f := range l.fields {
		names = append(names, f.name)
	}
	return names
}
