package read

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// A cluster keeps every config that it ever rendered, and only a few matter. Which ones is told by
// the pools and nodes, and those may come last. So rendered configs are parsed when a reading ends.

const (
	// fewRendered is the number of rendered configs up to which all are kept.
	fewRendered = 16
	// recentRendered is how many of each pool's newest are kept where there are more.
	recentRendered = 3
	// heldRoom bounds the texts that wait in memory. The others are read again if they are wanted.
	heldRoom = 8 << 20
)

// renderedConfig is a rendered config of which only the head is known.
type renderedConfig struct {
	Document
	entry *result
	// number counts the pieces of its file, from 1.
	number int
	// piece has no text if there was no room for it. parsed is set instead if the config could not be skimmed.
	piece  doc.Piece
	parsed *Document
}

func (res *result) putOff(head Document, piece doc.Piece) {
	res.count++
	res.streamed++
	res.objects++
	res.held += len(piece.Text)
	if res.held <= heldRoom {
		piece.Text = bytes.Clone(piece.Text)
	} else {
		piece.Text = nil
	}
	root := head.Root.Only(doc.Fields{"metadata": {"creationTimestamp": nil}})
	head.Root = &root
	res.rendered = append(res.rendered,
		&renderedConfig{Document: head, entry: res, number: res.pieceCount, piece: piece})
}

func (res *result) putOffParsed(d Document) {
	res.measure(d, 1)
	res.noteStripped(d)
	res.rendered = append(res.rendered, &renderedConfig{Document: d, entry: res, parsed: &d})
}

// OldRendered returns the heads of the rendered configs that were not kept, each name once.
func (s *Set) OldRendered() []Document {
	var old []Document
	for _, config := range s.unparsed {
		old = append(old, config.Document)
	}
	slices.SortStableFunc(old, func(a, b Document) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(old, func(a, b Document) bool { return a.Name == b.Name })
}

// wantedRendered returns the names of the rendered configs that are in use, were asked for, or are recent.
func (s *Set) wantedRendered() map[string]bool {
	wanted := map[string]bool{}
	for _, name := range s.KeepRendered {
		wanted[name] = true
	}
	all := s.OldRendered()
	for _, d := range s.Documents {
		switch {
		case d.isRendered():
			all = append(all, d)
		case d.Kind == names.KindPool:
			wanted[d.Root.Str("spec", "configuration", "name")] = true
			wanted[d.Root.Str("status", "configuration", "name")] = true
		case d.IsClusterNode():
			wanted[d.Root.Str("metadata", "annotations", names.CurrentConfigAnnotation)] = true
			wanted[d.Root.Str("metadata", "annotations", names.MachineGroup+"/desiredConfig")] = true
		}
	}
	created := func(d Document) string { return d.Root.Str("metadata", "creationTimestamp") }
	slices.SortStableFunc(all, func(a, b Document) int { return cmp.Compare(created(b), created(a)) })
	counts := map[string]int{}
	for _, d := range all {
		pool := names.PoolOf(d.Name)
		counts[pool]++
		wanted[d.Name] = wanted[d.Name] || counts[pool] <= recentRendered || len(all) <= fewRendered
	}
	return wanted
}

// parseRendered moves the wanted configs among the documents.
func (s *Set) parseRendered() {
	if len(s.unparsed) == 0 {
		return
	}
	wanted := s.wantedRendered()
	var due, left []*renderedConfig
	for _, config := range s.unparsed {
		if wanted[config.Name] {
			due = append(due, config)
		} else {
			left = append(left, config)
		}
	}
	s.unparsed = left
	for i, config := range due {
		if config.parsed == nil && config.piece.Text == nil {
			s.readAgain(config.entry.container, due[i:])
		}
		if config.parsed == nil {
			s.parseConfig(config, config.piece)
		}
		if config.parsed.Root != nil {
			s.Documents = append(s.Documents, *config.parsed)
		}
	}
}

var errChanged = errors.New("it changed while it was being read")

// parseConfig leaves config.parsed without a root, and reports why, if the piece is not that config.
func (s *Set) parseConfig(config *renderedConfig, piece doc.Piece) {
	res := &result{reading: &reading{Set: s}, Line: config.entry.Line}
	s.objects--
	res.addParsed(piece)
	config.parsed = &Document{}
	if len(res.rendered) == 1 && res.rendered[0].Name == config.Name {
		config.parsed = res.rendered[0].parsed
	} else if len(res.findings) == 0 {
		res.fail(unreadable(config.At(""), errChanged))
	}
	res.within()
	s.Findings = append(s.Findings, res.findings...)
}

// readAgain parses, in a second walk of a container, those of the configs that are from there and have no text.
func (s *Set) readAgain(c *container, configs []*renderedConfig) {
	missing := map[string]map[int]*renderedConfig{}
	for _, config := range configs {
		if config.entry.container == c && config.parsed == nil && config.piece.Text == nil {
			if missing[config.File] == nil {
				missing[config.File] = map[int]*renderedConfig{}
			}
			missing[config.File][config.number] = config
		}
	}
	var failure error
	visit := func(e entry) bool {
		if numbered := missing[e.File]; numbered != nil && e.err == nil {
			failure = cmp.Or(s.parseNumbered(e, numbered), failure)
			if len(numbered) == 0 {
				delete(missing, e.File)
			}
		}
		return len(missing) > 0
	}
	enters := func(here Source) bool { return !configs[0].entry.skipped[here.File] }
	err := c.walk(visitor{enters: enters, sees: func(string) {}, visit: visit})
	for _, config := range configs {
		if missing[config.File][config.number] == config {
			config.parsed = &Document{}
			lost := unreadable(config.At(""), cmp.Or(err, failure, errChanged))
			s.Findings = append(s.Findings, lost)
			config.entry.passOver(lost.Place, Reason{lost.Code, lost.Message, lost.Remedy})
		}
	}
}

// parseNumbered takes each config out of the map as it finds it.
func (s *Set) parseNumbered(e entry, numbered map[int]*renderedConfig) error {
	var content io.ReadCloser
	content, err := e.open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	stream, err := archive.Open(content)
	if err != nil {
		return err
	}
	number := 0
	return s.splitter.Split(stream, func(piece doc.Piece) bool {
		number++
		if config := numbered[number]; config != nil {
			s.parseConfig(config, piece)
			delete(numbered, number)
		}
		return len(numbered) > 0
	})
}
