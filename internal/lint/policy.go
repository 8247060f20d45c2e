package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkPolicy holds policy.json to containers-policy.json(5). No image can be pulled while it does not load.
func (n *node) checkPolicy(f *file) {
	text, ok := n.read(f)
	if !ok {
		return
	}
	refuse := func(reason, remedy string) { n.refuseFile(f, "CRI-O", reason, remedy) }
	root, err := doc.ParseJSON([]byte(text))
	if err != nil {
		refuse(err.Error(), "write plain JSON, with no comments and no trailing commas")
		return
	}
	if root.Get("default") == nil {
		refuse(`it has no "default"`, `add "default": [{"type": "insecureAcceptAnything"}]`)
		return
	}
	for _, other := range root.Without("default", "transports").Items {
		refuse(fmt.Sprintf("there is no key %.40q", other.Key), suggest.Remedy(other.Key, []string{"transports"}))
	}
	checkRequirements(*root.Get("default"), refuse)
	for _, transport := range root.Each("transports") {
		for _, scope := range transport.Items {
			checkRequirements(scope, refuse)
		}
	}
	for _, repository := range n.payloadRepositories() {
		if rule := ruleFor(root, repository); rejects(rule) {
			message := fmt.Sprintf("its rule %q rejects %s", rule.Key, payloadSource(repository))
			remedy := "accept that repository under transports.docker, even if the images come through a mirror"
			n.reportContent(finding.CodePayloadShutOut, f, message, remedy)
			return
		}
	}
}

func checkRequirements(rule doc.Node, refuse func(reason, remedy string)) {
	valid := []string{"insecureAcceptAnything", "reject", "signedBy", "signedBaseLayer", "sigstoreSigned"}
	scope := shownRegistry(rule.Key)
	if rule.Kind != doc.List || len(rule.Items) == 0 {
		reason := fmt.Sprintf("the rule %q is not a list of requirements", scope)
		refuse(reason, `write one such as [{"type": "reject"}]`)
		return
	}
	for _, requirement := range rule.Items {
		if kind := requirement.Str("type"); !slices.Contains(valid, kind) {
			refuse(fmt.Sprintf("the rule %q has the unknown type %.40q", scope, kind), suggest.Remedy(kind, valid))
		}
	}
}

// ruleFor returns the rule of the narrowest scope that holds a repository.
func ruleFor(policy *doc.Node, repository string) *doc.Node {
	// Any registry is narrower than any wildcard.
	narrowness := func(scope string) int {
		if strings.HasPrefix(scope, "*") {
			return len(scope)
		}
		return len(repository) + len(scope)
	}
	var narrowest *doc.Node
	for _, rule := range policy.Each("transports", "docker") {
		if covers(rule.Key, repository) && (narrowest == nil || narrowness(rule.Key) > narrowness(narrowest.Key)) {
			narrowest = &rule
		}
	}
	return cmp.Or(narrowest, policy.Get("transports", "docker", ""), policy.Get("default"))
}

func rejects(rule *doc.Node) bool {
	isReject := func(requirement doc.Node) bool { return requirement.Str("type") == "reject" }
	return slices.ContainsFunc(rule.Items, isReject)
}
