package ignition

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/vincent-petithory/dataurl"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

// The ways in which content cannot be decoded.
var (
	ErrRemote  = errors.New("the source is not a data URL")
	ErrDataURL = errors.New("the data URL does not decode")
	ErrNotGzip = errors.New("the content is not valid gzip")
	ErrTooBig  = fmt.Errorf("the content expands past the limit of %d MiB", doc.MaxSize>>20)
)

const generatedHeader = "data:text/plain;charset=utf-8;base64"

// Inline returns a resource that holds the content, in the form in which upstream writes one.
func Inline(content []byte) types.Resource {
	return types.Resource{Source: optional.Of(generatedHeader + "," + base64.StdEncoding.EncodeToString(content))}
}

// Decode returns a resource's content. One with no source is empty.
func Decode(r types.Resource) ([]byte, error) {
	if r.Source == nil {
		return nil, nil
	}
	if !strings.HasPrefix(*r.Source, "data:") {
		return nil, ErrRemote
	}
	data, err := decodeURL(*r.Source)
	switch {
	case err != nil:
		return nil, ErrDataURL
	case optional.Value(r.Compression) == "":
		return data, nil
	}
	return gunzip(data)
}

func decodeURL(source string) ([]byte, error) {
	if data, isSound := decodeUsualURL(source); isSound {
		return data, nil
	}
	decoded, err := dataurl.DecodeString(source)
	return optional.Value(decoded).Data, err
}

// decodeUsualURL takes the two forms that upstream writes straight to the standard library. Package dataurl
// reads a rune at a time in a goroutine of its own; BenchmarkDecode shows what that costs.
func decodeUsualURL(source string) (data []byte, isSound bool) {
	header, payload, hasComma := strings.Cut(source, ",")
	isUnbroken := !strings.Contains(payload, "\n") && !strings.Contains(payload, "\r")
	switch {
	case hasComma && (header == "data:;base64" || header == generatedHeader) && isUnbroken:
		data, err := base64.StdEncoding.DecodeString(payload)
		return data, err == nil
	case hasComma && header == "data:" && isEscaped(payload):
		text, err := url.PathUnescape(payload)
		return []byte(text), err == nil
	}
	return nil, false
}

func isEscaped(payload string) bool {
	for _, c := range []byte(payload) {
		if c != '%' && !isUnreserved(c) {
			return false
		}
	}
	return true
}

// gzipReaders are reused, since making one costs more than reading a small file with it.
var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

func gunzip(data []byte) ([]byte, error) {
	reader := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(reader)
	err := reader.Reset(bytes.NewReader(data))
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
	for _, f := range optional.Value(config).Storage.Files {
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
		Node: types.Node{Path: path, Overwrite: optional.Of(true)},
		FileEmbedded1: types.FileEmbedded1{Mode: optional.Of(0o644), Contents: types.Resource{
			Source:      optional.Of(generatedHeader + "," + base64.StdEncoding.EncodeToString(text)),
			Compression: optional.Of(""),
		}},
	}
}

// InlineURL spells a template's inline content as dataurl.Escape does, which upstream uses.
// That one formats each escaped byte with fmt; BenchmarkInlineURL shows what it would add to a render.
func InlineURL(text string) string {
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	out.Grow(len("data:,") + len(text)*7/4)
	out.WriteString("data:,")
	var piece [3 * 256]byte
	for chunk := range slices.Chunk([]byte(text), len(piece)/3) {
		n := 0
		for _, c := range chunk {
			if isUnreserved(c) {
				piece[n] = c
				n++
			} else {
				piece[n], piece[n+1], piece[n+2] = '%', hex[c>>4], hex[c&0xf]
				n += 3
			}
		}
		out.Write(piece[:n])
	}
	return out.String()
}

// isUnreserved is as in RFC 2396.
func isUnreserved(c byte) bool { return unreserved[c] }

var unreserved = func() (set [256]bool) {
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!~*'()" {
		set[c] = true
	}
	return set
}()
