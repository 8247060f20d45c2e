package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/transform"
)

// wholeSize is the size up to which a stream, or a document in a longer one, stays in one piece.
const wholeSize = 1 << 20

// A Splitter cuts streams of YAML or JSON into pieces that parse on their own, so that
// a List of any length takes the memory of its longest item. The zero value is ready.
type Splitter struct {
	// buffer is kept from one stream to the next.
	buffer []byte
}

// Split calls visit with each piece, until it returns false. The error is r's, or an *Error.
func (s *Splitter) Split(r io.Reader, visit func(Piece) bool) error {
	c := cutter{source: transform.NewReader(r, toUTF8()), buffer: s.buffer[:0], visit: visit}
	c.fill(wholeSize)
	if c.ended && c.err == nil {
		visit(Piece{Text: c.buffer, Role: WholeStream})
	} else {
		c.documents()
	}
	if cap(c.buffer) <= 4*wholeSize {
		s.buffer = c.buffer
	}
	if errors.Is(c.err, errStopped) {
		return nil
	}
	return c.err
}

var errStopped = errors.New("the visitor has stopped")

// cutter is a window on a stream.
type cutter struct {
	source io.Reader
	visit  func(Piece) bool
	buffer []byte
	// start is where the text that is not cut off yet begins in the buffer.
	start int
	// lines and streamed measure the text that is cut off.
	lines    int
	streamed int64
	ended    bool
	err      error
}

func (c *cutter) rest() []byte { return c.buffer[c.start:] }

// fill reads until the window holds size bytes, or the stream ends.
func (c *cutter) fill(size int) {
	if len(c.rest()) >= size || c.ended {
		return
	}
	c.buffer = c.buffer[:copy(c.buffer, c.rest())]
	c.start = 0
	for len(c.buffer) < size && !c.ended {
		if len(c.buffer) == cap(c.buffer) {
			c.grow(size)
		}
		n, err := c.source.Read(c.buffer[len(c.buffer):cap(c.buffer)])
		c.buffer = c.buffer[:len(c.buffer)+n]
		c.ended = err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			c.fail(err)
		}
	}
}

// grow makes room in steps up to wholeSize, since most streams are far shorter.
func (c *cutter) grow(size int) {
	const least = 16 << 10
	if size <= wholeSize {
		size = min(max(4*len(c.buffer), least), size)
	}
	c.buffer = append(make([]byte, 0, size), c.buffer...)
}

func (c *cutter) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// notFound is what a search for the end of something returns if the text stops before it.
const notFound = -1

// find widens the window until end finds its place there. At the stream's end, that is the place.
func (c *cutter) find(end func(text []byte) int) int {
	for c.err == nil {
		if at := end(c.rest()); at != notFound {
			return at
		}
		switch size := len(c.rest()); {
		case c.ended:
			return size
		case size > MaxSize:
			c.fail(limitError(c.lines+1, "a document or an item is past the limit of %d MiB", MaxSize>>20))
		case 4*size >= MaxSize:
			c.fill(MaxSize + 1)
		default:
			c.fill(max(4*size, wholeSize))
		}
	}
	return 0
}

// skip cuts off size bytes.
func (c *cutter) skip(size int) {
	c.lines += bytes.Count(c.rest()[:size], []byte("\n"))
	c.start += size
	c.streamed += int64(size)
	if c.streamed > MaxStreamed {
		message := fmt.Sprintf("the stream is past the limit of %d GiB", MaxStreamed>>30)
		c.fail(&Error{Line: c.lines, Limit: true, Message: message, Remedy: "dump fewer kinds of object"})
	}
}

// emit cuts off size bytes as the end of a piece's text.
func (c *cutter) emit(piece Piece, size int) {
	if c.err != nil {
		return
	}
	if piece.Text == nil {
		piece.Text = c.rest()[:size]
	} else {
		piece.Text = append(piece.Text, c.rest()[:size]...)
	}
	piece.linesBefore = c.lines
	if !c.visit(piece) {
		c.fail(errStopped)
	}
	c.skip(size)
}

func (c *cutter) documents() {
	for c.err == nil {
		first := c.find(firstNonSpace)
		switch {
		case c.err != nil, first == len(c.rest()):
			return
		case isJSONOpener(c.rest()[first]):
			c.skip(first)
			c.jsonDocument()
		default:
			c.yamlDocument()
		}
	}
}

// fitsWhole reports whether a document ends soon enough to stay in one piece.
func (c *cutter) fitsWhole(end func(text []byte) int) bool {
	if end(c.rest()) != notFound {
		return true
	}
	c.fill(wholeSize)
	return c.ended || end(c.rest()) != notFound
}

func firstNonSpace(text []byte) int {
	for i, c := range text {
		if !isSpace(c) {
			return i
		}
	}
	return notFound
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isJSONOpener(c byte) bool { return c == '{' || c == '[' }

// listHead parses the fields before a List's items. A fault in them ends the stream.
func (c *cutter) listHead(text []byte) *Node {
	docs, err := Piece{Text: text, linesBefore: c.lines}.Parse()
	if err != nil {
		c.fail(err)
	}
	if len(docs) == 0 {
		return &Node{Kind: List}
	}
	return &docs[0].Root
}
