package drift

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Root is a node's file system, or a copy of part of it. No link leads out of it.
type Root struct {
	fsys fs.FS
	// top is the folder of fsys that stands for "/".
	top string
	// whole is set if a file that is not here is not on the node either.
	whole bool
	sos   bool
}

// NewRoot takes a node's root, or a folder that holds nothing but one, as an unpacked sosreport does.
// fsys must implement [fs.ReadLinkFS].
func NewRoot(fsys fs.FS) *Root {
	r := &Root{fsys: fsys, top: "."}
	entries, _ := fs.ReadDir(fsys, ".") // an unreadable root shows when its config is read
	if len(entries) == 1 && entries[0].IsDir() && !r.has("/etc") {
		r.top = entries[0].Name()
	}
	r.sos = r.has(sosCommands)
	r.whole = !r.sos && (r.has("/run/ostree-booted") || r.has("/usr/lib/systemd/systemd"))
	return r
}

func (r *Root) has(name string) bool {
	_, _, err := r.locate(name, false)
	return err == nil
}

// maxLinks is Linux's limit on the links in one path.
const maxLinks = 40

var errLinkLoop = errors.New("too many levels of symbolic links")

// locate resolves a path as a process confined to the root would, and returns its name in fsys.
func (r *Root) locate(name string, followLast bool) (string, fs.FileInfo, error) {
	here, links := "/", 0
	rest := strings.Split(path.Clean("/"+name), "/")
	for len(rest) > 0 {
		next := path.Join(here, rest[0]) // ".." at the top stays there
		rest = rest[1:]
		info, err := fs.Lstat(r.fsys, path.Join(r.top, next))
		if err != nil {
			return "", nil, err
		}
		isLink := info.Mode().Type() == fs.ModeSymlink
		if len(rest) == 0 && (!isLink || !followLast) {
			return path.Join(r.top, next), info, nil
		}
		if !isLink {
			here = next
			continue
		}
		links++
		target, err := fs.ReadLink(r.fsys, path.Join(r.top, next))
		if err != nil || links > maxLinks {
			return "", nil, errors.Join(err, errLinkLoop)
		}
		if path.IsAbs(target) {
			here = "/"
		}
		rest = slices.Concat(strings.Split(target, "/"), rest)
	}
	return "", nil, fs.ErrNotExist
}

// ReadFile returns the content of a regular file, by its path on the node.
func (r *Root) ReadFile(name string) ([]byte, error) {
	found, info, err := r.locate(name, true)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file") // opening a pipe blocks
	}
	file, err := r.fsys.Open(found)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, doc.MaxSize+1))
	if len(data) > doc.MaxSize {
		return nil, fmt.Errorf("it is past the limit of %d MiB", doc.MaxSize>>20)
	}
	return data, err
}

// Hostname returns the node's name, or "".
func (r *Root) Hostname() string {
	for _, name := range []string{"/etc/hostname", sosHostname} {
		data, _ := r.ReadFile(name) // either may be absent
		if words := strings.Fields(string(data)); len(words) > 0 {
			return words[0]
		}
	}
	return ""
}
