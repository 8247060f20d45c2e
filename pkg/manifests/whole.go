package manifests

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// addFile reads whole a file whose every object is kept, such as one that a flag names.
func (c *Collection) addFile(fsys fs.FS, name string) {
	file := Location{fsys, name}
	if data, ok := c.read(file); ok {
		docs, err := doc.Parse(data)
		c.addDocuments(file.source(), data, docs, err)
	}
}

// read reports why, if it cannot read the file.
func (c *Collection) read(file Location) ([]byte, bool) {
	if c.full {
		return nil, false
	}
	data, err := file.read(new(bytes.Buffer))
	if err != nil {
		c.cannotRead(file.place(), err)
	}
	return data, err == nil
}

// addDocuments takes what doc.Parse made of a file.
func (c *Collection) addDocuments(source Source, data []byte, docs []doc.Document, err *doc.Error) {
	c.files++
	if err != nil {
		c.Findings = append(c.Findings, unparsable(source.place(), err))
	}
	if c.strict && len(bytes.TrimSpace(data)) == 0 {
		const remedy = "remove it, or export it again if it should hold a manifest"
		c.report(finding.CodeSkippedFile, source.place(), "the file is empty", remedy)
	}
	c.countExpansion(docs, data)
	for i := range docs {
		d := document{Object: Object{Source: source}, duplicates: docs[i].Duplicates}
		c.eachObject(d.with(&docs[i].Root), func(object document, _ bool) {
			c.seen++
			if object, isOurs := c.classify(object, false); isOurs {
				c.keep(object)
			}
		})
	}
	c.within(source.place())
}

// addFlat reads a folder as upstream's bootstrap does: every file whatever its name, and no subfolder.
func (c *Collection) addFlat(dir Location) {
	c.FilesDir = cmp.Or(c.FilesDir, filesDirOf(dir.FS))
	for _, file := range c.flatFiles(dir) {
		if c.full {
			return
		}
		data, err := file.readKnown(file.info, new(bytes.Buffer))
		if err != nil {
			c.cannotRead(file.place(), err)
			continue
		}
		docs, syntax := doc.Parse(data)
		switch {
		case hasButaneExtension(file.Name) && syntax == nil:
			c.addButane(file.source(), data, docs, false)
		case isManifestName(file.Name), looksLikeManifest(data, docs):
			c.addDocuments(file.source(), data, docs, syntax)
		}
	}
	c.pairButanes()
}

// stattedFile is a file with what Stat said of it.
type stattedFile struct {
	Location
	info fs.FileInfo
}

// flatFiles adds up the sizes, so that too much input is refused before any is parsed.
func (c *Collection) flatFiles(dir Location) []stattedFile {
	var files []stattedFile
	total := c.bytes
	for _, entry := range c.list(dir) {
		file := Location{dir.FS, path.Join(dir.Name, entry.Name())}
		if isBackup(entry.Name()) {
			const remedy = "remove it, or rename it if it should apply"
			c.report(finding.CodeSkippedFile, file.place(), "passed over as an editor's backup", remedy)
			continue
		}
		info, err := file.stat()
		switch {
		case err != nil:
			c.cannotRead(file.place(), err)
		case info.IsDir():
			const message = "the installer does not read subfolders, so this is passed over"
			c.report(finding.CodeSkippedFile, file.place(), message, "move up the files that should apply")
		case info.Size() > doc.MaxSize:
			c.cannotRead(file.place(), errTooBig)
		default:
			files = append(files, stattedFile{file, info})
			total += int(info.Size())
		}
		if total > doc.MaxTotal {
			c.bytes = total
			c.within(file.place())
			return nil
		}
	}
	return files
}

// looksLikeManifest tells a manifest with an odd name from a README. A broken one still shows by its first line.
func looksLikeManifest(data []byte, docs []doc.Document) bool {
	if len(docs) > 0 {
		return docs[0].Root.Str("apiVersion") != ""
	}
	return bytes.HasPrefix(bytes.TrimLeft(data, "-\r\n"), []byte("apiVersion:"))
}
