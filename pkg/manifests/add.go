package manifests

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Add reads a file or a pipe, or every .yaml, .yml, .json and .bu file in a folder or
// an archive. Of a must-gather, an Insights archive or a log bundle it reads only the parts
// that concern nodes. It follows links, and passes over hidden files.
//
// What cannot be read is added to Findings, and the rest is kept.
func (c *Collection) Add(at Location) {
	r := c.begin()
	defer r.end()
	info, err := at.stat()
	switch {
	case err != nil:
		c.cannotRead(at.place(), err)
	case info.IsDir():
		r.addFolder(at, info)
	case !c.excludes("", at.String()):
		r.open(at, info.Mode(), func(content io.Reader) { r.addNamed(at.source(), content) })
	}
}

// AddStream is Add for the content of a file or an archive. Findings call it name.
func (c *Collection) AddStream(name string, content io.Reader) {
	r := c.begin()
	defer r.end()
	if content == nil {
		c.cannotRead(finding.Place{File: name}, fs.ErrInvalid)
		return
	}
	r.addNamed(Source{File: name}, content)
}

// reading is one call of Add or AddStream.
type reading struct {
	*Collection
	// origin is the file that is being read, if it can be read again.
	origin Location
	dumps  dumpRoots
	// isDump is set once a rendered config has shown that these are a cluster's objects.
	isDump bool
	// makers are the objects from which other programs make MachineConfigs.
	makers []passedOver
	// choosers are the kustomizations that only list files.
	choosers []passedOver
}

func (c *Collection) begin() *reading {
	c.checkExclude()
	if c.FilesDir != "" {
		c.list(Location{onDisk(c.FilesDir), "."}) // it reports what is no folder
	}
	return &reading{Collection: c}
}

// end settles what depends on the files together, whatever their order.
func (r *reading) end() {
	if r.full {
		r.documents = nil // the input is refused, and decoding it would only delay that
	}
	if r.isDump {
		// A cluster has the MachineConfigs that were made for it. Those in a hub's Policies are other clusters'.
		r.documents = slices.DeleteFunc(r.documents, func(d document) bool { return d.wrappedBy == r })
	} else {
		r.noteMakers()
	}
	r.forgetPatches()
	r.pairButanes()
	r.recallRendered()
	r.notePassedOver()
}

func (r *reading) open(file Location, mode fs.FileMode, read func(io.Reader)) {
	content, err := file.open(mode)
	if err != nil {
		r.cannotRead(file.place(), err)
		return
	}
	defer func() { _ = content.Close() }() // it was only read
	r.origin = Location{}
	if mode.IsRegular() {
		r.origin = file
	}
	read(content)
}

// addNamed reads what the user named, which its content alone tells the form of.
func (r *reading) addNamed(source Source, content io.Reader) {
	stream, err := archive.Open(content)
	switch {
	case err != nil:
		r.cannotRead(source.place(), err)
	case stream.IsArchive():
		r.addArchive(source.path(), stream)
	default:
		read := r.claim(path.Base(source.File))
		if read == nil {
			read = func(content io.Reader) { r.addContent(source, content, true) }
		}
		read(stream)
	}
}

func (r *reading) addArchive(name string, stream *archive.Stream) {
	var read []Source
	err := stream.Walk(func(entry archive.Entry) error {
		source := Source{Dir: name, File: entry.Name}
		r.dumps.see(entry.Name, archiveLayouts)
		if r.addEntry(source, entry) {
			read = append(read, source)
		}
		if r.full {
			return fs.SkipAll
		}
		return nil
	})
	// What a file is part of may show only after it has streamed past.
	late := map[string]bool{}
	for _, source := range read {
		if r.passesOver(source) {
			late[source.path()] = true
		}
	}
	r.forget(late)
	if err != nil && !r.full {
		r.cannotRead(finding.Place{File: name}, err)
	}
}

// addEntry reports whether it took the entry for a manifest.
func (r *reading) addEntry(source Source, entry archive.Entry) bool {
	switch {
	case entry.Mode.IsDir(), r.excludes("", entry.Name):
		return false
	case isRenderRecord(entry.Name):
		r.keepRenderRecord(source, entry)
		return false
	case hasHiddenPart(entry.Name):
		return false
	}
	if read := r.claim(entry.Name); read != nil {
		read(entry)
		return false
	}
	if !isManifestName(entry.Name) || r.passesOver(source) {
		return false
	}
	switch {
	case entry.Link == "":
		r.addContent(source, entry, false)
	case !fs.ValidPath(entry.Link) || hasHiddenPart(entry.Link) || !isManifestName(entry.Link):
		const message = "this is a link to a file that is not read, and links in an archive cannot be followed"
		r.report(finding.CodeIncompleteInput, source.place(), message, "pack the folder with tar --dereference")
	}
	return true
}

// claim returns nil unless the caller wants the file for itself.
func (c *Collection) claim(name string) func(io.Reader) {
	if c.Claim == nil {
		return nil
	}
	return c.Claim(name)
}

func hasHiddenPart(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), isHidden) }

func isManifestName(name string) bool {
	return (hasManifestExtension(name) || hasButaneExtension(name)) && !isBackup(path.Base(name))
}
