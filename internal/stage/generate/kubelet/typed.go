package kubelet

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// AsTyped returns a KubeletConfiguration as a program writes it back that has read it into Kubernetes' type:
// without unknown fields, and without the zeros that the type takes for unset. Equal settings come out alike.
func AsTyped(config *doc.Node, rules release.Rules) (*doc.Node, []doc.Problem) {
	s := &settings{}
	known, _ := withoutLaterFields(config, rules)
	problems := doc.Decode(known, s, doc.AnyCase)
	s.APIVersion, s.Kind = "kubelet.config.k8s.io/v1beta1", "KubeletConfiguration"
	s.fillLaterFields(rules)
	return doc.Encode(s), problems
}
