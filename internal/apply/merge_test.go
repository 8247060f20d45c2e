package apply

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

func TestTheThreeWayMergeOfApply(t *testing.T) {
	parse := func(text string) *doc.Node {
		root, err := doc.ParseOne([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return root
	}
	for _, c := range []struct{ rule, last, stored, applied, want string }{
		{"what another writer set stays", `{a: 1}`, `{a: 1, b: 2}`, `{a: 3}`, `{"a":3,"b":2}`},
		{"what was applied before, and is not now, goes", `{a: 1, b: 2}`, `{a: 1, b: 2}`, `{a: 1}`, `{"a":1}`},
		{"null removes a field", `{}`, `{a: 1, b: 2}`, `{b: null}`, `{"a":1}`},
		{"maps merge", `{}`, `{m: {a: 1}}`, `{m: {b: 2}}`, `{"m":{"a":1,"b":2}}`},
		{"lists do not", `{}`, `{l: [1, 2]}`, `{l: [3]}`, `{"l":[3]}`},
	} {
		if got := mergeThreeWays(parse(c.last), parse(c.stored), parse(c.applied)).JSON(); string(got) != c.want {
			t.Errorf("%s: got %s, want %s", c.rule, got, c.want)
		}
	}
}

func TestANodeKeepsWhatAPartOfItDoesNotSet(t *testing.T) {
	node := func(fields string) read.Document {
		root, err := doc.ParseOne([]byte("{apiVersion: v1, kind: Node, " + fields + "}"))
		if err != nil {
			t.Fatal(err)
		}
		return read.Document{APIVersion: "v1", Kind: "Node", Name: "a", Root: root}
	}
	const kept = `"annotations":{"state":"Done"},`
	stored := node("metadata: {labels: {a: b, c: d}, annotations: {state: Done}}")
	for applied, want := range map[string]string{
		"metadata: {labels: {e: f}}":                 `{` + kept + `"labels":{"a":"b","c":"d","e":"f"}}`,
		"metadata: {labels: {c: null}}":              `{` + kept + `"labels":{"a":"b"}}`,
		"metadata: {labels: {a: b}}, status: {a: b}": `{"labels":{"a":"b"}}`,
	} {
		store := Store{Set: read.Set{Documents: []read.Document{stored}}}
		store.Apply(&read.Set{Documents: []read.Document{node(applied)}}, nil)
		if got := store.Documents[0].Root.Get("metadata").JSON(); string(got) != want {
			t.Errorf("%s: got %s, want %s", applied, got, want)
		}
	}
}

func TestAProxysStatusKeepsWhatTheNetworkOperatorAdded(t *testing.T) {
	stored, _ := doc.ParseOne([]byte(`{spec: {noProxy: old}, status: {noProxy: ".svc,localhost,old"}}`))
	applied, _ := doc.ParseOne([]byte(`{spec: {httpProxy: "http://p", noProxy: new}}`))
	if got := proxyStatus(applied, stored).NoProxy; got != ".svc,localhost,new" {
		t.Errorf("got %s", got)
	}
}
