package policy_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/policy"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func signed(namespace string, scopes ...string) manifests.ImagePolicy {
	var p manifests.ImagePolicy
	p.Namespace, p.Spec.Scopes = namespace, scopes
	p.Spec.Policy.RootOfTrust.PolicyType = "PublicKey"
	p.Spec.Policy.RootOfTrust.PublicKey.KeyData = []byte("key")
	return p
}

// The files' bytes are held to upstream's in test/releases. These are the inputs that have no one name.
func TestWhatANameCannotShowIsReported(t *testing.T) {
	type policies = []manifests.ImagePolicy
	twoNamespaces := manifests.Objects{ImagePolicies: policies{signed("one", "a.io"), signed("two", "a.io")}}
	oneScope := manifests.Objects{ClusterImagePolicies: policies{signed("", "a.io")}}
	oneNamespace := manifests.Objects{ImagePolicies: policies{signed("one", "a.io")}}
	scopeTwice := manifests.Objects{ClusterImagePolicies: policies{signed("", "a.io"), signed("", "a.io")}}
	var none policy.Access
	for name, c := range map[string]struct {
		release string
		objects manifests.Objects
		access  policy.Access
		want    string
	}{
		"unsorted":      {"4.19", twoNamespaces, none, finding.CodeCompetingConfigs},
		"sorted":        {"4.20", twoNamespaces, none, ""},
		"too early":     {"4.17", oneNamespace, none, finding.CodeIgnored},
		"scope twice":   {"4.20", scopeTwice, none, finding.CodeCompetingConfigs},
		"unknown image": {"4.16", oneScope, none, finding.CodeIncompleteInput},
		"release scope": {"4.16", oneScope, policy.Access{ReleaseRepository: "a.io/r"}, finding.CodeIgnored},
		"not allowed":   {"4.20", oneScope, policy.Access{Allowed: []string{"b.io"}}, finding.CodeInvalidValue},
		"blocked":       {"4.20", oneScope, policy.Access{Rejected: []string{"*.io"}}, finding.CodeInvalidValue},
	} {
		var log report.Log
		policy.Read(&c.objects, c.access, release.For(c.release), &log)
		var got []string
		for _, f := range log.Findings() {
			got = append(got, f.Code)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %v", name, log.Findings(), c.want)
		}
	}
}
