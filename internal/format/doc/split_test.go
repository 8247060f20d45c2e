package doc

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

// itemsOf returns the objects of some documents, with those of Lists in their place.
func itemsOf(docs []Document) []Node {
	var items []Node
	for _, d := range docs {
		switch list := d.Root.Get("items"); {
		case list != nil:
			items = append(items, list.Items...)
		case d.Root.Kind == List:
			items = append(items, d.Root.Items...)
		default:
			items = append(items, d.Root)
		}
	}
	return items
}

// splitItems returns a stream's objects, and the longest piece that they came in.
func splitItems(r io.Reader) (items []Node, longest int, err error) {
	var s Splitter
	splitErr := s.Split(r, func(p Piece) bool {
		longest = max(longest, len(p.Text))
		docs, syntax := p.Parse()
		if syntax != nil {
			err = syntax
		}
		if p.Role != ListEnd {
			items = append(items, itemsOf(docs)...)
		}
		return syntax == nil
	})
	return items, longest, errors.Join(err, splitErr)
}

// longForms returns the same objects in each form that a dump takes. Each is longer than one piece.
func longForms(t testing.TB) map[string]string {
	type object = map[string]any
	var objects []object
	for i := range 12 {
		objects = append(objects, object{
			"kind": "A", "metadata": object{"name": fmt.Sprint("a", i)},
			"spec": object{
				"source": "data:," + strings.Repeat("x", 100<<10),
				"text":   "- item\n---\n\"]}, \\\n\n# no comment\nitems:\n",
			},
		})
	}
	encode := func(data []byte, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	list := object{"apiVersion": "v1", "items": objects, "kind": "List"}
	asYAML, items := encode(yaml.Marshal(list)), encode(yaml.Marshal(objects))
	var documents, lines string
	for _, o := range objects {
		documents += "--- # next\n" + encode(yaml.Marshal(o))
		lines += encode(json.Marshal(o)) + "\n"
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	return map[string]string{
		"YAML":           asYAML,
		"indented items": "# dump\n---\nkind: List\nitems: # all\n\n  " + strings.ReplaceAll(items, "\n", "\n  "),
		"PowerShell":     encode(utf16.Bytes([]byte(strings.ReplaceAll(asYAML, "\n", "\r\n")))),
		"two Lists":      asYAML + "---\n" + asYAML,
		"bare list":      items,
		"documents":      "%YAML 1.1\n" + documents,
		"JSON":           encode(json.Marshal(list)),
		"indented JSON":  "\n" + encode(json.MarshalIndent(list, "", "    ")),
		"JSON array":     encode(json.Marshal(objects)),
		"JSON lines":     lines,
	}
}

func TestPiecesParseAsTheWholeDoes(t *testing.T) {
	for name, text := range longForms(t) {
		docs, syntax := Parse([]byte(text))
		got, longest, err := splitItems(iotest.HalfReader(strings.NewReader(text)))
		if syntax != nil || err != nil {
			t.Fatalf("%s: %v, %v", name, syntax, err)
		}
		if len(got) < 12 || !reflect.DeepEqual(got, itemsOf(docs)) || longest > 110<<10 {
			t.Errorf("%s: %d items in pieces of up to %d bytes differ from the whole's", name, len(got), longest)
		}
	}
}

func TestAnAliasReachesAnEarlierItem(t *testing.T) {
	padding := "- source: data:," + strings.Repeat("x", 1<<20) + "\n"
	text := "items:\n- a: &one [1]\n- b: &two {c: *one}\n" + padding + "- d: *two\n"
	items, _, err := splitItems(strings.NewReader(text))
	if err != nil || len(items) != 4 || string(items[3].JSON()) != `{"d":{"c":[1]}}` || items[3].Line != 5 {
		t.Errorf("got %d items, %v", len(items), err)
	}
}

func TestAFaultInALongStreamHasItsLine(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for text, want := range map[string]string{
		"items:\n- source: data:," + long + "\n- a: 1\n   b: 2\n": "line 4: not valid YAML",
		"{\"items\": [\n\"" + long + "\",\n{\"a\": 1},\n":         "line 4: not valid JSON: the list is cut short",
		"{\"items\": [\n\"" + long + "\"\n{}]}":                   "line 3: not valid JSON: a comma",
		"{\"items\": [\n\"" + long + "\"],\n\"kind\": \"Li":       "line 3: not valid JSON: a string is not closed",
	} {
		if _, _, err := splitItems(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// endless reads as one line that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat("x", len(p))), nil
}

func TestAPieceStopsAtItsLimit(t *testing.T) {
	var limit *Error
	if _, _, err := splitItems(endless{}); !errors.As(err, &limit) || !limit.Limit {
		t.Errorf("got %v", err)
	}
}

var skimSeeds = []string{
	"kind: A\nmetadata:\n  labels:\n    a: b\n  name: x\n  uid: 1\nspec:\n  kind: B\n  list:\n  - name: y\n",
	"# head\n---\nspec: |\n  kind: B\n\nkind: A # tail\nmetadata: {name: x, uid: 1}\n",
	"items:\n- kind: B\nkind: C\nmetadata:\n\n  # none\n", "kind: >-\n  A\n  B\r\nmetadata: &m\n  name: x\n",
	`{"spec": {"kind": "\"}\\"}, "kind": "A",` + "\n" + `"metadata": {"uid": 1,` + "\n" + `"name": "x"}}`,
}

func skimFields() Fields { return Fields{"kind": nil, "metadata": {"name": nil, "labels": nil}} }

func TestSkimGivesWhatParseDoes(t *testing.T) {
	for _, text := range skimSeeds {
		pieces := []Piece{{Text: []byte(text), linesBefore: 7}}
		if !strings.Contains(text, "---") && text[0] != '{' {
			item := "- " + strings.ReplaceAll(text, "\n", "\n  ")
			pieces = append(pieces, Piece{Text: []byte(item), dashed: true})
		}
		for _, piece := range pieces {
			docs, _ := piece.Parse()
			got, want := piece.Skim(skimFields()), docs[0].Root.Only(skimFields())
			if got == nil || !reflect.DeepEqual(got.Items, want.Items) {
				t.Errorf("%q:\ngot  %v\nwant %v", piece.Text, got, want)
			}
		}
	}
	for _, text := range []string{"kind: A\n---\nkind: B\n", "<<: {kind: A}\n", `{"kind": "A"} {}`, `{"kind": "A"`,
		"kind: A\nkind: B\n"} {
		if got := (Piece{Text: []byte(text)}).Skim(skimFields()); got != nil {
			t.Errorf("%q is skimmed as %v", text, got)
		}
	}
}

func TestAppendedOutputsAreCutApart(t *testing.T) {
	const (
		list   = "apiVersion: v1\nitems:\n- a: 1\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
		empty  = "apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
		object = "apiVersion: v1\nkind: A\nmetadata:\n  uid: b\n"
		asJSON = "{\n    \"items\": [\n        {\"a\": 1}\n    ],\n    \"kind\": \"List\"\n}\n"
	)
	for text, want := range map[string]int{
		list + list: 2, list + object + list: 3, object + object: 2, list + byteOrderMark + list: 2,
		empty + list + empty + list: 2, list + empty: 1,
		list + asJSON + list: 3, object + asJSON + object: 3, empty + asJSON: 1, list + byteOrderMark + asJSON: 2,
	} {
		if items, _, err := splitItems(strings.NewReader(text)); len(items) != want || err != nil {
			t.Errorf("%q: %d objects, %v", text, len(items), err)
		}
	}
}

var splitSeeds = []string{
	"x: &a {b: 1}\nitems:\n- <<: *a\n- &c {d: 2}\nmetadata: *c\n", "items:\n  - {\n  \"a\": 1\n}\n...\n---\n[1]\n",
	"# a\n---\n{\"items\": [{\"a\": 1}]} # b\n---\n{a: '}'}\n", "# a\ra: 1\r---\rb: 2\r", "--- {a: 1}\n--- [2]\n",
	"kind: A\nitems:\n- a\n", "- a\r- b\n", "\n\n- a\n- b: \"c\n  d\"\n",
}

func TestOddFormsParseAsTheWholeDoes(t *testing.T) {
	for _, text := range splitSeeds {
		docs, syntax := Parse([]byte(text))
		got, _, err := splitItems(iotest.OneByteReader(strings.NewReader(text)))
		if syntax != nil || err != nil || !reflect.DeepEqual(got, itemsOf(docs)) {
			t.Errorf("%q: got %v, %v; want %v, %v", text, got, err, itemsOf(docs), syntax)
		}
	}
}

// FuzzSplit holds that cutting always advances, and does not depend on how the text arrives.
func FuzzSplit(f *testing.F) {
	for _, seed := range append(splitSeeds, skimSeeds...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cut := func(r io.Reader) (pieces []string) {
			var s Splitter
			_ = s.Split(r, func(p Piece) bool {
				p.Skim(skimFields())
				pieces = append(pieces, string(p.Text))
				return len(pieces) <= 3*len(text)
			})
			return pieces
		}
		atOnce, slowly := cut(strings.NewReader(text)), cut(iotest.OneByteReader(strings.NewReader(text)))
		if len(atOnce) > 3*len(text) || !reflect.DeepEqual(atOnce, slowly) {
			t.Errorf("%q is cut into %q, or %q", text, atOnce, slowly)
		}
	})
}
