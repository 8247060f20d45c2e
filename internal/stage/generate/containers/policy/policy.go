// Package policy says which images a node may run: policy.json, each namespace's
// copy of it, and where signatures are looked for.
package policy

import (
	"fmt"
	"maps"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Access is what the Image config says of registries.
type Access struct {
	Allowed, Rejected []string
	// ReleaseRepository holds the release image. It may be unknown.
	ReleaseRepository string
}

// Policies is the Image config's lists and the image policies, validated and joined.
type Policies struct {
	rules      release.Rules
	access     Access
	cluster    scopeMap
	namespaces map[string]scopeMap
	// signed is every scope of the cluster and the namespaces.
	signed imagename.Scopes
}

// Read reports what upstream refuses or leaves out in the ClusterImagePolicies and ImagePolicies.
func Read(objects *manifests.Objects, access Access, rules release.Rules, log *report.Log) *Policies {
	r := reader{
		Policies: &Policies{rules, access, scopeMap{}, map[string]scopeMap{}, imagename.Scopes{}},
		allowed:  imagename.ScopesOf(access.Allowed...),
		rejected: imagename.ScopesOf(access.Rejected...),
		owners:   map[namespacedScope]*manifests.ImagePolicy{},
		log:      log,
	}
	for i := range objects.ClusterImagePolicies {
		r.readClusterPolicy(&objects.ClusterImagePolicies[i])
	}
	clusterScopes := maps.Clone(r.signed)
	for i := range objects.ImagePolicies {
		r.readNamespacePolicy(&objects.ImagePolicies[i], clusterScopes)
	}
	return r.Policies
}

type namespacedScope struct{ namespace, scope string }

type reader struct {
	*Policies
	allowed, rejected imagename.Scopes
	owners            map[namespacedScope]*manifests.ImagePolicy
	log               *report.Log
}

func scopeAt(policy *manifests.ImagePolicy, i int) finding.Place {
	return policy.At(doc.Index("spec.scopes", i))
}

func (r reader) readClusterPolicy(policy *manifests.ImagePolicy) {
	if !r.isServed(policy) {
		return
	}
	need := requirementOf(policy, r.rules, r.log)
	for i := range policy.Spec.Scopes {
		if !r.skipsForRelease(policy, i) {
			r.require(r.cluster, policy, i, need)
		}
	}
}

// skipsForRelease reports whether a scope is left out because it holds the release image.
func (r reader) skipsForRelease(policy *manifests.ImagePolicy, i int) bool {
	repository := r.access.ReleaseRepository
	mayHoldRelease := repository == "" || imagename.ScopesOf(policy.Spec.Scopes[i]).Holds(repository)
	if !mayHoldRelease || r.rules.VerifiesReleaseImage() {
		return false
	}
	if repository == "" {
		const message = "this release leaves out a scope that holds the release image, which is not known here"
		r.log.Add(finding.CodeIncompleteInput, scopeAt(policy, i), message,
			"give the release image: --release, or --release-image in render and sync")
		return false
	}
	const message = "the scope holds the release image, so this release leaves it out"
	r.log.Add(finding.CodeIgnored, scopeAt(policy, i), message, "narrow the scope")
	return true
}

func (r reader) readNamespacePolicy(policy *manifests.ImagePolicy, clusterScopes imagename.Scopes) {
	if !r.rules.HasNamespacePolicies() {
		message := "release " + r.rules.Name() + " ignores an ImagePolicy"
		r.log.Add(finding.CodeIgnored, policy.At(""), message, "use a ClusterImagePolicy")
		return
	}
	if !names.IsDNSLabel(policy.Namespace) {
		const message = "an ImagePolicy needs a valid namespace"
		r.log.Add(finding.CodeInvalidValue, policy.At("metadata.namespace"), message, "set one")
	}
	if !r.isServed(policy) {
		return
	}
	need := requirementOf(policy, r.rules, r.log)
	for i, scope := range policy.Spec.Scopes {
		if clusterScopes.Holds(scope) {
			const message = "a ClusterImagePolicy covers this scope, and wins"
			r.log.Add(finding.CodeIgnored, scopeAt(policy, i), message, "remove the scope here")
			continue
		}
		r.require(r.namespaceOf(policy), policy, i, need)
	}
}

// namespaceOf returns the scopes of a policy's namespace, which it adds if it is new.
func (r reader) namespaceOf(policy *manifests.ImagePolicy) scopeMap {
	if r.namespaces[policy.Namespace] == nil {
		if len(r.namespaces) > 0 {
			r.checkSeveralNamespaces(policy.At("metadata.namespace"))
		}
		r.namespaces[policy.Namespace] = scopeMap{}
	}
	return r.namespaces[policy.Namespace]
}

func (r reader) checkSeveralNamespaces(at finding.Place) {
	const remedy = "keep to one namespace, or use a later release"
	switch {
	case !r.rules.AllowsSeveralPolicyNamespaces():
		r.log.Add(finding.CodeInvalidValue, at, "this release fails on ImagePolicies in two namespaces", remedy)
	case !r.rules.SortsPolicyNamespaces():
		const message = "this release lists the namespaces' policies in no fixed order, so its name may differ"
		r.log.Add(finding.CodeCompetingConfigs, at, message, remedy)
	}
}

// isServed reports whether the release reads the policy's apiVersion.
func (r reader) isServed(policy *manifests.ImagePolicy) bool {
	served := "v1alpha1"
	if r.rules.HasStableImagePolicies() {
		served = "v1"
	}
	if policy.APIVersion == "" || strings.HasSuffix(policy.APIVersion, "/"+served) {
		return true
	}
	message := fmt.Sprintf("release %s does not serve this version of the kind, so it is left out", r.rules.Name())
	r.log.Add(finding.CodeIgnored, policy.At("apiVersion"), message, "write config.openshift.io/"+served)
	return false
}

func (r reader) require(into scopeMap, policy *manifests.ImagePolicy, i int, need requirement) {
	r.checkScope(policy, i)
	scope := policy.Spec.Scopes[i]
	r.owners[namespacedScope{policy.Namespace, scope}] = policy
	r.signed[scope] = true
	into[scope] = append(into[scope], need)
}

func (r reader) checkScope(policy *manifests.ImagePolicy, i int) {
	scope, at := policy.Spec.Scopes[i], scopeAt(policy, i)
	owner := r.owners[namespacedScope{policy.Namespace, scope}]
	switch {
	case !imagename.IsScope(scope):
		const remedy = "write a registry, a repository, an image or *.domain"
		r.log.Add(finding.CodeInvalidValue, at, fmt.Sprintf("%q is not a valid scope", scope), remedy)
	case len(r.allowed) > 0 && !r.allowed.Holds(scope):
		const message = "the scope is outside the Image config's allowedRegistries"
		r.log.Add(finding.CodeInvalidValue, at, message, "add it there")
	case r.rejected.Holds(scope):
		const message = "the scope is inside the Image config's blockedRegistries"
		r.log.Add(finding.CodeInvalidValue, at, message, "remove it from one of them")
	case owner != nil && owner != policy:
		message := report.Where(owner.At("")) +
			" has this scope too; the cluster lists the two in no fixed order, so its name may differ"
		r.log.Add(finding.CodeCompetingConfigs, at, message, "give each scope one policy")
	}
}
