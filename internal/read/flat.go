package read

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// AddFile reads one file whatever its name, such as one that a flag names. It is never an archive.
func (s *Set) AddFile(file Location) {
	info, err := file.stat()
	if err == nil && info.Size() > doc.MaxSize {
		err = errTooBig
	}
	if err != nil {
		s.cannotRead(file.Place(), err)
		return
	}
	s.addFiles([]entry{fileEntry(file, info.Mode())}, false)
}

// AddText is AddFile for a file's content.
func (s *Set) AddText(name string, data []byte) {
	s.addFiles([]entry{{Source: Source{File: name}, open: opened(bytes.NewReader(data))}}, false)
}

// AddFlat reads a folder as upstream's bootstrap does: every file whatever its name, and no subfolder.
func (s *Set) AddFlat(dir Location) {
	s.FilesDir = cmp.Or(s.FilesDir, filesDirOf(dir.FS))
	s.addFiles(s.flatFiles(dir), true)
}

// addFiles parses files as they are. If mayHoldOthers is set, one with an odd name may be no manifest, such as
// a README.
func (s *Set) addFiles(files []entry, mayHoldOthers bool) {
	r := &reading{Set: s}
	for _, e := range files {
		if s.full {
			break
		}
		res, form := r.begin(e.Source), formOf(e.File)
		res.isManifests = true
		isOdd := mayHoldOthers && form != formManifests && form != formButane
		if mayHoldOthers && (isCompressed(e.File) || form == formArchive) {
			res.passOver(res.Place(), notUnpacked())
			continue
		}
		res.withContent(e, func(content io.Reader) {
			if isOdd {
				res.parseIfManifests(content)
			} else {
				res.parse(content)
			}
		})
	}
	r.settle()
}

// parseIfManifests tells a manifest with an odd name from a README. A broken one still shows by its first line.
func (res *result) parseIfManifests(content io.Reader) {
	stream, err := archive.Open(content)
	startsSo := err == nil && startsAsManifest(stream.Head())
	if err == nil {
		res.parse(stream)
	}
	if !startsSo && !res.hasObject {
		res.drop()
		res.NoConcern = "it is no manifest"
	}
}

// flatFiles adds up the sizes, so that too much input is refused before any is parsed.
func (s *Set) flatFiles(dir Location) []entry {
	var files []entry
	total := s.bytes
	for _, child := range s.List(dir) {
		file := dir.Join(child.Name())
		if isBackup(child.Name()) {
			const remedy = "remove it, or rename it if it should apply"
			s.Report(finding.CodeSkippedFile, file.Place(), "skipped, since it is an editor's backup", remedy)
			continue
		}
		info, err := file.stat()
		switch {
		case err != nil:
			s.cannotRead(file.Place(), err)
		case info.IsDir():
			const message = "the installer does not read subfolders, so this is skipped"
			s.Report(finding.CodeSkippedFile, file.Place(), message, "move up the files that should apply")
		case info.Size() > doc.MaxSize:
			s.cannotRead(file.Place(), errTooBig)
		default:
			files = append(files, fileEntry(file, info.Mode()))
			total += int(info.Size())
		}
		if total > doc.MaxTotal {
			s.bytes = total
			s.Findings = append(s.Findings, s.pastLimit(file.Place())...)
			return nil
		}
	}
	return files
}

// List returns the entries of what should be a folder, without the hidden ones.
func (s *Set) List(dir Location) []fs.DirEntry {
	info, err := dir.stat()
	if err == nil && !info.IsDir() {
		s.Report(finding.CodeUnreadable, dir.Place(), "this is not a folder", "give the path of a folder")
		return nil
	}
	var entries []fs.DirEntry
	if err == nil && !s.full {
		entries, err = fs.ReadDir(dir.FS, dir.Name)
	}
	if err != nil {
		s.cannotRead(dir.Place(), err)
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isHidden(e.Name()) })
}
