package kubelet

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// WrongTypes returns the fields of a KubeletConfiguration that the kubelet cannot decode.
// It passes over unknown fields, as the kubelet does.
func WrongTypes(config *doc.Node) []doc.Problem {
	isUnknownField := func(p doc.Problem) bool { return p.Message == "" }
	return slices.DeleteFunc(doc.Decode(config, &settings{}, doc.Exact), isUnknownField)
}
