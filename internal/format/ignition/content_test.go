package ignition

import (
	"strings"
	"testing"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/vincent-petithory/dataurl"
)

func FuzzInlineURLIsAsDataurlEscapes(f *testing.F) {
	var everyByte []byte
	for c := range 256 {
		everyByte = append(everyByte, byte(c))
	}
	f.Add(string(everyByte))
	f.Fuzz(func(t *testing.T, text string) {
		url := InlineURL(text)
		if want := "data:," + dataurl.EscapeString(text); url != want {
			t.Fatalf("got %q, want %q", url, want)
		}
		if data, err := Decode(types.Resource{Source: &url}); string(data) != text || err != nil {
			t.Errorf("%q decodes to %q, %v", url, data, err)
		}
	})
}

// The text is about as long as a release's templates for one platform.
func BenchmarkInlineURL(b *testing.B) {
	text := strings.Repeat("    if [ -e \"/etc/kubernetes/${name}.conf\" ]; then\n", 3000)
	for name, escape := range map[string]func(string) string{"ours": InlineURL, "dataurl": dataurl.EscapeString} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				escape(text)
			}
		})
	}
}
