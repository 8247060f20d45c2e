// Package templates loads a set of templates in upstream's layout, and expands it
// into each role's base MachineConfigs.
package templates

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	commonDir     = "common"
	filesDir      = "files"
	unitsDir      = "units"
	extensionsDir = "extensions"

	maxDepth     = 16
	maxTemplates = 20_000
)

// Set is a loaded set of templates. Each is parsed once, when first needed, and
// any number of renders may share the set at the same time.
type Set struct {
	// dir is what findings call the set.
	dir string
	// configs has the names of each role's MachineConfigs, in order.
	configs map[string][]string
	// overlays has the templates below each "common/OVERLAY" and "ROLE/NAME/OVERLAY".
	overlays map[string][]*file
}

type file struct {
	path string
	// section is files, units or extensions.
	section  string
	text     string
	checksum uint32

	once     sync.Once
	template *template.Template
	// fixed is the outcome of a template that has no actions, or does not parse.
	fixed *outcome
}

// Load reads every template into memory.
func Load(fsys fs.FS) (*Set, error) {
	l := loader{fsys: fsys, Set: &Set{configs: map[string][]string{}, overlays: map[string][]*file{}}}
	if named, ok := fsys.(fmt.Stringer); ok {
		l.dir = named.String()
	}
	if info, err := fs.Stat(fsys, "."); err != nil || !info.IsDir() {
		l.log.Add(finding.CodeUnreadable, l.place(""), "there is no folder of templates here", "give a copy of the operator image's /etc/mcc/templates")
		return nil, l.log.Err()
	}
	for _, top := range []string{commonDir, names.Master, names.Worker, names.Arbiter} {
		if info, err := fs.Stat(fsys, top); err == nil && info.IsDir() {
			l.walk([]string{top})
		}
	}
	if len(l.configs[names.Master])+len(l.configs[names.Worker]) == 0 && !l.log.Refused() {
		l.log.Add(finding.CodeMissingInput, l.place(""), "there are no templates under master/ or worker/", "give a copy of the operator image's /etc/mcc/templates")
	}
	if !l.log.Refused() {
		parallel.Each(len(l.files), func(i int) { l.read(l.files[i]) })
	}
	if err := l.log.Err(); err != nil {
		return nil, err
	}
	return l.Set, nil
}

func (s *Set) place(name string) finding.Place { return finding.Place{File: path.Join(s.dir, name)} }

type loader struct {
	*Set
	fsys    fs.FS
	log     report.Log
	files   []*file
	entries int
	size    int64
}

func (l *loader) unreadable(name string, err error) {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	l.log.Add(finding.CodeUnreadable, l.place(name), "cannot be read: "+err.Error(), "copy the templates again")
}

func (l *loader) walk(parts []string) {
	dir := path.Join(parts...)
	entries, err := fs.ReadDir(l.fsys, dir)
	if err != nil {
		l.unreadable(dir, err)
	}
	if l.entries += len(entries); len(parts) > maxDepth || l.entries > maxTemplates || l.size > doc.MaxTotal/2 {
		l.log.Add(finding.CodeLimit, l.place(dir), "the templates are past the limit of 16 levels, 20000 files or 256 MiB", "look for a link loop")
	}
	for _, entry := range entries {
		if l.log.Refused() {
			return
		}
		// A mounted ConfigMap keeps a second copy of everything under "..data".
		if !strings.HasPrefix(entry.Name(), "..") {
			l.visit(append(slices.Clip(parts), entry.Name()), entry.IsDir())
		}
	}
}

func (l *loader) visit(parts []string, isDir bool) {
	name := path.Join(parts...)
	var info fs.FileInfo
	if !isDir {
		var err error
		if info, err = fs.Stat(l.fsys, name); err != nil {
			l.unreadable(name, err)
			return
		}
	}
	if isDir || info.IsDir() {
		if len(parts) == 2 && parts[0] != commonDir {
			l.configs[parts[0]] = append(l.configs[parts[0]], parts[1])
		}
		l.walk(parts)
		return
	}
	depth := 3 // ROLE/NAME/OVERLAY
	if parts[0] == commonDir {
		depth = 2
	}
	switch {
	case len(parts) < depth+2 || !slices.Contains([]string{filesDir, unitsDir, extensionsDir}, parts[depth]):
	case !info.Mode().IsRegular():
		l.unreadable(name, errors.New("it is a pipe, socket or device, not a regular file"))
	case info.Size() > doc.MaxSize:
		l.log.Add(finding.CodeLimit, l.place(name), "the file is past the limit of 64 MiB", "remove it")
	default:
		f, overlay := &file{path: name, section: parts[depth]}, path.Join(parts[:depth]...)
		l.size += info.Size()
		l.files = append(l.files, f)
		l.overlays[overlay] = append(l.overlays[overlay], f)
	}
}

func (l *loader) read(f *file) {
	data, err := fs.ReadFile(l.fsys, f.path)
	if err != nil {
		l.unreadable(f.path, err)
	}
	f.text, f.checksum = string(data), checksum(f.path, data)
}
