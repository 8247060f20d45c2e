package read

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/host/spool"
)

const maxFolderDepth = 64

// Why an entry has no content.
var (
	errTooDeep    = fmt.Errorf("folders are nested past the limit of %d", maxFolderDepth)
	errLinkLoop   = errors.New("the link loops")
	errLinkedOnce = errors.New("another link has led to this folder")
	errLinkOut    = errors.New("the link leads out of its archive")
	errLinkBroken = errors.New("the link leads nowhere")
)

// entry is a file, with links followed, or a path that cannot be read.
type entry struct {
	Source
	// named is set for the file or pipe that the user named.
	named bool
	size  int64
	// open may be called once, while the entry is visited.
	open func() (io.ReadCloser, error)
	// err is why the entry cannot be opened. It may stand for a whole folder.
	err error
}

// visitor is what a walk calls.
type visitor struct {
	// enters reports whether a path is worth a look. Nothing below one that is not is visited.
	enters func(Source) bool
	// sees is given each file's path as early as it is known, which in a folder is before any visit.
	sees func(name string)
	// visit returns false to end the walk.
	visit func(entry) bool
}

// container is what the user named: a folder, an archive, a file or a pipe. It can be walked more than once.
type container struct {
	at   Location
	mode fs.FileMode
	// source is the container's own path.
	source Source
	// pipe is set if the content cannot be opened again.
	pipe *spool.Spool
}

func streamContainer(name string, content io.Reader) *container {
	return &container{source: Source{File: name}, pipe: spool.New(content)}
}

// openContainer also returns what ends the use of a pipe. The part of it that was read stays.
func openContainer(at Location) (c *container, done func(), err error) {
	info, err := at.stat()
	if err != nil {
		return nil, nil, err
	}
	c = &container{at: at, mode: info.Mode(), source: at.source()}
	if !isPipe(c.mode) {
		return c, func() {}, nil
	}
	pipe, err := at.open(c.mode)
	if err != nil {
		return nil, nil, err
	}
	c.pipe = spool.New(pipe)
	return c, func() { _ = pipe.Close() }, nil // it was only read
}

// withStream gives use the content from its start, with any compression undone.
func (c *container) withStream(use func(*archive.Stream) error) error {
	var (
		content io.Reader
		err     error
	)
	if c.pipe != nil {
		content, err = c.pipe.Open()
	} else {
		content, err = c.at.open(c.mode)
	}
	if err != nil {
		return err
	}
	if file, isFile := content.(fs.File); isFile {
		defer func() { _ = file.Close() }() // it was only read
	}
	stream, err := archive.Open(content)
	if err != nil {
		return err
	}
	return use(stream)
}

// walk visits each entry. The error is about the container as a whole.
func (c *container) walk(v visitor) error {
	if c.mode.IsDir() {
		walkFolder(c.at, v)
		return nil
	}
	links := archiveWalk{container: c, visitor: v}
	err := c.withStream(func(stream *archive.Stream) error {
		if stream.IsArchive() {
			return links.visitFiles(stream)
		}
		if err := stream.Unsupported(); err != nil {
			return err
		}
		v.visit(entry{Source: c.source, named: true, open: opened(stream)})
		return nil
	})
	if err == nil {
		err = links.visitLinks()
	}
	if errors.Is(err, fs.SkipAll) {
		return nil
	}
	return err
}

func opened(content io.Reader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(content), nil }
}

type folderWalk struct {
	visitor
	// linked is the folders reached through links, which are read once each.
	linked  []fs.FileInfo
	entries []entry
	tooDeep bool
}

func walkFolder(top Location, v visitor) {
	w := folderWalk{visitor: v}
	w.follow(top, false, nil)
	for _, e := range w.entries {
		v.sees(e.File)
	}
	for _, e := range w.entries {
		if !v.visit(e) {
			return
		}
	}
}

func fileEntry(file Location, mode fs.FileMode) entry {
	return entry{Source: file.source(), open: func() (io.ReadCloser, error) { return file.open(mode) }}
}

func (w *folderWalk) fail(at Location, err error) {
	w.entries = append(w.entries, entry{Source: at.source(), err: err})
}

// follow deals with a folder or a link.
func (w *folderWalk) follow(here Location, isLink bool, parents []fs.FileInfo) {
	info, err := here.stat()
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case err != nil && isLink:
		w.fail(here, errLinkBroken)
	case err != nil:
		w.fail(here, err)
	case !info.IsDir():
		w.entries = append(w.entries, fileEntry(here, info.Mode()))
	case slices.ContainsFunc(parents, same):
		w.fail(here, errLinkLoop)
	case len(parents) > maxFolderDepth:
		w.fail(here, errTooDeep)
		w.tooDeep = true
	case isLink && slices.ContainsFunc(w.linked, same):
		w.fail(here, errLinkedOnce)
	default:
		if isLink {
			w.linked = append(w.linked, info)
		}
		w.enter(here, append(parents, info))
	}
}

func (w *folderWalk) enter(dir Location, parents []fs.FileInfo) {
	children, err := fs.ReadDir(dir.FS, dir.Name)
	if err != nil {
		w.fail(dir, err)
	}
	for _, child := range children {
		here, isLink := dir.Join(child.Name()), child.Type()&fs.ModeSymlink != 0
		switch {
		case w.tooDeep || !w.enters(here.source()):
		case child.IsDir() || isLink:
			w.follow(here, isLink, parents)
		default:
			w.entries = append(w.entries, fileEntry(here, child.Type()))
		}
	}
}
