package manifests

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const maxFolderDepth = 64

// addFolder lists every file first, since some paths tell which others to pass over.
func (r *reading) addFolder(top Location, info fs.FileInfo) {
	w := walker{Collection: r.Collection, fsys: top.FS, folder: top.source().Dir}
	w.walk(top.Name, []fs.FileInfo{info})
	for _, file := range w.files {
		r.dumps.see(file.Name, folderLayouts)
	}
	for _, file := range w.files {
		if r.full {
			return
		}
		read := r.claim(file.Name)
		if read == nil && isManifestName(file.Name) && !r.passesOver(file.source()) {
			read = func(content io.Reader) { r.addContent(file.source(), content, false) }
		}
		switch {
		case read == nil:
		case file.err != nil:
			r.cannotRead(file.place(), file.err)
		default:
			r.open(file.Location, file.mode, read)
		}
	}
}

type walker struct {
	*Collection
	fsys fs.FS
	// folder is the path of the file system's top.
	folder string
	// linked is the folders reached through links, which are read once each.
	linked []fs.FileInfo
	files  []listedFile
}

// listedFile has the mode of a link's target, or the error in finding that.
type listedFile struct {
	Location
	mode fs.FileMode
	err  error
}

func (w *walker) walk(dir string, parents []fs.FileInfo) {
	for _, entry := range w.entries(Location{w.fsys, dir}) {
		if name := path.Join(dir, entry.Name()); !w.excludes(w.folder, name) {
			w.visit(Location{w.fsys, name}, entry.Type(), parents)
		}
	}
}

func (w *walker) visit(here Location, mode fs.FileMode, parents []fs.FileInfo) {
	isLink := mode&fs.ModeSymlink != 0
	if !mode.IsDir() && !isLink {
		w.files = append(w.files, listedFile{Location: here, mode: mode})
		return
	}
	switch info, err := here.stat(); {
	case err != nil && !isLink:
		w.cannotRead(here.place(), err)
	case err != nil:
		w.files = append(w.files, listedFile{Location: here, err: err})
	case info.IsDir():
		w.enter(here, info, isLink, parents)
	default:
		w.files = append(w.files, listedFile{Location: here, mode: info.Mode()})
	}
}

func (w *walker) enter(dir Location, info fs.FileInfo, isLink bool, parents []fs.FileInfo) {
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case slices.ContainsFunc(parents, same):
		const message = "this link loops back to a folder that holds it, and is passed over"
		w.report(finding.CodeSkippedFile, dir.place(), message, "remove the link")
	case len(parents) > maxFolderDepth:
		message := fmt.Sprintf("folders are nested past the limit of %d", maxFolderDepth)
		w.report(finding.CodeLimit, dir.place(), message, "look for a link loop")
		w.full = true
	case !isLink || !slices.ContainsFunc(w.linked, same):
		if isLink {
			w.linked = append(w.linked, info)
		}
		w.walk(dir.Name, append(parents, info))
	}
}

// list returns the entries of what should be a folder, without the hidden ones.
func (c *Collection) list(dir Location) []fs.DirEntry {
	switch info, err := dir.stat(); {
	case err != nil:
		c.cannotRead(dir.place(), err)
	case !info.IsDir():
		c.report(finding.CodeUnreadable, dir.place(), "this is not a folder", "give the path of a folder")
	default:
		return c.entries(dir)
	}
	return nil
}

// entries is list for what is known to be a folder.
func (c *Collection) entries(dir Location) []fs.DirEntry {
	if c.full {
		return nil
	}
	entries, err := fs.ReadDir(dir.FS, dir.Name)
	if err != nil {
		c.cannotRead(dir.place(), err)
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isHidden(e.Name()) })
}
