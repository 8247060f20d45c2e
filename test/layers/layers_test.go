// Package layers_test holds the imports to the order that docs/architecture.md gives.
package layers_test

import (
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const module = "github.com/bootstrap-render/bootstrap-render/"

// layers runs from the top down. A package may import its own layer, and those below.
// A path stands for the packages under it too, unless a longer one names them.
var layers = [][]string{
	{"cmd"},
	{"pkg", "internal/gitops"},
	{"pkg/render", "internal/upstream"},
	{"templates", "internal/lint", "internal/compare"},
	{"internal/stage"},
	{"pkg/manifests"},
	{"internal/apply"},
	{"internal/read"},
	{"internal/host"},
	{
		"pkg/finding", "internal/format", "internal/report", "internal/names", "internal/release",
		"internal/parallel", "internal/secrets", "internal/hidden", "internal/optional",
	},
}

// pure are the packages that may not import internal/host.
var pure = []string{"pkg/render", "templates", "internal/lint", "internal/compare", "internal/stage"}

func isUnder(pkg, dir string) bool { return strings.HasPrefix(pkg+"/", dir+"/") }

func layerOf(t *testing.T, pkg string) int {
	t.Helper()
	found, longest := -1, 0
	for i, dirs := range layers {
		for _, dir := range dirs {
			if isUnder(pkg, dir) && len(dir) > longest {
				found, longest = i, len(dir)
			}
		}
	}
	if found < 0 {
		t.Fatalf("%s is in no layer", pkg)
	}
	return found
}

// imports returns what each of the product's packages imports of the module, tests aside.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	for _, top := range []string{"cmd", "pkg", "templates", "internal"} {
		for name, file := range fixture.Load(fixture.Path(top)) {
			if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				continue
			}
			parsed, err := parser.ParseFile(token.NewFileSet(), name, file.Data, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			pkg := path.Join(top, path.Dir(name))
			for _, spec := range parsed.Imports {
				if imported, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ok {
					all[pkg] = append(all[pkg], imported)
				}
			}
		}
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	all := imports(t)
	if !slices.Contains(all["pkg/render"], "pkg/manifests") {
		t.Fatalf("the imports were not read: %v", all)
	}
	for pkg, list := range all {
		isPure := slices.ContainsFunc(pure, func(dir string) bool { return isUnder(pkg, dir) })
		slices.Sort(list)
		for _, imported := range slices.Compact(list) {
			if layerOf(t, imported) < layerOf(t, pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			}
			if isPure && isUnder(imported, "internal/host") {
				t.Errorf("%s imports %s, which has effects", pkg, imported)
			}
		}
	}
}
