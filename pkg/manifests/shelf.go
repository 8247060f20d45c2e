package manifests

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// shelfRoom bounds the memory of a shelf's texts.
const shelfRoom = 24 << 20

// shelf holds the texts of rendered configs in little memory. One differs from the
// next in a few files, so texts are cut between files, and each chunk is held once.
// If that is not enough, the oldest configs lose their text and keep their name.
type shelf struct {
	configs []*shelved
	chunks  map[string]*chunk
	bytes   int
}

type shelved struct {
	Object
	// origin is the file or archive that it is from, or none for a pipe.
	origin Location
	// piece has its text in chunks, until that is dropped.
	piece  doc.Piece
	chunks []*chunk
	// added is the bytes that no earlier config had.
	added      int
	isReported bool
}

type chunk struct {
	text  string
	users int
}

// What a chunk and a reference to one take beside the text.
const (
	chunkOverhead     = 64
	referenceOverhead = 8
)

func (s *shelf) put(config *shelved, piece doc.Piece) {
	if s.chunks == nil {
		s.chunks = map[string]*chunk{}
	}
	before := s.bytes
	// Each file and each unit has this key once, in YAML and in JSON.
	for text := range bytes.SplitAfterSeq(piece.Text, []byte("contents")) {
		config.chunks = append(config.chunks, s.share(text))
	}
	config.added = s.bytes - before
	config.piece = piece
	config.piece.Text = nil
	s.configs = append(s.configs, config)
	if s.bytes > shelfRoom {
		s.makeRoom()
	}
}

func (s *shelf) share(text []byte) *chunk {
	c := s.chunks[string(text)]
	if c == nil {
		c = &chunk{text: string(text)}
		s.chunks[c.text] = c
		s.bytes += len(text) + chunkOverhead
	}
	c.users++
	s.bytes += referenceOverhead
	return c
}

// makeRoom frees a quarter of the shelf. Each pool's newest go last, and of two of one age the larger goes first.
func (s *shelf) makeRoom() {
	recent := s.recent(nil)
	rank := func(config *shelved) int {
		if recent[config.Name] {
			return 1
		}
		return 0
	}
	held := slices.DeleteFunc(slices.Clone(s.configs), func(config *shelved) bool { return config.chunks == nil })
	slices.SortStableFunc(held, func(a, b *shelved) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.CreationTimestamp, b.CreationTimestamp), b.added-a.added)
	})
	for _, config := range held {
		if s.bytes <= shelfRoom/4*3 {
			return
		}
		s.dropText(config)
	}
}

func (s *shelf) dropText(config *shelved) {
	for _, c := range config.chunks {
		c.users--
		s.bytes -= referenceOverhead
		if c.users == 0 {
			delete(s.chunks, c.text)
			s.bytes -= len(c.text) + chunkOverhead
		}
	}
	config.chunks = nil
}

// takeText returns a config's piece, if the shelf still has its text, and frees that.
func (s *shelf) takeText(config *shelved) (doc.Piece, bool) {
	piece := config.piece
	for _, c := range config.chunks {
		piece.Text = append(piece.Text, c.text...)
	}
	s.dropText(config)
	return piece, piece.Text != nil
}

// remove returns the configs that it takes off the list. Their texts are still held.
func (s *shelf) remove(matches func(*shelved) bool) []*shelved {
	var removed, left []*shelved
	for _, config := range s.configs {
		if matches(config) {
			removed = append(removed, config)
		} else {
			left = append(left, config)
		}
	}
	s.configs = left
	return removed
}
