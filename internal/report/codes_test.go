package report_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

var update = flag.Bool("update", false, "rewrite the table of docs/findings.md")

func TestEveryCodeIsDocumented(t *testing.T) {
	const heading = "| Code | Severity | Means |\n|---|---|---|\n"
	var rows []string
	for _, e := range report.Catalog() {
		severity := string(e.Severity)
		if e.Refuses {
			severity = "refusal"
		}
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |\n", e.Code, severity, e.Summary))
	}
	slices.Sort(rows)
	page := fixture.Text("docs", "findings.md")
	before, _, _ := strings.Cut(page, heading)
	want := before + heading + strings.Join(rows, "")
	if *update {
		if err := os.WriteFile(fixture.Path("docs", "findings.md"), []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Error("the table of docs/findings.md is not the catalog; run go test ./internal/report -update")
	}
}

// A code that the catalog lacks would stop every render that meets it.
func TestEachExportedCodeIsInTheCatalogOnce(t *testing.T) {
	var exported, listed []string
	for _, file := range fixture.Load(fixture.Path("pkg", "finding")) {
		for _, match := range regexp.MustCompile(`(?m)\bCode\w+ += "(.*)"`).FindAllSubmatch(file.Data, -1) {
			exported = append(exported, string(match[1]))
		}
	}
	for _, e := range report.Catalog() {
		listed = append(listed, e.Code)
	}
	slices.Sort(exported)
	slices.Sort(listed)
	if !slices.Equal(exported, listed) {
		t.Errorf("exported: %v\nlisted:   %v", exported, listed)
	}
}
