package read

import (
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Add reads a file, a pipe, a folder or an archive.
func (s *Set) Add(at Location) {
	c, done, err := openContainer(at)
	if err != nil {
		s.cannotRead(at.Place(), err)
		return
	}
	defer done()
	s.addContainer(c)
}

// AddStream is Add for the content of a file or an archive. Findings call it name.
func (s *Set) AddStream(name string, content io.Reader) {
	if content == nil {
		s.cannotRead(finding.Place{File: name}, fs.ErrInvalid)
		return
	}
	s.addContainer(streamContainer(name, content))
}

// reading is one walk. An entry is read by itself, and what depends on the others is settled at the end,
// since an archive gives them in any order.
type reading struct {
	*Set
	container *container
	results   []*result
	layouts   layouts
	// skipped are the paths that were not entered.
	skipped map[string]bool
}

func (s *Set) addContainer(c *container) {
	s.checkExclude()
	if s.FilesDir != "" {
		s.List(Location{onDisk(s.FilesDir), "."}) // it reports what is no folder
	}
	r := &reading{Set: s, container: c, skipped: map[string]bool{}}
	var err error
	if c.mode.IsDir() || c.at.FS == nil || !s.excludes("", c.source.Path()) {
		err = c.walk(visitor{enters: r.enters, sees: r.layouts.see, visit: r.visit})
	}
	if err != nil && !s.full {
		r.begin(c.source).fail(unreadable(c.source.Place(), err))
	}
	first := len(s.Account)
	r.settle()
	if s.OpensInstalls {
		s.addInstalls(c, s.Account[first:])
	}
}

func (r *reading) begin(source Source) *result {
	res := &result{reading: r, Line: &Line{Source: source}}
	r.results = append(r.results, res)
	return res
}

func (r *reading) enters(here Source) bool {
	folder, why := "", ""
	if r.container.mode.IsDir() {
		folder = here.Dir
	}
	switch base := path.Base(here.File); {
	case r.skipped[here.File]:
		return false
	case r.excludes(folder, here.File):
		why = "it is excluded"
	case isHidden(base) && base != layout.State:
		why = "it is hidden"
	default:
		return true
	}
	r.skipped[here.File] = true
	r.begin(here).NoConcern = why
	return false
}

func (r *reading) visit(e entry) bool {
	res := r.begin(e.Source)
	name, form := e.File, formOf(e.File)
	if e.named {
		name = path.Base(name)
	}
	var claim func(io.Reader)
	if r.Claim != nil && e.err == nil {
		claim = r.Claim(name)
	}
	switch {
	case claim != nil:
		res.isClaimed = true
		res.withContent(e, claim)
	case !e.named && path.Base(path.Dir(name)) == layout.State:
		res.readRenderRecord(e)
	case !e.named && r.layouts.passesOver(name) != nil:
	case e.err != nil:
		res.cannotOpen(e.err, form)
	case e.named, form == formManifests, form == formButane:
		res.readManifests(e)
	case form == formLog:
		res.NoConcern = "it is a log"
	case form == formBackup:
		res.NoConcern = "it is an editor's backup"
	default:
		res.readOther(e, form)
	}
	return !r.full
}

func (res *result) withContent(e entry, use func(io.Reader)) {
	content, err := e.open()
	if err != nil {
		res.fail(unreadable(res.Place(), err))
		return
	}
	defer func() { _ = content.Close() }() // it was only read
	use(content)
}

// withSum gives use the content with any compression undone, and then notes its sum.
func (res *result) withSum(e entry, use func(*archive.Stream)) {
	res.withContent(e, func(content io.Reader) {
		sum := &summer{Hash: sha256.New()}
		content = io.TeeReader(content, sum)
		stream, err := archive.Open(content)
		if err != nil {
			res.fail(unreadable(res.Place(), err))
			return
		}
		use(stream)
		if _, err := io.CopyN(io.Discard, content, maxSummed+1-sum.size); errors.Is(err, io.EOF) {
			res.Sum = string(sum.Sum(nil))
		}
	})
}

func (res *result) readManifests(e entry) {
	res.isManifests, res.named = true, e.named
	res.withSum(e, func(stream *archive.Stream) { res.parse(stream) })
}

// readOther looks at a file that is not named as a manifest, in case it should not pass in silence.
func (res *result) readOther(e entry, form form) {
	res.NoConcern = "it is no manifest"
	if res.layouts.dumpOf(e.File) != nil {
		return
	}
	var why Reason
	res.withSum(e, func(stream *archive.Stream) {
		switch {
		case form == formTemplate:
			why = otherToolsTemplate()
		case form == formArchive:
			why = innerArchive()
		case startsAsManifest(stream.Head()):
			why = oddlyNamed()
		}
	})
	res.findings, res.Gaps = nil, nil // a socket or a private key need not be readable
	if why != (Reason{}) {
		res.NoConcern = ""
		res.passOver(res.Place(), why)
	}
}

func (res *result) cannotOpen(err error, form form) {
	isRead := form == formManifests || form == formButane
	isLink := errors.Is(err, errLinkOut) || errors.Is(err, errLinkBroken)
	switch {
	case errors.Is(err, errLinkedOnce):
		res.NoConcern = err.Error()
	case errors.Is(err, errLinkLoop):
		res.NoConcern = err.Error()
		res.noted = append(res.noted, Gap{res.Place(), linkLoop()})
	case isLink && (form == formLog || hasExtension(res.File, ".md", ".txt", ".sh")):
		res.NoConcern = "it is no manifest"
	case errors.Is(err, errLinkOut):
		res.passOver(res.Place(), linkOutOfArchive())
	case isLink && !isRead:
		res.passOver(res.Place(), brokenLink())
	default:
		res.full = res.full || errors.Is(err, errTooDeep)
		res.fail(unreadable(res.Place(), err))
	}
}

func (res *result) readRenderRecord(e entry) {
	res.isClaimed = true
	if e.err != nil || path.Base(e.File) != path.Base(layout.Origins) {
		return
	}
	res.withContent(e, func(content io.Reader) {
		data, err := readAll(content, 0)
		if err != nil {
			res.fail(unreadable(res.Place(), err))
		}
		res.RenderRecord = Blob{data, res.Place()}
	})
}

// settle decides what depends on the entries together, and adds them to the set in the order of their paths.
func (r *reading) settle() {
	slices.SortStableFunc(r.results, func(a, b *result) int { return comparePaths(a.File, b.File) })
	for _, res := range r.results {
		r.placeInLayout(res)
	}
	// A cluster has the MachineConfigs that were made for it. Those in a hub's Policies are other clusters'.
	isDump := slices.ContainsFunc(r.results, func(res *result) bool { return len(res.rendered) > 0 })
	for _, res := range r.results {
		r.commit(res, isDump)
	}
	if r.full {
		r.Documents, r.unparsed = nil, nil // the input is refused, and decoding it would only delay that
	}
	if !isDump {
		r.noteMakers()
	}
	r.forgetPatches()
	r.pairButanes()
	r.parseRendered()
	r.sumUp()
	r.results = nil // an unparsed config refers to this reading, and must not hold all that it read
}

func (r *reading) commit(res *result, isDump bool) {
	for _, d := range res.documents {
		if !isDump || len(d.Wrappers) == 0 {
			r.Documents = append(r.Documents, d)
		}
		r.isFromCluster = r.isFromCluster || isDump || d.hasUID() || d.IsClusterNode()
	}
	r.isFromCluster = r.isFromCluster || isDump
	r.Findings = append(r.Findings, res.findings...)
	r.Account = append(r.Account, res.Line)
	r.unparsed = append(r.unparsed, res.rendered...)
	r.butanes = append(r.butanes, res.butanes...)
	r.notePatches(res.kustomizations)
	r.seen += res.count
	if res.isManifests {
		r.files++
	}
}
