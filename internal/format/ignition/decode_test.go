package ignition

import (
	"bytes"
	"strings"
	"testing"

	"github.com/vincent-petithory/dataurl"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

func FuzzDecodeURLIsAsDataurlDecodes(f *testing.F) {
	for _, rest := range []string{
		"", ",", ",a%20b%0a", ",a b", ",%", ",%zz", ",%ff", ",a+b", ";base64,", ";base64,YQ==", ";base64,YQ",
		";base64,Y\nQ==",
		"text/plain;charset=utf-8;base64,YWI=", ";base64,YQ%3D%3D",
	} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		got, err := decodeURL("data:" + rest)
		want, wantErr := dataurl.DecodeString("data:" + rest)
		if (err == nil) != (wantErr == nil) || (err == nil && !bytes.Equal(got, want.Data)) {
			t.Errorf("%q: got %q, %v; want %q, %v", rest, got, err, optional.Value(want).Data, wantErr)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	source := InlineURL(strings.Repeat("a line of a config file\n", 200))
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			_, _ = decodeURL(source)
		}
	})
	b.Run("dataurl", func(b *testing.B) {
		for b.Loop() {
			_, _ = dataurl.DecodeString(source)
		}
	})
}
