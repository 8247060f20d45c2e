package doc

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// Text returns a file as UTF-8 with no byte-order mark. It accepts UTF-16,
// which is what PowerShell's ">" writes.
func Text(data []byte) ([]byte, *Error) {
	if order := utf16Order(data); order != nil {
		if len(data)%2 != 0 {
			return nil, &Error{Line: 1, Message: "the file is UTF-16 but ends in half a character", Remedy: "save it again as UTF-8"}
		}
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	// Files joined with cat keep their marks.
	if bytes.Contains(data, []byte(byteOrderMark)) {
		data = bytes.ReplaceAll(data, []byte("\n"+byteOrderMark), []byte("\n"))
	}
	if !utf8.Valid(data) {
		line := 1
		for text := range bytes.Lines(data) {
			if !utf8.Valid(text) {
				break
			}
			line++
		}
		return nil, &Error{Line: line, Message: "the text is not UTF-8; its encoding may be Latin-1 or Windows-1252", Remedy: "save it as UTF-8"}
	}
	return data, nil
}

// IsUTF16 reports whether Text would have to decode data.
func IsUTF16(data []byte) bool { return utf16Order(data) != nil }

func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}
