package fielddiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/fielddiff"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct{ rule, before, after, says, neverSays string }{
		{"an empty text is no value", `{a: ""}`, `{}`, "[]", "a"},
		{"a new field", `{}`, `{a: {b: 1}}`, "a.b was set to 1", "changed"},
		{"a list names only what it gained", `{a: [old]}`, `{a: [old, new]}`, "gained new", "old"},
		{"noProxy is a list", `{noProxy: "one,two"}`, `{noProxy: "one,two,three"}`, "gained three", "two"},
		{"a secret only changed", `{password: MARK1}`, `{password: MARK2}`, "password changed", "MARK"},
	} {
		before, _ := doc.ParseOne([]byte(c.before))
		after, _ := doc.ParseOne([]byte(c.after))
		got := fmt.Sprint(fielddiff.Compare(before, after, fielddiff.Options{}))
		if !strings.Contains(got, c.says) || strings.Contains(got, c.neverSays) {
			t.Errorf("%s: got %s", c.rule, got)
		}
	}
}
