// Package platform answers questions about an Infrastructure's platform and topology.
package platform

import (
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// The control-plane topologies.
const (
	HighlyAvailable = "HighlyAvailable"
	WithArbiter     = "HighlyAvailableArbiter"
	TwoNode         = "DualReplica"
	SingleNode      = "SingleReplica"
	Hosted          = "External"
)

// Managed is the load balancer type for which the nodes run keepalived.
const Managed = "OpenShiftManagedDefault"

// Types lists the platforms that an API server accepts.
func Types() []string {
	return []string{
		"AWS", "AlibabaCloud", "Azure", "BareMetal", "EquinixMetal", "External", "GCP", "IBMCloud", "KubeVirt",
		"Libvirt", "None", "Nutanix", "OpenStack", "PowerVS", "VSphere", "oVirt",
	}
}

// OnPrem returns the details and the short name of a platform that can host its
// own virtual IPs. The name is empty for any other; the details may be nil for any.
func OnPrem(s *manifests.PlatformStatus) (details *manifests.OnPremPlatform, shortName string) {
	switch s.Type {
	case "BareMetal":
		return s.BareMetal, "kni"
	case "Nutanix":
		return s.Nutanix, "nutanix"
	case "OpenStack":
		return s.OpenStack, "openstack"
	case "oVirt":
		return s.Ovirt, "ovirt"
	case "VSphere":
		return s.VSphere, "vsphere"
	}
	return nil, ""
}

// ManagesVIPs reports whether the cluster balances its own load. Platforms that are not on-prem count as yes.
func ManagesVIPs(s *manifests.PlatformStatus) bool {
	details, name := OnPrem(s)
	switch {
	case name == "":
		return true
	case details == nil, s.Type == "VSphere" && len(details.APIServerInternalIPs) == 0:
		return false
	}
	// The API server fills in an empty type.
	return details.LoadBalancer == nil || details.LoadBalancer.Type == "" || details.LoadBalancer.Type == Managed
}

// HostedDNS returns the load balancers of a cloud cluster that hosts its own DNS, or nil.
func HostedDNS(s *manifests.PlatformStatus, rules release.Rules) *manifests.LoadBalancerIPs {
	if config := WantsHostedDNS(s, rules); config != nil {
		return config.ClusterHosted
	}
	return nil
}

// WantsHostedDNS returns the config that asks for cluster-hosted DNS, with or without addresses, or nil.
func WantsHostedDNS(s *manifests.PlatformStatus, rules release.Rules) *manifests.CloudLoadBalancer {
	var cloud *manifests.CloudPlatform
	switch {
	case s.Type == "AWS" && rules.HostsDNSOnAWS():
		cloud = s.AWS
	case s.Type == "GCP" && rules.HostsDNSOnGCP():
		cloud = s.GCP
	case s.Type == "Azure" && rules.HostsDNSOnAzure():
		cloud = s.Azure
	}
	if cloud == nil || cloud.CloudLoadBalancerConfig == nil ||
		cloud.CloudLoadBalancerConfig.DNSType != "ClusterHosted" {
		return nil
	}
	return cloud.CloudLoadBalancerConfig
}

// HasCloudProvider reports whether an external cloud controller manages the nodes.
func HasCloudProvider(s *manifests.PlatformStatus) bool {
	switch s.Type {
	case "AlibabaCloud", "AWS", "Azure", "GCP", "IBMCloud", "KubeVirt", "Nutanix", "OpenStack", "PowerVS", "VSphere":
		return true
	}
	return s.Type == "External" && s.External != nil && s.External.CloudControllerManager.State == "External"
}
