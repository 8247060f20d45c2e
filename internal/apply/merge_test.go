package apply

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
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

func TestAProxysStatusKeepsWhatTheNetworkOperatorAdded(t *testing.T) {
	stored, _ := doc.ParseOne([]byte(`{spec: {noProxy: old}, status: {noProxy: ".svc,localhost,old"}}`))
	applied, _ := doc.ParseOne([]byte(`{spec: {httpProxy: "http://p", noProxy: new}}`))
	if got := proxyStatus(applied, stored).NoProxy; got != ".svc,localhost,new" {
		t.Errorf("got %s", got)
	}
}
