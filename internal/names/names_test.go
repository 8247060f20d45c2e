package names_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

func TestANameAndARoleTellTheController(t *testing.T) {
	for _, c := range []struct {
		name, role string
		want       names.Family
	}{
		{"00-worker", "worker", names.Templates},
		{"00-infra", "infra", names.NotGenerated}, // the templates know only the built-in roles
		{"00-worker", "master", names.NotGenerated},
		{"97-master-generated-kubelet", "master", names.Kubelet},
		{"99-infra-generated-kubelet-2", "infra", names.Kubelet},
		{"99-infra-generated-kubelet-mine", "infra", names.NotGenerated},
		{"99-worker-generated-containerruntime", "worker", names.Runtime},
		{"99-worker-generated-registries", "worker", names.Registries},
		{"50-worker-auto-sizing-disabled", "worker", names.Once},
	} {
		if got := names.FamilyOf(c.name, c.role); got != c.want {
			t.Errorf("%s of the role %s: got family %d, want %d", c.name, c.role, got, c.want)
		}
	}
}

func TestKubernetesRulesForNames(t *testing.T) {
	long := strings.Repeat("a", 64)
	for _, c := range []struct {
		what           string
		isValid        func(string) bool
		valid, invalid []string
	}{
		{"DNS label", names.IsDNSLabel, []string{"a-1", long[1:]}, []string{"", "a.b", "-a", "A", long}},
		{"object name", names.IsObjectName, []string{"50-a.b", long},
			[]string{"a_b", "a..b", "a-", long + long + long + long}},
		{"label value", names.IsLabelValue, []string{"", "A_b.c"}, []string{"a b", "_a", long}},
		{"label key", names.IsLabelKey, []string{"a", "a.io/B_c"}, []string{"", "a.io/", "A.io/b", "a/b/c"}},
		{"file name", names.IsFileName, []string{"a b", ".a"}, []string{"..", "a/b", `a\b`, "a\n"}},
	} {
		for i, name := range append(c.valid, c.invalid...) {
			if want := i < len(c.valid); c.isValid(name) != want {
				t.Errorf("%q as a %s: want valid to be %t", name, c.what, want)
			}
		}
	}
}
