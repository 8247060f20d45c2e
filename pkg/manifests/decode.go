package manifests

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Objects decodes what has been added. ConfigMaps and Secrets are left out.
// With an error, the objects are those that could be read, and carry the same findings.
func (c *Collection) Objects() (Objects, error) {
	var log report.Log
	objects := c.decodeAll(&log)
	objects.Findings = log.Findings()
	return objects, log.Err()
}

func (c *Collection) decodeAll(log *report.Log) Objects {
	log.Append(c.Findings...)
	o := Objects{OldRendered: c.shelf.oldRendered()}
	for _, d := range c.latest() {
		o.take(&d, log)
	}
	slices.SortStableFunc(o.Nodes, func(a, b ClusterNode) int { return cmp.Compare(a.Name, b.Name) })
	o.Nodes = slices.CompactFunc(o.Nodes, func(a, b ClusterNode) bool { return a.Name == b.Name })
	c.addRegistrySecrets(o.InternalReleaseImage, log)
	return o
}

func (o *Objects) take(d *document, log *report.Log) {
	switch d.Kind {
	case "MachineConfig":
		add(&o.MachineConfigs, d, log)
	case "MachineConfigPool":
		add(&o.Pools, d, log)
	case "KubeletConfig":
		add(&o.KubeletConfigs, d, log)
	case "ContainerRuntimeConfig":
		add(&o.RuntimeConfigs, d, log)
	case "MachineOSConfig":
		add(&o.MachineOSConfigs, d, log)
	case "ImageDigestMirrorSet", "ImageTagMirrorSet", "ImageContentSourcePolicy":
		add(&o.MirrorSets, d, log)
	case "ClusterImagePolicy":
		add(&o.ClusterImagePolicies, d, log)
	case "ImagePolicy":
		add(&o.ImagePolicies, d, log)
	case "PinnedImageSet":
		decode[PinnedImageSet](d, log) // it changes no byte, but a malformed one stops an install
	case "InternalReleaseImage":
		set(&o.InternalReleaseImage, d, log)
		o.Foreign = append(o.Foreign, d.Object)
	case "CRIOCredentialProviderConfig":
		set(&o.CredentialProviderConfig, d, log)
		o.Foreign = append(o.Foreign, d.Object)
	case "PerformanceProfile":
		o.Foreign = append(o.Foreign, d.Object)
	default:
		o.takeSingle(d, log)
	}
}

func (o *Objects) takeSingle(d *document, log *report.Log) {
	switch d.Kind {
	case "Infrastructure":
		set(&o.Infrastructure, d, log)
	case "Network":
		if d.group() == configGroup {
			set(&o.Network, d, log)
		} else if d.enablesIPsec() {
			o.Foreign = append(o.Foreign, d.Object)
		}
	case "Proxy":
		set(&o.Proxy, d, log)
	case "DNS":
		set(&o.DNS, d, log)
	case "FeatureGate":
		set(&o.FeatureGate, d, log)
	case "Node":
		if d.isClusterNode() {
			o.Nodes = append(o.Nodes, d.clusterNode())
		} else {
			set(&o.Node, d, log)
		}
	case "APIServer":
		set(&o.APIServer, d, log)
	case "Image":
		set(&o.Image, d, log)
	case "Etcd":
		set(&o.Etcd, d, log)
	case "ClusterVersion":
		set(&o.ClusterVersion, d, log)
	case "MachineConfiguration":
		set(&o.MachineConfiguration, d, log)
	case "OSImageStream":
		set(&o.OSImageStream, d, log)
	case "Addons":
		set(&o.Addons, d, log)
	}
}

// enablesIPsec is for the network operator's Network.
func (d *document) enablesIPsec() bool {
	ipsec := d.Source.root.Get("spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig")
	return ipsec != nil && ipsec.Kind == doc.Map && ipsec.Str("mode") != "Disabled"
}

// pointer points to a struct that embeds Object.
type pointer[T any] interface {
	*T
	Header() *Object
}

// decode returns nil if the object has a value of the wrong type.
func decode[T any, P pointer[T]](d *document, log *report.Log) *T {
	value := new(T)
	found := d.findings(doc.Decode(d.Source.root, value, doc.Exact))
	log.Append(found...)
	if found.Has(finding.Error) {
		return nil
	}
	header := P(value).Header()
	header.APIVersion, header.Kind = d.APIVersion, d.Kind
	header.Name, header.Namespace = d.Name, d.Namespace
	header.Source = d.Source
	if config := d.Source.root.Get("spec", "config"); config != nil {
		// The value has its own copy of the config, which may be large. Findings need only its lines.
		outlined := d.Source.root.With(config.Outline(), "spec", "config")
		detached := outlined.Only(nil)
		header.Source.root = &detached
	}
	return value
}

func add[T any, P pointer[T]](list *[]T, d *document, log *report.Log) {
	if value := decode[T, P](d, log); value != nil {
		*list = append(*list, *value)
	}
}

// set fills the place of a kind that has one object. Of two that differ only in that
// one has a status, as bootkube.sh leaves the FeatureGate, that one wins.
func set[T any, P pointer[T]](place **T, d *document, log *report.Log) {
	second := decode[T, P](d, log)
	if second == nil {
		return
	}
	first := *place
	if first == nil {
		*place = second
		return
	}
	firstContent, firstStatus := contentAndStatus(first)
	secondContent, secondStatus := contentAndStatus(second)
	_, none := contentAndStatus(new(T))
	if firstContent != secondContent || (firstStatus != secondStatus && firstStatus != none && secondStatus != none) {
		log.Append(report.Twice(P(second).Header().At(""), P(first).Header().At("")))
	}
	if firstStatus == none {
		*place = second
	}
}

func contentAndStatus[T any](object *T) (content, status string) {
	root := doc.Encode(object)
	rest := root.Without("metadata", "status")
	return string(rest.JSON()), string(cmp.Or(root.Get("status"), &doc.Node{}).JSON())
}

// findings words what decoding found, and the keys that the document has twice.
func (d *document) findings(problems []doc.Problem) finding.List {
	isAddons := d.Kind == "Addons"
	fate := report.Dropped
	if isAddons {
		fate = "the file is refused"
	}
	found := report.Problems(problems, d.At, fate)
	for _, duplicate := range d.duplicates {
		at := d.At("")
		at.Line, at.Field = duplicate.Line, duplicate.Key
		message := fmt.Sprintf("the key is also on line %d, and that value is lost", duplicate.FirstLine)
		found = append(found, report.New(finding.CodeDuplicateKey, at, message, "join the two"))
	}
	if isAddons {
		for i, f := range found {
			found[i] = report.New(finding.CodeInvalidAddons, f.Place, f.Message, f.Remedy)
		}
	}
	return found
}
