package manifests

import (
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

// taker decodes a document into its place among the objects.
type taker func(d *read.Document, log *report.Log)

// kind is a row of the table of kinds. One with no taker is kept, and left as a document.
type kind struct {
	read.Kind
	takers []taker
}

// kinds is the one table of the kinds that we know, with each one's place in o.
func (o *Objects) kinds() []kind {
	const v1, alpha = "v1", "v1 v1alpha1"
	const machine, config, operator = names.MachineGroup, names.ConfigGroup, names.OperatorGroup
	// A kind is common if other projects may have one of its name, and distinct if not.
	common := func(group, name, versions, only string, takers ...taker) kind {
		return kind{read.Kind{Group: group, Name: name, Versions: versions, Only: only}, takers}
	}
	distinct := func(group, name, versions, only string, takers ...taker) kind {
		k := common(group, name, versions, only, takers...)
		k.Distinct = true
		return k
	}
	namespaced := func(k kind) kind {
		k.Namespaced = true
		return k
	}
	reported := func(group, name string) kind {
		return kind{Kind: read.Kind{Group: group, Name: name, Versions: v1, Reported: true}}
	}
	return []kind{
		distinct(machine, names.KindMachineConfig, v1, "", many(&o.MachineConfigs)),
		distinct(machine, names.KindPool, v1, "", many(&o.Pools)),
		distinct(machine, names.KindKubeletConfig, v1, "", many(&o.KubeletConfigs)),
		distinct(machine, names.KindRuntimeConfig, v1, "", many(&o.RuntimeConfigs)),
		common(machine, names.KindControllerConfig, v1, ""),
		// It changes no byte, but a malformed one stops an install.
		distinct(machine, "PinnedImageSet", alpha, "", many(new([]PinnedImageSet))),
		distinct(machine, "MachineOSConfig", alpha, "", many(&o.MachineOSConfigs)),
		common(machine, "MachineOSBuild", alpha, ""),
		common(machine, "MachineConfigNode", alpha, ""),
		distinct(machine, "OSImageStream", alpha, "cluster", single(&o.OSImageStream)),
		distinct(machine, "InternalReleaseImage", alpha, "cluster", single(&o.InternalReleaseImage), o.foreign),
		common(config, "Infrastructure", v1, "cluster", single(&o.Infrastructure)),
		common(config, "Network", v1, "cluster", single(&o.Network)),
		common(config, "Proxy", v1, "cluster", single(&o.Proxy)),
		common(config, "DNS", v1, "cluster", single(&o.DNS)),
		common(config, "FeatureGate", v1, "cluster", single(&o.FeatureGate)),
		common(config, "Node", v1, "cluster", single(&o.Node)),
		common(config, "APIServer", v1, "cluster", single(&o.APIServer)),
		common(config, "Image", v1, "cluster", single(&o.Image)),
		common(config, "ClusterVersion", v1, "version", single(&o.ClusterVersion)),
		reported(config, "ClusterOperator"),
		reported(names.CertificatesGroup, "CertificateSigningRequest"),
		distinct(config, "ImageDigestMirrorSet", v1, "", many(&o.MirrorSets)),
		distinct(config, "ImageTagMirrorSet", v1, "", many(&o.MirrorSets)),
		distinct(config, "ClusterImagePolicy", alpha, "", many(&o.ClusterImagePolicies)),
		namespaced(common(config, "ImagePolicy", alpha, "", many(&o.ImagePolicies))),
		common(config, "CRIOCredentialProviderConfig", alpha, "cluster", single(&o.CredentialProviderConfig),
			o.foreign),
		distinct(operator, "ImageContentSourcePolicy", "v1alpha1", "", many(&o.MirrorSets)),
		common(operator, "Etcd", v1, "cluster", single(&o.Etcd)),
		common(operator, "Network", v1, "cluster", o.foreignIfIPsec),
		common(operator, "MachineConfiguration", v1, "cluster", single(&o.MachineConfiguration)),
		common("performance.openshift.io", names.KindProfile, "v2 v1 v1alpha1", "", many(&o.PerformanceProfiles),
			o.foreign),
		namespaced(common("tuned.openshift.io", names.KindTuned, v1, "", many(&o.Tuneds))),
		common(names.AddonsGroup, names.KindAddons, v1, "", single(&o.Addons)),
	}
}

// readKinds is the table as the reader takes it. It is built once, and never changes.
var readKinds = sync.OnceValue(func() (table read.Kinds) {
	for _, k := range new(Objects).kinds() {
		table = append(table, k.Kind)
	}
	return table
})

func many[T any, P pointer[T]](list *[]T) taker {
	return func(d *read.Document, log *report.Log) { add[T, P](list, d, log) }
}

func single[T any, P pointer[T]](place **T) taker {
	return func(d *read.Document, log *report.Log) { set[T, P](place, d, log) }
}

func (o *Objects) foreign(d *read.Document, _ *report.Log) {
	o.Foreign = append(o.Foreign, objectOf(d))
}

// foreignIfIPsec is for the network operator's Network.
func (o *Objects) foreignIfIPsec(d *read.Document, log *report.Log) {
	ipsec := d.Root.Get("spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig")
	if ipsec != nil && ipsec.Kind == doc.Map && ipsec.Str("mode") != "Disabled" {
		o.foreign(d, log)
	}
}
