package manifests

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const maxFolderDepth = 64

// Add reads a file, or every .yaml, .yml and .json file below a folder. Of a
// must-gather it reads only the parts that concern a render. It follows links,
// and passes over hidden files.
func (c *Collection) Add(at Location) {
	if at.FS == nil {
		c.report(finding.CodeUnreadable, at.place(), "the path is empty", "name a file or a folder")
		return
	}
	if info, err := fs.Stat(at.FS, at.Name); err == nil && info.IsDir() {
		w := walker{Collection: c, fsys: at.FS}
		w.walk(at.Name, []fs.FileInfo{info})
		c.addFiles(w.files)
	} else {
		c.addFile(at.FS, at.Name)
	}
}

type walker struct {
	*Collection
	fsys fs.FS
	// linked is the folders reached through links, which are read once each.
	linked []fs.FileInfo
	files  []Location
}

func (w *walker) walk(dir string, parents []fs.FileInfo) {
	entries := w.list(Location{w.fsys, dir})
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "cluster-scoped-resources" }) {
		w.mustGather(dir, parents)
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.Type().IsRegular() })
	}
	for _, entry := range entries {
		w.visit(path.Join(dir, entry.Name()), entry.Type(), parents)
	}
}

// mustGather visits what a render reads, among gigabytes of logs.
func (w *walker) mustGather(dir string, parents []fs.FileInfo) {
	var wanted []string
	for _, group := range []string{configGroup, machineGroup, operatorGroup} {
		wanted = append(wanted, "cluster-scoped-resources/"+group)
	}
	for _, namespace := range clusterNamespaces() {
		for _, name := range []string{"configmaps.yaml", "configmaps", "secrets.yaml", "secrets"} {
			wanted = append(wanted, "namespaces/"+namespace+"/core/"+name)
		}
	}
	namespaces, _ := fs.ReadDir(w.fsys, path.Join(dir, "namespaces")) // a must-gather may have none
	for _, namespace := range namespaces {
		wanted = append(wanted, "namespaces/"+namespace.Name()+"/"+configGroup)
	}
	for _, name := range wanted {
		if info, err := fs.Stat(w.fsys, path.Join(dir, name)); err == nil {
			w.visit(path.Join(dir, name), info.Mode(), parents)
		}
	}
}

func (w *walker) visit(name string, mode fs.FileMode, parents []fs.FileInfo) {
	here := Location{w.fsys, name}
	isLink := mode&fs.ModeSymlink != 0
	if mode.IsDir() || isLink {
		if info, err := fs.Stat(w.fsys, name); err == nil && info.IsDir() {
			w.enter(here, info, isLink, parents)
			return
		}
	}
	if hasManifestExtension(name) && !isBackup(path.Base(name)) {
		w.files = append(w.files, here)
	}
}

func (w *walker) enter(dir Location, info fs.FileInfo, isLink bool, parents []fs.FileInfo) {
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case slices.ContainsFunc(parents, same):
		w.report(finding.CodeSkippedFile, dir.place(), "this link loops back to a folder that holds it, and is passed over", "remove the link")
	case len(parents) > maxFolderDepth:
		w.report(finding.CodeLimit, dir.place(), "folders are nested past the limit of 64", "look for a link loop")
		w.full = true
	case !isLink || !slices.ContainsFunc(w.linked, same):
		if isLink {
			w.linked = append(w.linked, info)
		}
		w.walk(dir.Name, append(parents, info))
	}
}

// list returns a folder's entries, without the hidden ones.
func (c *Collection) list(dir Location) []fs.DirEntry {
	if c.full {
		return nil
	}
	info, err := dir.stat()
	var entries []fs.DirEntry
	switch {
	case err != nil:
	case info.IsDir():
		entries, err = fs.ReadDir(dir.FS, dir.Name)
	default:
		c.report(finding.CodeUnreadable, dir.place(), "this is not a folder", "give the path of a folder")
	}
	if err != nil {
		c.Findings = append(c.Findings, unreadable(dir.place(), err))
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isHidden(e.Name()) })
}

// addFlat reads a folder as upstream's bootstrap does: every file whatever its name, and no subfolder.
func (c *Collection) addFlat(dir Location) {
	var files []Location
	for _, entry := range c.list(dir) {
		file := Location{dir.FS, path.Join(dir.Name, entry.Name())}
		switch {
		case isBackup(entry.Name()):
			c.report(finding.CodeSkippedFile, file.place(), "passed over as an editor's backup", "remove it, or rename it if it should apply")
		case isFolder(file, entry):
			c.report(finding.CodeSkippedFile, file.place(), "the installer does not read subfolders, so this is passed over", "move up the files that should apply")
		default:
			files = append(files, file)
		}
	}
	c.addFiles(files)
}

// addFiles adds up the sizes first, so that too much input is refused before any is parsed.
func (c *Collection) addFiles(files []Location) {
	before := c.bytes
	for _, file := range files {
		if info, err := fs.Stat(file.FS, file.Name); err == nil && info.Size() <= doc.MaxSize {
			c.bytes += int(info.Size())
			c.within(file.place())
		}
	}
	c.bytes = before
	for _, file := range files {
		if data, ok := c.read(file); ok && (hasManifestExtension(file.Name) || looksLikeManifest(data)) {
			c.addData(file.source(), data, false)
		}
	}
}

func isFolder(at Location, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(at.FS, at.Name)
	return err == nil && info.IsDir()
}

// looksLikeManifest tells a manifest with an odd name from a README or a Butane source.
func looksLikeManifest(data []byte) bool {
	docs, _ := doc.Parse(data) // a broken manifest still shows by its first line
	if len(docs) > 0 {
		return docs[0].Root.Str("apiVersion") != ""
	}
	return strings.HasPrefix(strings.TrimLeft(string(data), "-\r\n"), "apiVersion:")
}
