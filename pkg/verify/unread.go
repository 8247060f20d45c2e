package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// unread names the inputs that cannot be compared. The other side's value stands in for each.
type unread struct {
	// absent are not in the dump, and masked are those that a must-gather hides.
	absent, masked []string
	// standIns are not in the install's assets.
	standIns []string
	// lacksConfigs is set if the dump lacks kubelet or runtime configs.
	lacksConfigs bool
}

func (u *unread) all() []string { return slices.Concat(u.absent, u.masked, u.standIns) }

func (u *unread) causes() []Cause {
	var causes []Cause
	if len(u.absent) > 0 {
		causes = append(causes, newCause(inWords(u.absent), "not in the dump, so a difference cannot be ruled out"))
	}
	if len(u.standIns) > 0 {
		causes = append(causes, newCause(inWords(u.standIns), "not in the assets, so a difference cannot be ruled out"))
	}
	return causes
}

// report warns, unless the cluster's names prove that nothing unread matters.
func (u *unread) report(isProven bool, log *report.Log) {
	if len(u.all()) == 0 {
		return
	}
	code := finding.CodeIncompleteInput
	if isProven {
		code = finding.CodeAssumed
	}
	message := "these could not be read, and so are not compared: " + strings.Join(u.all(), ", ")
	log.Add(code, finding.Place{}, message, "give the install's bootstrap.ign, and the live cluster or a whole dump")
}

// lend gives the cluster the install's value of an input, if it lacks its own.
func lend[T any](u *unread, name string, lacks bool, cluster *T, install T) {
	if lacks {
		*cluster = install
		u.absent = append(u.absent, name)
	}
}

func lendObject[T any](u *unread, kind string, cluster **T, install *T) {
	lend(u, kind+" cluster", *cluster == nil, cluster, install)
}

// borrow completes a cluster's input from a settled install's, so that what a dump lacks is taken for no difference.
func (u *unread) borrow(cluster, install *input) {
	// Without the object that is dumped most surely, an absent one of any kind says nothing.
	stored := *cmp.Or(cluster.Cluster, &manifests.Cluster{})
	isBare := cluster.Infrastructure == nil || slices.Contains(stored.Lacks, "Infrastructure cluster")
	proxy := install.Proxy
	if stored.ControllerConfig != nil {
		proxy = &manifests.Proxy{} // it would have had a copy
	}
	lendObject(u, "Proxy", &cluster.Proxy, proxy)
	lendObject(u, "Infrastructure", &cluster.Infrastructure, install.Infrastructure)
	lendObject(u, "Network", &cluster.Network, install.Network)
	lendObject(u, "DNS", &cluster.DNS, install.DNS)
	lendObject(u, "FeatureGate", &cluster.FeatureGate, install.FeatureGate)
	lendObject(u, "APIServer", &cluster.APIServer, install.APIServer)
	lendObject(u, "Node", &cluster.Node, install.Node)
	lendObject(u, "Image", &cluster.Image, install.Image)
	lend(u, "Etcd cluster", isBare && cluster.Etcd == nil, &cluster.Etcd, install.Etcd)
	u.borrowRelease(&cluster.Payload, &install.Payload)
	u.borrowBlobs(cluster, install)
	u.borrowLists(cluster, install, isBare)
	u.unmaskProxy(cluster, install)
	if cluster.Cluster != nil {
		stored.Lacks = nil
		cluster.Cluster = &stored
	}
}

// borrowStandIns gives an install the cluster's values where its reader had to make some up.
func (u *unread) borrowStandIns(install, cluster *input) {
	take := func(name string, own *manifests.Blob, theirs manifests.Blob) {
		saysSo := func(f finding.Finding) bool { return f.Code == finding.CodeNameUnknown && f.Place == own.From }
		if slices.ContainsFunc(install.Findings, saysSo) && len(theirs.Data) > 0 {
			*own = theirs
			u.standIns = append(u.standIns, name)
		}
	}
	take(pullSecretObject, &install.PullSecret, cluster.PullSecret)
	take("the root CA", &install.RootCA, cluster.RootCA)
	take("the kubelets' client CA", &install.KubeCA, cluster.KubeCA)
}

func (u *unread) borrowRelease(cluster, install *manifests.Payload) {
	lend(u, "ClusterVersion version", cluster.Version == "", &cluster.Version, install.Version)
	lend(u, imagesObject, cluster.Images.MachineConfigOperator == "", &cluster.Images, install.Images)
	lend(u, osImageObject, cluster.OSImage.URL() == "", &cluster.OSImage, install.OSImage)
	cluster.Image = cmp.Or(cluster.Image, install.Image)
	// One version is one build.
	if cluster.Version == install.Version {
		cluster.Created = cmp.Or(cluster.Created, install.Created)
		cluster.ControllerVersion = cmp.Or(cluster.ControllerVersion, install.ControllerVersion)
	}
}

func (u *unread) borrowBlobs(cluster, install *input) {
	isEmpty := func(blob manifests.Blob) bool { return len(blob.Data) == 0 }
	// Every cluster has a root CA, so a dump without one has neither the ConfigMaps nor their copies.
	lacksConfigMaps := isEmpty(cluster.RootCA)
	lend(u, pullSecretObject, isEmpty(cluster.PullSecret), &cluster.PullSecret, install.PullSecret)
	lend(u, "the root CA", lacksConfigMaps, &cluster.RootCA, install.RootCA)
	lend(u, "the kubelets' client CA", isEmpty(cluster.KubeCA), &cluster.KubeCA, install.KubeCA)
	lend(u, "the cloud config", lacksConfigMaps && isEmpty(cluster.CloudConfig),
		&cluster.CloudConfig, install.CloudConfig)
	lend(u, "the cloud's CA", lacksConfigMaps && isEmpty(cluster.CloudCA), &cluster.CloudCA, install.CloudCA)
	lend(u, "the trust bundles", lacksConfigMaps && len(cluster.TrustBundles) == 0,
		&cluster.TrustBundles, install.TrustBundles)
}

func lendList[T any](u *unread, kinds string, mayLack bool, cluster *[]T, install []T) {
	lend(u, "the "+kinds, mayLack && len(*cluster) == 0, cluster, install)
}

func (u *unread) borrowLists(cluster, install *input, isBare bool) {
	lackedBefore := len(u.absent)
	lendList(u, "KubeletConfigs", isBare || hasOutput(cluster, names.Kubelet),
		&cluster.KubeletConfigs, install.KubeletConfigs)
	lendList(u, "ContainerRuntimeConfigs", isBare || hasOutput(cluster, names.Runtime),
		&cluster.RuntimeConfigs, install.RuntimeConfigs)
	u.lacksConfigs = len(u.absent) > lackedBefore
	lendList(u, "PerformanceProfiles", len(install.PerformanceProfiles) > 0 && (isBare || holdsProfileOutput(cluster)),
		&cluster.PerformanceProfiles, install.PerformanceProfiles)
	lendList(u, "mirror sets", isBare, &cluster.MirrorSets, install.MirrorSets)
	lendList(u, "ClusterImagePolicies", isBare, &cluster.ClusterImagePolicies, install.ClusterImagePolicies)
	lendList(u, "ImagePolicies", isBare, &cluster.ImagePolicies, install.ImagePolicies)
	lendList(u, "MachineOSConfigs", isBare, &cluster.MachineOSConfigs, install.MachineOSConfigs)
	// A cluster's pools point at rendered configs, so a dump with none of them has no MachineConfigs at all.
	if c := cluster.Cluster; c != nil && len(c.Rendered)+len(c.Generated) == 0 {
		lendList(u, "MachineConfigs", true, &cluster.MachineConfigs, install.MachineConfigs)
	}
}

// hasOutput reports whether a cluster has a MachineConfig that a user's kubelet or runtime config made.
func hasOutput(in *input, family names.Family) bool {
	return in.Cluster != nil && slices.ContainsFunc(in.Cluster.Generated, func(mc manifests.MachineConfig) bool {
		return strings.HasPrefix(mc.Name, "99-") && names.FamilyOf(mc.Name, mc.Labels[manifests.RoleLabel]) == family
	})
}

// unmaskProxy takes the install's proxy where the cluster's differs from it only by its mask.
func (u *unread) unmaskProxy(cluster, install *input) {
	if cluster.Proxy == nil || install.Proxy == nil {
		return
	}
	proxy, own := *cluster.Proxy, install.Proxy.Status
	proxy.Status.HTTPProxy = unmasked(proxy.Status.HTTPProxy, own.HTTPProxy)
	proxy.Status.HTTPSProxy = unmasked(proxy.Status.HTTPSProxy, own.HTTPSProxy)
	if proxy.Status != cluster.Proxy.Status {
		u.masked = append(u.masked, "the proxy's password")
		cluster.Proxy = &proxy
	}
}

// unmasked returns whole if masked is that URL with asterisks for its password, and otherwise masked.
func unmasked(masked, whole string) string {
	user, host, isMasked := strings.Cut(masked, ":****@")
	if isMasked && strings.HasPrefix(whole, user+":") && strings.HasSuffix(whole, "@"+host) {
		return whole
	}
	return masked
}
