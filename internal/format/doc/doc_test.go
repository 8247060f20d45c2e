package doc_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// FuzzYAML holds the writer to the library's bytes, for a text at every place in a tree.
func FuzzYAML(f *testing.F) {
	for _, seed := range []string{
		"", " ", "plain", "yes", "No", "~", "null", "0644", "0x1F", "1e3", "1_000", ".inf", "12:30:45", "2001-01-01",
		"-", "- a", "a: b", "a #b", "<<", "=", "data:,a%20b", "two\nlines", "ends\n", "ends\n\n", "\nstarts",
		" indented\nblock\n", "space \nbreak", "tab\there", "cr\r\n", "é", "\u0085", "\u2028", "\ufeff", "😀",
		strings.Repeat("word ", 40) + "end", strings.Repeat("x", 200), strings.Repeat("a  b ", 30),
		"'quoted'", `"quoted"`, "a10", "0", "089", "---", "...",
	} {
		f.Add("key", seed)
		f.Add(seed, "value")
	}
	f.Fuzz(func(t *testing.T, key, text string) {
		if !utf8.ValidString(key) || !utf8.ValidString(text) {
			t.Skip()
		}
		type object = map[string]any
		leaf := object{key: text, "a2": []any{text, 420, true, nil, []any{text}}, "A": object{}, "z": []any{}}
		value := object{"top": text, "spec": object{"files": []any{leaf, object{"only": text}}, "nested": leaf}}
		data, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		node, parseErr := doc.ParseJSON(data)
		if parseErr != nil {
			t.Fatal(parseErr)
		}
		want, wantErr := yaml.JSONToYAML(data)
		if again, _ := yaml.JSONToYAML(data); !bytes.Equal(again, want) {
			t.Skip("the library has no one order for these keys")
		}
		if got, err := node.YAML(); (err == nil) != (wantErr == nil) || (err == nil && !bytes.Equal(got, want)) {
			t.Errorf("got %v\n%s\nwant %v\n%s", err, got, wantErr, want)
		}
	})
}

func TestParseReadsValuesAsKubernetesDoes(t *testing.T) {
	for _, text := range []string{
		"mode: 0644", "mode: 0o644", "mode: 0x1A4", "mode: 420", "mode: '0644'", "n: 1_000",
		"a: 1.0", "a: 1e3", "a: 0.5", "a: 089", "a: yes", "a: Off", "a: 'no'", "a: ~", "a:", "a: 2001-01-01",
		"a: !!str 1", "a: !!binary aGk=", "1: a", "true: a", "a: |\n  x\n  y\n", "a: >-\n  x\n  y\n",
		"a: &x {b: 1}\nc: *x", "a: &x {b: 1, d: 2}\nc: {<<: *x, b: 3}", "a: 1\na: 2",
		`{"a": "\u00e9"}`, "{a: [b, {c: d}]}", "\ufeffa: b", "a: |\r\n  x\r\n  y\r\n",
	} {
		node, err := doc.ParseOne([]byte(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		var got, want any
		if err := yaml.Unmarshal([]byte(text), &want); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if err := json.Unmarshal(node.JSON(), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %s, want %v", text, node.JSON(), want)
		}
	}
}

func TestParseKnowsLinesAndDuplicates(t *testing.T) {
	for _, text := range []string{"---\n---\na:\n- x.y: 1\n  x.y: 2\n", "\n{\n\"a\": [{\n\"x.y\": 1,\n\"x.y\": 2}]}"} {
		docs, err := doc.Parse([]byte(text))
		if err != nil || len(docs) != 1 {
			t.Fatalf("%q: %d documents, %v", text, len(docs), err)
		}
		line := docs[0].Root.LineOf("a[0].x.y")
		want := []doc.Duplicate{{Key: "x.y", FirstLine: 4, Line: 5}}
		if line != 5 || !reflect.DeepEqual(docs[0].Duplicates, want) {
			t.Errorf("%q: line %d, duplicates %v", text, line, docs[0].Duplicates)
		}
	}
}

func TestParseStopsAtItsLimits(t *testing.T) {
	aliases := "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'n'; c++ {
		aliases += string(c) + "k: &" + string(c) + " [" + strings.Repeat("*"+string(c-1)+", ", 10) + "]\n"
	}
	for name, text := range map[string]string{
		"aliases":      aliases,
		"JSON nesting": strings.Repeat("[", 101) + strings.Repeat("]", 101),
		"YAML nesting": "a: " + strings.Repeat("[", 101) + strings.Repeat("]", 101),
		"endless":      "a: " + strings.Repeat("[", 100_000),
		"values":       "a: [" + strings.Repeat("1,", 1_000_001) + "]",
	} {
		if _, err := doc.Parse([]byte(text)); err == nil || !err.Limit {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := doc.Parse([]byte("a: &a [*a]")); err == nil {
		t.Error("an alias of itself was read")
	}
	if _, err := doc.Parse([]byte(strings.Repeat("[", 100) + strings.Repeat("]", 100))); err != nil {
		t.Errorf("100 levels are within the limit: %v", err)
	}
}

func TestSyntaxErrorsNameTheUsualCauses(t *testing.T) {
	for text, want := range map[string]string{
		"a:\n\tb: 1\n":                   "line 2: not valid YAML: the line is indented with a tab",
		"```yaml\na: 1\n```\n":           "line 1: not valid YAML: it holds a Markdown fence",
		"a:\u00a0b\nc: d\n":              "line 1: not valid YAML: a no-break space follows the key",
		"a: 1\n<<<<<<< HEAD\nb: 2\nc: 3": "line 2: not valid YAML: it holds a merge conflict",
	} {
		if _, err := doc.Parse([]byte(text)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSyntaxErrorsBlameTheFaultyLine(t *testing.T) {
	const start = "kind: A\nspec:\n  a: 1\n  b:\n  - c: 1\n    d: 2\n"
	for fault, want := range map[string]int{
		"   e: 3\n": 7, "    e 3\n": 7, "    e: 'open\n": 7, "    e: a: b\n": 7, "    e: *none\n": 7, " e: 3\n": 7,
		"    e: 1\n  - f: [1, 2]]\n": 8,
	} {
		if _, err := doc.Parse([]byte(start + fault + "    z: 1\nstatus: {}\n")); err == nil || err.Line != want {
			t.Errorf("%q: got %v, want line %d", fault, err, want)
		}
	}
}

// BenchmarkYAML shows what the writer earns over the library alone, on a config of a rendered one's size and shape.
func BenchmarkYAML(b *testing.B) {
	script := strings.Repeat("set%20-e%0A", 300)
	file := `{"path": "/etc/a", "mode": 420, "contents": {"source": "data:,` + script + `"}}`
	unit := `{"name": "a.service", "contents": "` + strings.Repeat(`ExecStart=/bin/true --flag\n`, 30) + `"}`
	data := []byte(`{"files": [` + strings.Repeat(file+",", 59) + file + `], "units": [` +
		strings.Repeat(unit+",", 29) + unit + `]}`)
	node, _ := doc.ParseJSON(data)
	for name, write := range map[string]func() ([]byte, error){
		"writer":  node.YAML,
		"library": func() ([]byte, error) { return yaml.JSONToYAML(data) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := write(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
