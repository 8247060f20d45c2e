package templates

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	maxDepth     = 16
	maxTemplates = 20_000
	maxTotal     = 256 << 20
)

// Load reads every template into memory.
func Load(fsys fs.FS) (*Set, error) {
	const remedy = "give a copy of the operator image's /etc/mcc/templates"
	l := loader{fsys: fsys, Set: &Set{configs: map[string][]string{}, overlays: map[string][]*file{}}}
	if named, ok := fsys.(fmt.Stringer); ok {
		l.dir = named.String()
	}
	if fsys == nil || !l.isDir(".") {
		l.log.Add(finding.CodeUnreadable, l.place(""), "there is no folder of templates here", remedy)
		return nil, l.log.Err()
	}
	for _, top := range []string{commonDir, names.Master, names.Worker, names.Arbiter, internalRegistryDir} {
		if l.isDir(top) {
			l.walk([]string{top})
		}
	}
	if len(l.configs[names.Master])+len(l.configs[names.Worker]) == 0 && !l.log.Refused() {
		l.log.Add(finding.CodeMissingInput, l.place(""), "there are no templates under master/ or worker/", remedy)
	}
	if !l.log.Refused() {
		parallel.Each(len(l.files), func(i int) { l.read(l.files[i]) })
	}
	if err := l.log.Err(); err != nil {
		return nil, err
	}
	return l.Set, nil
}

// LoadEmbedded is Load for the set that is our own, and so no build's.
func LoadEmbedded(fsys fs.FS) (*Set, error) {
	set, err := Load(fsys)
	if err == nil {
		set.embedded = true
	}
	return set, err
}

type loader struct {
	*Set
	fsys    fs.FS
	log     report.Log
	files   []*file
	entries int
	size    atomic.Int64
}

func (l *loader) isDir(name string) bool {
	info, err := fs.Stat(l.fsys, name)
	return err == nil && info.IsDir()
}

func (l *loader) unreadable(name string, err error) {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	l.log.Add(finding.CodeUnreadable, l.place(name), "cannot be read: "+err.Error(), "copy the templates again")
}

func (l *loader) pastLimit() {
	const message = "the templates are past the limit of 16 levels, 20000 files or 256 MiB"
	l.log.Add(finding.CodeLimit, l.place(""), message, "look for a link loop")
}

func (l *loader) walk(parts []string) {
	dir := path.Join(parts...)
	entries, err := fs.ReadDir(l.fsys, dir)
	if err != nil {
		l.unreadable(dir, err)
	}
	l.entries += len(entries)
	if len(parts) > maxDepth || l.entries > maxTemplates {
		l.pastLimit()
	}
	for _, entry := range entries {
		if l.log.Refused() {
			return
		}
		// A mounted ConfigMap keeps a second copy of everything under "..data".
		if !strings.HasPrefix(entry.Name(), "..") {
			l.visit(append(slices.Clip(parts), entry.Name()), entry.Type())
		}
	}
}

func (l *loader) visit(parts []string, kind fs.FileMode) {
	name := path.Join(parts...)
	if kind == fs.ModeSymlink {
		info, err := fs.Stat(l.fsys, name)
		if err != nil {
			l.unreadable(name, err)
			return
		}
		kind = info.Mode().Type()
	}
	isRole := parts[0] != commonDir && parts[0] != internalRegistryDir
	depth := 2 // common/OVERLAY
	if isRole {
		depth = 3 // ROLE/NAME/OVERLAY
	}
	switch {
	case kind.IsDir():
		if isRole && len(parts) == 2 {
			l.configs[parts[0]] = append(l.configs[parts[0]], parts[1])
		}
		l.walk(parts)
	case len(parts) < depth+2 || !slices.Contains([]string{filesDir, unitsDir, extensionsDir}, parts[depth]):
	case !kind.IsRegular():
		l.unreadable(name, errors.New("it is a pipe, socket or device, not a regular file"))
	default:
		f := &file{path: name, section: parts[depth]}
		overlay := path.Join(parts[:depth]...)
		l.files = append(l.files, f)
		l.overlays[overlay] = append(l.overlays[overlay], f)
	}
}

// read asks the open file for its size, which spares a second look-up of its path.
func (l *loader) read(f *file) {
	opened, err := l.fsys.Open(f.path)
	if err != nil {
		l.unreadable(f.path, err)
		return
	}
	defer func() { _ = opened.Close() }() // it was only read
	info, err := opened.Stat()
	switch {
	case err != nil:
		l.unreadable(f.path, err)
	case info.Size() > doc.MaxSize:
		l.log.Add(finding.CodeLimit, l.place(f.path), "the file is past the limit of 64 MiB", "remove it")
	case l.size.Add(info.Size()) > maxTotal:
		l.pastLimit()
	default:
		f.text = make([]byte, info.Size())
		if _, err := io.ReadFull(opened, f.text); err != nil {
			l.unreadable(f.path, err)
		}
		f.checksum = checksum(f.path, f.text)
	}
}
