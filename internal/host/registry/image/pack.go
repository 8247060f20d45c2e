package image

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"path"
	"slices"
	"strings"
)

// maxDepth stops a link to a folder that holds it.
const maxDepth = 64

// packer writes a folder of an overlay as a zip archive, with each link replaced by what it points to.
// The archive is not compressed: it is a file system in one file.
type packer struct {
	overlay *overlay
	archive *zip.Writer
	kept    budget
}

// pack returns ErrNoFolder if nothing is at dir, and an outOfScope error if the overlay lacks a link's target.
func pack(o *overlay, dir string) ([]byte, error) {
	resolved, err := o.resolve(dir)
	if err != nil {
		return nil, err
	}
	if len(o.children[resolved]) == 0 {
		return nil, ErrNoFolder
	}
	var buffer bytes.Buffer
	p := packer{overlay: o, archive: zip.NewWriter(&buffer)}
	if err := p.addChildren(resolved, ""); err != nil {
		return nil, err
	}
	if o.appended {
		_ = p.archive.SetComment(appendedMark) // only one that is too long fails
	}
	err = p.archive.Close()
	return buffer.Bytes(), err
}

func (p *packer) addChildren(dir, prefix string) error {
	if strings.Count(prefix, "/") > maxDepth {
		return unusable("folders at %q are nested past the limit of %d, or links form a loop", dir, maxDepth)
	}
	for _, child := range slices.Sorted(slices.Values(p.overlay.children[dir])) {
		if err := p.add(child, prefix+path.Base(child)); err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) add(source, name string) error {
	resolved, err := p.overlay.resolve(source)
	if err != nil {
		return err
	}
	e := p.overlay.entries[resolved]
	switch {
	case resolved == "":
		return unusable("the link %q points to nothing in the image", source)
	case e.kind == special:
		return unusable("%q is a pipe, socket or device, not a regular file", source)
	case strings.Contains(name, `\`):
		return unusable("the name of %q has a backslash", source) // a zip archive reads it as a slash
	case e.kind == regular:
		return p.write(name, e.data)
	}
	if err := p.write(name+"/", nil); err != nil {
		return err
	}
	return p.addChildren(resolved, name+"/")
}

func (p *packer) write(name string, data []byte) error {
	if err := p.kept.spend(int64(len(data))); err != nil {
		return err
	}
	size := uint64(len(data))
	file, err := p.archive.CreateRaw(&zip.FileHeader{
		Name: name, CRC32: crc32.ChecksumIEEE(data), CompressedSize64: size, UncompressedSize64: size,
	})
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return err
}
