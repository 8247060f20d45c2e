package image

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// ErrNoFolder says that an image lacks the folder, or that it is empty.
var ErrNoFolder = errors.New("the image has no such folder")

const (
	// maxPasses bounds how often the layers are read again for the targets of links.
	maxPasses = 8
	// smallLayer is the size up to which a layer costs too little to be left unread.
	smallLayer = 1 << 20
	// appendedMark is the comment of a packed folder whose Files are Appended.
	appendedMark = "appended"
)

// Folder is a folder of an image, which one step of the image's build copied in whole.
type Folder struct {
	// Path starts with a slash.
	Path string
	// Landmarks are patterns of path.Match, below Path. A layer that has a match
	// for each is taken to be that step's, and the big layers below it are not read.
	Landmarks []string
}

// Files are the content of a folder.
type Files struct {
	fs.FS
	// Appended is set if the folder came in a layer of its own that the history does not
	// account for, over big layers that were not read. Those may hold more of its files.
	Appended bool
}

// ReadFolder calls read with the folder's files, which it must not use after it returns.
func (i *Image) ReadFolder(ctx context.Context, folder Folder, read func(Files) error) error {
	key := i.digest.Hex + strings.ReplaceAll(folder.Path, "/", "-")
	if cached := i.opts.Cache.Open(key); cached != nil {
		defer func() { _ = cached.Close() }() // it was only read
		return readPacked(cached, cached.Size(), read)
	}
	packed, err := i.extract(ctx, folder)
	if err != nil {
		return err
	}
	i.opts.Cache.Stage(key, packed)
	return readPacked(bytes.NewReader(packed), int64(len(packed)), read)
}

func readPacked(packed io.ReaderAt, size int64, read func(Files) error) error {
	files, err := zip.NewReader(packed, size)
	if err != nil {
		return err
	}
	return read(Files{FS: files, Appended: files.Comment == appendedMark})
}

// extract reads the layers once, and once more each time that links lead out of what was read.
func (i *Image) extract(ctx context.Context, folder Folder) ([]byte, error) {
	wanted := scope{folder.Path}
	for {
		o, err := i.overlay(ctx, folder, wanted)
		if err != nil {
			return nil, err
		}
		packed, err := pack(o, folder.Path)
		var target outOfScope
		if !errors.As(err, &target) {
			return packed, err
		}
		if len(wanted) == maxPasses {
			return nil, unusable("%v", target)
		}
		// A link's neighbours often point to its target's neighbours.
		wanted = append(wanted, widen(string(target)))
	}
}

// widen returns the folder that holds a path, unless that is the root or one of its huge children, such as /usr.
func widen(name string) string {
	if dir := path.Dir(name); strings.Count(dir, "/") > 2 {
		return dir
	}
	return name
}

// overlay reads layers from the top down, until the rest cannot matter.
func (i *Image) overlay(ctx context.Context, folder Folder, wanted scope) (*overlay, error) {
	var kept budget
	o := newOverlay(wanted)
	firstWriter := i.firstToName(folder.Path)
	// copied is the lowest layer yet that holds the whole folder, and copySize its size.
	var copied *layer
	var copySize int64
	for n, descriptor := range slices.Backward(i.layers) {
		isOpen := func(name string) bool {
			isRead := name == folder.Path && copied != nil && !i.isWorthReading(n, copySize)
			return !isRead && !o.isSealed(name)
		}
		if !slices.ContainsFunc(wanted, isOpen) {
			isUnexplained := copied != nil && !copied.hasOtherFiles && firstWriter == len(i.layers)
			o.appended = isUnexplained && descriptor.Size > smallLayer && !o.isSealed(folder.Path)
			break
		}
		l, err := i.fetchLayer(ctx, descriptor, wanted, &kept)
		if err != nil {
			return nil, err
		}
		o.addBelow(l)
		if n <= firstWriter && l.holdsWhole(folder) {
			copied, copySize = l, descriptor.Size
		}
	}
	return o, nil
}

// isWorthReading reports whether to read layer n, below a whole copy of a folder.
// The lowest layer is the operating system's, and is read only if an earlier copy could fit in it.
func (i *Image) isWorthReading(n int, copySize int64) bool {
	size := i.layers[n].Size
	return size <= smallLayer && (n > 0 || size > copySize/2)
}

// firstToName returns the lowest layer whose build step names dir, or else a number above all layers.
func (i *Image) firstToName(dir string) int {
	n := 0
	for _, step := range i.config.History {
		if strings.Contains(step.CreatedBy, dir) {
			return n
		}
		if !step.EmptyLayer {
			n++
		}
	}
	return len(i.layers)
}

// holdsWhole reports whether the layer has each landmark. A whiteout in the folder shows that a lower layer has more.
func (l *layer) holdsWhole(folder Folder) bool {
	if slices.ContainsFunc(l.removed, func(name string) bool { return within(name, folder.Path) }) {
		return false
	}
	for _, landmark := range folder.Landmarks {
		if !l.hasMatch(path.Join(folder.Path, landmark)) {
			return false
		}
	}
	return true
}

func (l *layer) hasMatch(pattern string) bool {
	for name := range l.entries {
		if matched, _ := path.Match(pattern, name); matched { // a bad pattern matches nothing
			return true
		}
	}
	return false
}

func (i *Image) fetchLayer(ctx context.Context, descriptor v1.Descriptor, wanted scope, kept *budget) (*layer, error) {
	var l *layer
	before := *kept
	err := i.streamLayer(ctx, descriptor, func(stream io.Reader) (err error) {
		*kept = before // a damaged copy's files do not count
		l, err = readLayer(stream, wanted, kept)
		return err
	})
	return l, err
}

// streamLayer calls read with a layer's bytes, and again with another copy's if those prove to be damaged.
func (i *Image) streamLayer(ctx context.Context, descriptor v1.Descriptor, read func(io.Reader) error) error {
	if descriptor.Digest.Hex == "" {
		return unusable("the manifest %s has a layer with no digest", i.digest)
	}
	return i.store.Blob(ctx, descriptor.Digest, func(body io.Reader) error {
		return i.verifyLayer(body, descriptor, read)
	})
}

func (i *Image) verifyLayer(body io.Reader, descriptor v1.Descriptor, read func(io.Reader) error) error {
	verified := newVerifier(body, descriptor, func(done int64) {
		if i.opts.Progress != nil {
			i.opts.Progress(done, descriptor.Size)
		}
	})
	err := read(verified)
	if refusal := (*Error)(nil); errors.As(err, &refusal) {
		return refusal
	}
	// Damage in transit also breaks the archive, and is the better cause to report.
	if err := verified.finish(); err != nil {
		return err
	}
	if err != nil {
		return damaged("the layer %s is truncated, or is no tar archive (%v)", descriptor.Digest, err)
	}
	return nil
}
