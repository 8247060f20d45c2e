package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/transform"
)

// keptBuffer is the largest buffer that is kept for the next stream.
const keptBuffer = 4 << 20

// A Splitter cuts streams of YAML or JSON into pieces that parse on their own, so that a List of any length takes
// the memory of its longest item. Where it cuts depends on the text and never on its size. The zero value is ready.
type Splitter struct {
	// buffer is kept from one stream to the next.
	buffer []byte
}

// Split calls visit with each piece, until it returns false. The error is r's, or an *Error.
func (s *Splitter) Split(r io.Reader, visit func(Piece) bool) error {
	c := cutter{source: transform.NewReader(r, toUTF8()), buffer: s.buffer[:0], visit: visit}
	c.documents()
	if cap(c.buffer) <= keptBuffer {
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
	// unseparated is set if the next piece starts a document that has no "---" before it.
	unseparated bool
	err         error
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
			c.buffer = append(make([]byte, 0, size), c.buffer...)
		}
		n, err := c.source.Read(c.buffer[len(c.buffer):cap(c.buffer)])
		c.buffer = c.buffer[:len(c.buffer)+n]
		c.ended = err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			c.fail(err)
		}
	}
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
	const smallestWindow = 16 << 10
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
			c.fill(max(4*size, smallestWindow))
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
	piece.Unseparated, c.unseparated = c.unseparated, false
	if !c.visit(piece) {
		c.fail(errStopped)
	}
	c.skip(size)
}

func (c *cutter) documents() {
	for c.err == nil {
		c.separators()
		first := c.find(firstNonSpace)
		switch {
		case c.err != nil, first == len(c.rest()):
			return
		case c.startsAsJSON(first):
			c.skip(first)
			c.jsonDocument()
		default:
			c.yamlDocument()
		}
	}
}

// line returns the line that starts at a place in the window, and nothing at the stream's end.
func (c *cutter) line(at int) []byte {
	size := c.find(func(text []byte) int {
		if end := lineEnd(text[at:]); end != notFound {
			return at + end
		}
		return notFound
	})
	return c.rest()[min(at, size):size]
}

// nonSpace returns the first byte from a place in the window that is no white space, and its place. It is 0 at the end.
func (c *cutter) nonSpace(at int) (byte, int) {
	at = c.find(func(text []byte) int {
		if first := firstNonSpace(text[at:]); first != notFound {
			return at + first
		}
		return notFound
	})
	if c.err != nil || at == len(c.rest()) {
		return 0, at
	}
	return c.rest()[at], at
}

// separators cuts off the comments and "---" lines before a document. They are a piece too, since they can be faulty.
func (c *cutter) separators() {
	for c.err == nil {
		c.fill(len(byteOrderMark))
		if bytes.HasPrefix(c.rest(), []byte(byteOrderMark)) { // files joined with cat keep their marks
			c.skip(len(byteOrderMark))
		}
		size := 0
		for first, _ := c.nonSpace(0); first == '#' || first == '-' || first == '.'; first, _ = c.nonSpace(size) {
			line := c.line(size)
			if !isBlank(line) && !isBareMarker(line) {
				break
			}
			size += len(line)
		}
		if size == 0 {
			return
		}
		c.emit(Piece{Role: Separator}, size)
	}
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

// listHead parses the fields before a document's items. It returns nil unless they can be those of a List.
func (c *cutter) listHead(text []byte) *Node {
	docs, err := Piece{Text: text, linesBefore: c.lines}.Parse()
	if err != nil || len(docs) != 1 || len(docs[0].Duplicates) > 0 {
		return nil
	}
	head := &docs[0].Root
	if kind := head.Str("kind"); kind != "" && !strings.HasSuffix(kind, "List") {
		return nil
	}
	return head
}
