package merge

import (
	"reflect"

	ignmerge "github.com/coreos/ignition/v2/config/merge"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
)

// Stack merges Ignition configs one over another. It gives what Ignition's own
// merge gives, but that copies the whole result for each config; here the long
// lists are indexed, and the library merges only the entries that meet (see BenchmarkStack).
type Stack struct {
	rest        ignition.Config
	files       keyed[types.File]
	directories keyed[types.Directory]
	links       keyed[types.Link]
	units       keyed[types.Unit]
}

// Push lays a config over those before it.
func (s *Stack) Push(config *ignition.Config) { s.push(config, false) }

// push can also have a file with no compression undo that of the one it overrides.
func (s *Stack) push(config *ignition.Config, resetCompression bool) {
	// Files, directories and links share one set of paths.
	for _, f := range config.Storage.Files {
		if resetCompression && f.Contents.Compression == nil {
			f.Contents.Compression = new(string)
		}
		s.directories.drop(f.Path)
		s.links.drop(f.Path)
		s.files.put(f.Path, f)
	}
	for _, d := range config.Storage.Directories {
		s.files.drop(d.Path)
		s.links.drop(d.Path)
		s.directories.put(d.Path, d)
	}
	for _, l := range config.Storage.Links {
		s.files.drop(l.Path)
		s.directories.drop(l.Path)
		s.links.put(l.Path, l)
	}
	for _, u := range config.Systemd.Units {
		s.units.put(u.Name, u)
	}
	if rest := Rest(config); !reflect.ValueOf(&rest).Elem().IsZero() {
		s.rest = over(s.rest, rest)
	}
}

// Rest returns a config without its version, files, directories, links and units.
func Rest(config *ignition.Config) ignition.Config {
	rest := *config
	rest.Ignition.Version = ""
	rest.Storage.Files, rest.Storage.Directories, rest.Storage.Links, rest.Systemd.Units = nil, nil, nil, nil
	return rest
}

// Config returns the merge so far, with no version. Its lists are its own.
func (s *Stack) Config() ignition.Config {
	config := s.rest
	config.Storage.Files, config.Storage.Directories = s.files.list(), s.directories.list()
	config.Storage.Links, config.Systemd.Units = s.links.list(), s.units.list()
	return config
}

func over[T any](parent, child T) T {
	merged, _ := ignmerge.MergeStructTranscribe(parent, child)
	return merged.(T)
}

// keyed is a list in which an entry keeps the place of the first with its key.
type keyed[T any] struct {
	entries []*T // nil where one was dropped
	index   map[string]int
}

func (k *keyed[T]) put(key string, entry T) {
	if i, ok := k.index[key]; ok {
		*k.entries[i] = over(*k.entries[i], entry)
		return
	}
	if k.index == nil {
		k.index = map[string]int{}
	}
	k.index[key] = len(k.entries)
	k.entries = append(k.entries, &entry)
}

func (k *keyed[T]) drop(key string) {
	if i, ok := k.index[key]; ok {
		k.entries[i] = nil
		delete(k.index, key)
	}
}

func (k *keyed[T]) list() []T {
	list := make([]T, 0, len(k.index))
	for _, entry := range k.entries {
		if entry != nil {
			list = append(list, *entry)
		}
	}
	return list
}
