package policy

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const rootField = "spec.policy.rootOfTrust"

// requirementOf returns the signature that a policy asks for, and reports what the policy lacks.
func requirementOf(policy *manifests.ImagePolicy, rules release.Rules, log *report.Log) requirement {
	root := policy.Spec.Policy.RootOfTrust
	var need requirement
	var complete bool
	switch {
	case root.PolicyType == "PublicKey":
		need, complete = trustKey(root)
	case root.PolicyType == "FulcioCAWithRekor":
		need, complete = trustFulcio(root)
	case root.PolicyType == "PKI" && rules.TrustsPKI():
		need, complete = trustPKI(root, rules)
	default:
		message := fmt.Sprintf("release %s has no policy type %q", rules.Name(), root.PolicyType)
		remedy := suggest.Remedy(root.PolicyType, []string{"PublicKey", "FulcioCAWithRekor", "PKI"})
		if root.PolicyType == "PKI" {
			remedy = "it needs release 4.19"
		}
		log.Add(finding.CodeInvalidValue, policy.At(rootField+".policyType"), message, remedy)
		return need
	}
	if !complete {
		message := "a key or a subject that " + root.PolicyType + " needs is missing"
		const remedy = "fill in the field named after the policy type"
		log.Add(finding.CodeMissingInput, policy.At(rootField), message, remedy)
	}
	need.Type = sigstoreSigned
	need.SignedIdentity = identityOf(policy, log)
	return need
}

func trustKey(root manifests.RootOfTrust) (need requirement, complete bool) {
	key := root.PublicKey
	return requirement{KeyData: key.KeyData, RekorKeyData: key.RekorKeyData}, len(key.KeyData) > 0
}

func trustFulcio(root manifests.RootOfTrust) (need requirement, complete bool) {
	keys, subject := root.FulcioCAWithRekor, root.FulcioCAWithRekor.FulcioSubject
	need.Fulcio = &fulcio{CAData: keys.FulcioCAData, OIDCIssuer: subject.OIDCIssuer, SubjectEmail: subject.SignedEmail}
	need.RekorKeyData = keys.RekorKeyData
	hasKeys := len(keys.FulcioCAData) > 0 && len(keys.RekorKeyData) > 0
	return need, hasKeys && subject.OIDCIssuer != "" && subject.SignedEmail != ""
}

func trustPKI(root manifests.RootOfTrust, rules release.Rules) (need requirement, complete bool) {
	subject := root.PKI.PKICertificateSubject
	need.PKI = &pki{
		RootsData:       root.PKI.CARootsData,
		SubjectEmail:    subject.Email,
		SubjectHostname: subject.Hostname,
		keepEmpty:       !rules.OmitsEmptyPKIFields(),
	}
	if len(root.PKI.CAIntermediatesData) > 0 {
		need.PKI.IntermediatesData = root.PKI.CAIntermediatesData
	}
	return need, len(root.PKI.CARootsData) > 0 && subject.Email+subject.Hostname != ""
}

func identityOf(policy *manifests.ImagePolicy, log *report.Log) *identity {
	signed, at := policy.Spec.Policy.SignedIdentity, policy.At("spec.policy.signedIdentity")
	var id identity
	valid := true
	switch signed.MatchPolicy {
	case "", "MatchRepoDigestOrExact":
		id.Type = defaultIdentity
	case "MatchRepository":
		id.Type = "matchRepository"
	case "ExactRepository":
		id = identity{Type: "exactRepository", Repository: signed.ExactRepository.Repository}
		valid = imagename.IsImage(id.Repository)
	case "RemapIdentity":
		remap := signed.RemapIdentity
		id = identity{Type: "remapIdentity", Prefix: remap.Prefix, SignedPrefix: remap.SignedPrefix}
		valid = imagename.IsLocation(id.Prefix) && imagename.IsLocation(id.SignedPrefix)
	default:
		known := []string{"MatchRepoDigestOrExact", "MatchRepository", "ExactRepository", "RemapIdentity"}
		message := fmt.Sprintf("there is no matchPolicy %q", signed.MatchPolicy)
		log.Add(finding.CodeInvalidValue, at, message, suggest.Remedy(signed.MatchPolicy, known))
	}
	if !valid {
		message := signed.MatchPolicy + " lacks a valid repository or prefix"
		log.Add(finding.CodeInvalidValue, at, message, "write host[:port][/path]")
	}
	return &id
}
