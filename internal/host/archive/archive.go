// Package archive reads tar and zip archives as streams, and never unpacks them to disk.
//
// A format is told by its first bytes, since a pipe has no name. A tar archive, or
// any other content, may be compressed with gzip, xz, zstd or bzip2.
package archive

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// Limits on an archive. docs/input.md states them.
const (
	// MaxStreamed bounds the unpacked bytes that stream past.
	MaxStreamed int64 = 64 << 30
	maxEntries        = 2_000_000
	// maxHeld bounds a zip archive that is compressed once more, or comes from a pipe.
	maxHeld = 512 << 20
)

var (
	// ErrLimit is wrapped by the error for an archive that is past a limit.
	ErrLimit = errors.New("past the limit")
	// ErrDamaged is wrapped by the error for an archive that cannot be read to its end.
	ErrDamaged = errors.New("the archive is damaged or cut short")
	// ErrNotArchive is the error of Walk for any other content.
	ErrNotArchive = errors.New("it is neither a folder nor a tar or zip archive")
	// ErrUnsupported is wrapped by the error for an archive that another program has to unpack.
	ErrUnsupported = errors.New("which cannot be read here")
)

const (
	gzipMagic     = "\x1f\x8b"
	xzMagic       = "\xfd7zXZ\x00"
	zstdMagic     = "\x28\xb5\x2f\xfd"
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"
	tarMagic      = "ustar"
	tarMagicAt    = 257
	// headSize is how many of a file's first bytes tell whether it is an archive.
	headSize = tarMagicAt + len(tarMagic) + 1
)

// Stream is the content of a file or a pipe, with any compression undone. It can be read once.
type Stream struct {
	content *bufio.Reader
	// file is the source, unless that is compressed. A zip archive is read from its end.
	file io.Reader
}

// Open looks at the first bytes of r. The caller closes r.
func Open(r io.Reader) (*Stream, error) {
	raw := bufio.NewReader(r)
	head, err := raw.Peek(len("BZh91AY&SY"))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	const readSize = 128 << 10
	var content io.Reader
	switch {
	case startsWith(head, gzipMagic):
		content, err = gzip.NewReader(bufio.NewReaderSize(raw, readSize))
	case startsWith(head, xzMagic):
		content, err = xz.NewReader(bufio.NewReaderSize(raw, readSize))
	case startsWith(head, zstdMagic):
		content, err = zstd.NewReader(raw, zstd.WithDecoderConcurrency(1))
	case startsWith(head, "BZh") && bytes.HasSuffix(head, []byte("1AY&SY")):
		content = bzip2.NewReader(bufio.NewReaderSize(raw, readSize))
	default:
		return &Stream{content: raw, file: r}, nil
	}
	if err != nil {
		return nil, damaged(err)
	}
	stream := &Stream{content: bufio.NewReader(unpacked{content})}
	if _, err := stream.content.Peek(headSize); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return stream, nil
}

// IsArchive reports whether the stream has entries. If not, Read gives its content.
func (s *Stream) IsArchive() bool { return isTar(s.head()) || isZip(s.head()) }

// Unsupported returns an error that names the format, if the stream is an archive of a kind that Walk cannot read.
func (s *Stream) Unsupported() error {
	const isoMagicAt, isoMagic = 0x8001, "CD001"
	head, format := s.head(), ""
	switch {
	case startsWith(head, "7z\xbc\xaf\x27\x1c"):
		format = "a 7-Zip archive"
	case startsWith(head, "Rar!\x1a\x07"):
		format = "a RAR archive"
	case startsWith(head, "\x04\x22\x4d\x18"):
		format = "compressed with LZ4"
	case bytes.Contains(head, []byte{0, 0, 0, 0}):
		s.content = bufio.NewReaderSize(s.content, isoMagicAt+len(isoMagic))
		if head, _ = s.content.Peek(isoMagicAt + len(isoMagic)); bytes.HasSuffix(head, []byte(isoMagic)) {
			format = "an ISO image"
		}
	}
	if format == "" {
		return nil
	}
	return fmt.Errorf("this is %s, %w", format, ErrUnsupported)
}

// Head returns the first few thousand bytes that Read will give.
func (s *Stream) Head() []byte {
	head, _ := s.content.Peek(s.content.Size()) // the next read meets the error again
	return head
}

// Read reads content that is no archive.
func (s *Stream) Read(p []byte) (int, error) { return s.content.Read(p) }

func (s *Stream) head() []byte {
	head, _ := s.content.Peek(headSize) // the next read meets the error again
	return head
}

func startsWith(head []byte, magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }

func isZip(head []byte) bool { return startsWith(head, zipMagic) || startsWith(head, emptyZipMagic) }

// isTar also asks for the NUL that ends the first entry's name: a text may say "mustard" anywhere.
func isTar(head []byte) bool {
	return len(head) >= headSize && startsWith(head[tarMagicAt:], tarMagic) && bytes.IndexByte(head, 0) >= 0
}

// unpacked words the errors of a decompressor or an entry as those of the archive.
type unpacked struct{ io.Reader }

func (u unpacked) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	if errors.Is(err, ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w (%s)", ErrDamaged, err.Error())
}
