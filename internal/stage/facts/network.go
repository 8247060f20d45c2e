package facts

import (
	"net/netip"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func addNetwork(spec *manifests.ControllerConfigSpec, network *manifests.Network, log *report.Log) {
	switch status := network.Status; {
	case status.NetworkType == "":
		spec.NetworkType = network.Spec.NetworkType
	case status.Migration == nil:
		spec.NetworkType = status.NetworkType
	default:
		spec.NetworkType = status.Migration.NetworkType
		if status.Migration.MTU != nil {
			spec.Network = &manifests.NetworkInfo{MTUMigration: status.Migration.MTU}
		}
	}
	oneLine(spec.NetworkType, network.At("spec.networkType"), log)
	addServiceNetwork(spec, network, log)
}

func addServiceNetwork(spec *manifests.ControllerConfigSpec, network *manifests.Network, log *report.Log) {
	const field, example = "spec.serviceNetwork", "give a CIDR such as 172.30.0.0/16"
	if len(network.Spec.ServiceNetwork) == 0 {
		log.Add(finding.CodeMissingInput, network.At(field), "there is no service network", example)
	}
	for i, cidr := range network.Spec.ServiceNetwork {
		prefix, err := netip.ParsePrefix(cidr)
		dns := prefix.Masked().Addr()
		for range 10 { // the cluster's DNS service has the tenth address
			dns = dns.Next()
		}
		family := "IPv4"
		if prefix.Addr().Is6() {
			family = "IPv6"
		}
		switch {
		case err != nil || (i == 0 && !prefix.Contains(dns)):
			const message = "this is not a CIDR with room for ten addresses"
			log.Add(finding.CodeInvalidValue, network.At(doc.Index(field, i)), message, example)
		case i == 0:
			spec.ClusterDNSIP, spec.IPFamilies = dns.String(), family
		case spec.IPFamilies == "IPv4" && family == "IPv6":
			spec.IPFamilies = "DualStack"
		case spec.IPFamilies == "IPv6" && family == "IPv4":
			spec.IPFamilies = "DualStackIPv6Primary"
		}
	}
}
