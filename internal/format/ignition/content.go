package ignition

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// The ways in which content cannot be decoded.
var (
	ErrRemote  = errors.New("the source is not a data URL")
	ErrDataURL = errors.New("the data URL does not decode")
	ErrNotGzip = errors.New("the content is not valid gzip")
	ErrTooBig  = fmt.Errorf("the content expands past the limit of %d MiB", doc.MaxSize>>20)
)

// Value returns what p points to, or the zero value.
func Value[T any](p *T) T {
	if p == nil {
		return *new(T)
	}
	return *p
}

// Ptr returns a pointer to a copy of value.
func Ptr[T any](value T) *T { return &value }

// Decode returns a resource's content. One with no source is empty.
func Decode(r types.Resource) ([]byte, error) {
	if r.Source == nil {
		return nil, nil
	}
	rest, isData := strings.CutPrefix(*r.Source, "data:")
	if !isData {
		return nil, ErrRemote
	}
	header, payload, found := strings.Cut(rest, ",")
	text, err := url.PathUnescape(payload)
	data := []byte(text)
	if err == nil && strings.HasSuffix(header, ";base64") {
		data, err = base64.StdEncoding.DecodeString(payload)
	}
	switch {
	case err != nil || !found:
		return nil, ErrDataURL
	case Value(r.Compression) == "":
		return data, nil
	}
	return gunzip(data)
}

func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, doc.MaxSize+1))
	}
	switch {
	case err != nil:
		return nil, ErrNotGzip
	case len(data) > doc.MaxSize:
		return nil, ErrTooBig
	}
	return data, nil
}

// FileData returns the content of the file at path, if the config has it and it decodes.
func FileData(config *Config, path string) ([]byte, bool) {
	for _, f := range Value(config).Storage.Files {
		if f.Path == path {
			data, err := Decode(f.Contents)
			return data, err == nil && f.Contents.Source != nil
		}
	}
	return nil, false
}

// TextFile spells a file as upstream's controllers spell the ones they generate.
func TextFile(path string, text []byte) types.File {
	return types.File{
		Node: types.Node{Path: path, Overwrite: Ptr(true)},
		FileEmbedded1: types.FileEmbedded1{Mode: Ptr(0o644), Contents: types.Resource{
			Source:      Ptr("data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(text)),
			Compression: Ptr(""),
		}},
	}
}

// InlineURL spells a template's inline content: all but RFC 2396's unreserved characters are escaped.
func InlineURL(text string) string {
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	b.Grow(len("data:,") + len(text)*7/4)
	b.WriteString("data:,")
	for i := range len(text) {
		switch c := text[i]; {
		case (c|0x20)-'a' < 26, c-'0' < 10, c-'\'' < 4, c == '-', c == '.', c == '_', c == '!', c == '~':
			b.WriteByte(c)
		default:
			b.WriteByte('%')
			b.WriteByte(hex[c>>4])
			b.WriteByte(hex[c&0xf])
		}
	}
	return b.String()
}
