package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestEveryCodeIsDocumented(t *testing.T) {
	page := fixture.Text("docs", "findings.md")
	for _, e := range report.Catalog() {
		severity := string(e.Severity)
		if e.Refuses {
			severity = "refusal"
		}
		if row := fmt.Sprintf("| `%s` | %s | %s |\n", e.Code, severity, e.Summary); !strings.Contains(page, row) {
			t.Errorf("docs/findings.md has no row %s", row)
		}
	}
}
