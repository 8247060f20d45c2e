package quantity_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]quantity.Quantity{
		"0": {Value: 0, Text: "0"}, "1.5Gi": {Value: 1536 << 20, Text: "1536Mi"}, "1024Ki": {Value: 1 << 20, Text: "1Mi"}, "8192": {Value: 8192, Text: "8192"}, "1000": {Value: 1000, Text: "1k"},
		"1.5G": {Value: 1_500_000_000, Text: "1500M"}, "0.1": {Value: 1, Text: "100m"}, "-1": {Value: -1, Text: "-1"}, "12e6": {Value: 12_000_000, Text: "12e6"},
	} {
		if got, err := quantity.Parse(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "10GB", "1 Gi", "1gi", "1.2.3", "1e99", "9Ei"} {
		if got, err := quantity.Parse(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
