package doc

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\uFEFF"

// toUTF8 decodes what a byte-order mark announces, such as the UTF-16 of PowerShell's ">".
func toUTF8() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// decoded copies only a text that is not UTF-8 already.
func decoded(data []byte) []byte {
	if !IsUTF16(data) {
		return data
	}
	text, _, _ := transform.Bytes(toUTF8(), data) // what it cannot decode becomes U+FFFD
	return text
}

// Text returns a file as UTF-8 with no byte-order mark.
func Text(data []byte) ([]byte, *Error) { return checkText(decoded(data)) }

func checkText(text []byte) ([]byte, *Error) {
	// Files joined with cat keep their marks.
	if bytes.Contains(text, []byte(byteOrderMark)) {
		text = bytes.TrimPrefix(text, []byte(byteOrderMark))
		text = bytes.ReplaceAll(text, []byte("\n"+byteOrderMark), []byte("\n"))
	}
	if utf8.Valid(text) {
		return text, nil
	}
	number := 1
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	const message = "the text is not UTF-8; its encoding may be Latin-1 or Windows-1252"
	return nil, &Error{Line: number, Message: message, Remedy: "save it as UTF-8"}
}

// IsUTF16 reports whether data starts with a byte-order mark of UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}
