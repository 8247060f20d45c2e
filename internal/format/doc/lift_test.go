package doc

import (
	"reflect"
	"strings"
	"testing"
)

func FuzzLift(f *testing.F) {
	for _, seed := range [][2]string{
		{"a:\n  source: data:,", "\n  b: 1\n"}, {"- source: 'data:,", "''x'\n"}, {`source: "data:,\x`, `\n"`},
		{"a: |\n  source: data:,", " # text\n"}, {"source: data:,x # ", "\nb: 2"}, {"source: data:,", ": x\n"},
		{"a: &x\n  source: data:,", "\nb: *x\n"}, {"source: data:,", "\n  folded\nb: \"\\uE0000\\uE000\""},
		{"a: {\nsource: data:,", "}"}, {"source: data:,", "\nb: \uE0007\uE000"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		text := []byte(before + strings.Repeat("41%2Fz", 60) + after)
		want, wantErr := parseLifted(text, nil)
		got, err := parseYAML(text)
		if (err == nil) != (wantErr == nil) || (err == nil && !reflect.DeepEqual(got, want)) {
			t.Errorf("got %v, %v\nwant %v, %v", got, err, want, wantErr)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	file := "- path: /etc/a\n  contents:\n    source: data:," + strings.Repeat("set%20-e%0A", 300) + "\n"
	text := []byte(strings.Repeat(file, 80))
	for name, parse := range map[string]func() ([]Document, *Error){
		"lifted":  func() ([]Document, *Error) { return parseYAML(text) },
		"library": func() ([]Document, *Error) { return parseLifted(text, nil) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := parse(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
