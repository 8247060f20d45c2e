package containers

import (
	"fmt"
	"maps"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// policies is what the image policies require.
type policies struct {
	cluster    scopeMap
	namespaces map[string]scopeMap
	// scopes is every scope of both.
	scopes scopeSet
}

func readPolicies(o *manifests.Objects, r *Registries, log *report.Log) policies {
	p := policies{scopeMap{}, map[string]scopeMap{}, scopeSet{}}
	allowed, rejected := setOf(r.allowed...), setOf(r.rejected...)
	owners := map[[2]string]*manifests.ImagePolicy{}
	add := func(into scopeMap, policy *manifests.ImagePolicy, i int, need requirement) {
		scope, at := policy.Spec.Scopes[i], policy.At(doc.Index("spec.scopes", i))
		switch owner := owners[[2]string{policy.Namespace, scope}]; {
		case !isScope(scope):
			log.Add(finding.CodeInvalidValue, at, fmt.Sprintf("%q is not a valid scope", scope), "write a registry, a repository, an image or *.domain")
		case len(allowed) > 0 && !allowed.holds(scope):
			log.Add(finding.CodeInvalidValue, at, "the scope is outside the Image config's allowedRegistries", "add it there")
		case rejected.holds(scope):
			log.Add(finding.CodeInvalidValue, at, "the scope is inside the Image config's blockedRegistries", "remove it from one of them")
		case owner != nil && owner != policy:
			log.Add(finding.CodeCompetingConfigs, at, fmt.Sprintf("%s has this scope too; the cluster lists the two in no fixed order, so its name may differ", report.Where(owner.At(""))),
				"give each scope one policy")
		}
		owners[[2]string{policy.Namespace, scope}] = policy
		into[scope], p.scopes[scope] = append(into[scope], need), true
	}
	for i := range o.ClusterImagePolicies {
		policy := &o.ClusterImagePolicies[i]
		need, served := requirementOf(policy, r.rules, log)
		for j := 0; served && j < len(policy.Spec.Scopes); j++ {
			add(p.cluster, policy, j, need)
		}
	}
	clusterScopes := maps.Clone(p.scopes) // no namespace has added any yet
	for i := range o.ImagePolicies {
		policy := &o.ImagePolicies[i]
		need, served := requirementOf(policy, r.rules, log)
		if !names.IsDNSLabel(policy.Namespace) {
			log.Add(finding.CodeInvalidValue, policy.At("metadata.namespace"), "an ImagePolicy needs a valid namespace", "set one")
		}
		for j := 0; served && j < len(policy.Spec.Scopes); j++ {
			if clusterScopes.holds(policy.Spec.Scopes[j]) {
				log.Add(finding.CodeIgnored, policy.At(doc.Index("spec.scopes", j)), "a ClusterImagePolicy covers this scope, and wins", "remove the scope here")
				continue
			}
			if p.namespaces[policy.Namespace] == nil {
				p.namespaces[policy.Namespace] = scopeMap{}
			}
			add(p.namespaces[policy.Namespace], policy, j, need)
		}
	}
	return p
}

// requirementOf also reports whether the release serves the policy's apiVersion.
func requirementOf(policy *manifests.ImagePolicy, rules release.Rules, log *report.Log) (requirement, bool) {
	if policy.APIVersion != "" && strings.HasSuffix(policy.APIVersion, "/v1") != rules.HasStableImageAPIs() {
		log.Add(finding.CodeIgnored, policy.At("apiVersion"), fmt.Sprintf("release %s does not serve this version of the kind, so it is left out", rules.Name()),
			"use v1alpha1 for 4.18, and v1 for later releases")
		return requirement{}, false
	}
	root := policy.Spec.Policy.RootOfTrust
	need, complete := requirement{Type: "sigstoreSigned", SignedIdentity: identityOf(policy, log)}, false
	switch {
	case root.PolicyType == "PublicKey":
		need.KeyData, need.RekorKeyData = root.PublicKey.KeyData, root.PublicKey.RekorKeyData
		complete = len(need.KeyData) > 0
	case root.PolicyType == "FulcioCAWithRekor":
		from := root.FulcioCAWithRekor
		need.Fulcio = &fulcio{CAData: from.FulcioCAData, OIDCIssuer: from.FulcioSubject.OIDCIssuer, SubjectEmail: from.FulcioSubject.SignedEmail}
		need.RekorKeyData = from.RekorKeyData
		complete = len(from.FulcioCAData) > 0 && len(from.RekorKeyData) > 0 && need.Fulcio.OIDCIssuer != "" && need.Fulcio.SubjectEmail != ""
	case root.PolicyType == "PKI" && rules.HasStableImageAPIs():
		subject := root.PKI.PKICertificateSubject
		need.PKI = &pki{RootsData: root.PKI.CARootsData, IntermediatesData: root.PKI.CAIntermediatesData, SubjectEmail: subject.Email, SubjectHostname: subject.Hostname}
		complete = len(root.PKI.CARootsData) > 0 && subject.Email+subject.Hostname != ""
	default:
		log.Add(finding.CodeInvalidValue, policy.At("spec.policy.rootOfTrust.policyType"), fmt.Sprintf("release %s has no policy type %q", rules.Name(), root.PolicyType),
			suggest.Remedy(root.PolicyType, []string{"PublicKey", "FulcioCAWithRekor", "PKI"}))
		return need, true
	}
	if !complete {
		log.Add(finding.CodeMissingInput, policy.At("spec.policy.rootOfTrust"), "a key or a subject that "+root.PolicyType+" needs is missing", "fill in the field named after the policy type")
	}
	return need, true
}

func identityOf(policy *manifests.ImagePolicy, log *report.Log) *identity {
	signed, at := policy.Spec.Policy.SignedIdentity, policy.At("spec.policy.signedIdentity")
	var id identity
	complete := true
	switch signed.MatchPolicy {
	case "", "MatchRepoDigestOrExact":
		id.Type = defaultIdentity
	case "MatchRepository":
		id.Type = "matchRepository"
	case "ExactRepository":
		id = identity{Type: "exactRepository", Repository: signed.ExactRepository.Repository}
		repository, _ := repositoryOf(id.Repository)
		complete = isLocation(repository)
	case "RemapIdentity":
		id = identity{Type: "remapIdentity", Prefix: signed.RemapIdentity.Prefix, SignedPrefix: signed.RemapIdentity.SignedPrefix}
		complete = isLocation(id.Prefix) && isLocation(id.SignedPrefix)
	default:
		log.Add(finding.CodeInvalidValue, at, fmt.Sprintf("there is no matchPolicy %q", signed.MatchPolicy),
			suggest.Remedy(signed.MatchPolicy, []string{"MatchRepoDigestOrExact", "MatchRepository", "ExactRepository", "RemapIdentity"}))
	}
	if !complete {
		log.Add(finding.CodeInvalidValue, at, signed.MatchPolicy+" lacks a valid repository or prefix", "write host[:port][/path]")
	}
	return &id
}
