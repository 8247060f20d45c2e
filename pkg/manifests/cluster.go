package manifests

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Cluster takes the collection as a running cluster's objects, and builds the
// input that its controllers render from. If upgrade is not nil, it stands in
// for the cluster's own release.
//
// The MachineConfigs and pools are enough. Where a dump lacks another object, or has a secret
// masked, the copy in the ControllerConfig or in a MachineConfig is used, with a note.
// With an error, the input still holds all that could be read, and its findings say why.
func (c *Collection) Cluster(upgrade *Payload) (*Input, error) {
	var log report.Log
	store := c.store()
	s := &store.Set
	cluster := &Cluster{Changed: objectsOf(store.Changed), Deleted: objectsOf(store.Deleted), Upgrade: upgrade != nil}
	cluster.Lacks = lacks(store)
	cluster.remember(store)
	if d := s.Find(names.KindControllerConfig, "", names.ControllerConfig); d != nil {
		cluster.ControllerConfig = decode[ControllerConfig](d, &log)
	}
	in := &Input{Objects: decodeAll(s, &log), Cluster: cluster}
	in.sortMachineConfigs()

	in.takeClusterPayload(s, &log)
	cluster.Version, cluster.ControllerVersion = in.Payload.Version, in.Payload.ControllerVersion
	if upgrade != nil {
		in.Payload = *upgrade
	}
	if version := in.ClusterVersion; version != nil && in.Payload.Image == "" {
		in.Payload.Image = version.Status.Desired.Image
	}
	in.TrustBundles = trustBundles(s, in.Proxy, &log)
	in.takeCloudConfig(s, &log)
	in.takeClusterCAs(s, &log)
	in.takeClusterPullSecret(s, &log)
	in.unmaskProxy(&log)
	in.fillFromCopies(store, &log)
	return in.finish(s, &log)
}

// sortMachineConfigs parts the controllers' MachineConfigs from the users'.
func (in *Input) sortMachineConfigs() {
	var users []MachineConfig
	for _, mc := range in.MachineConfigs {
		isStamped := mc.Annotations[names.ControllerVersionAnnotation] != ""
		switch {
		case names.IsRendered(mc.Name, mc.Labels[RoleLabel]):
			in.Cluster.Rendered = append(in.Cluster.Rendered, mc)
		case isStamped || mc.family() != names.NotGenerated:
			in.Cluster.Generated = append(in.Cluster.Generated, mc)
		default:
			users = append(users, mc)
		}
	}
	in.MachineConfigs = users
}

// currentRendered returns the rendered configs that the pools point at, newest first.
func (in *Input) currentRendered() []MachineConfig {
	var current []MachineConfig
	for _, mc := range in.Cluster.Rendered {
		pointsAtIt := func(pool MachineConfigPool) bool { return pool.Spec.Configuration.Name == mc.Name }
		if slices.ContainsFunc(in.Pools, pointsAtIt) {
			current = append(current, mc)
		}
	}
	return newestFirst(current)
}

func newestFirst(configs []MachineConfig) []MachineConfig {
	return slices.SortedStableFunc(slices.Values(configs), func(a, b MachineConfig) int {
		return strings.Compare(b.CreationTimestamp, a.CreationTimestamp)
	})
}

// takeClusterPayload reads the release that the cluster's controllers are of.
func (in *Input) takeClusterPayload(c *read.Set, log *report.Log) {
	p := &in.Payload
	imagesVersion := p.takeImages(findConfigMap(c, names.OperatorNamespace, names.ImagesConfigMap, log).imagesJSON(log),
		log)
	osVersion := p.takeOSImage(findConfigMap(c, names.OperatorNamespace, names.OSImageConfigMap, log), log)
	p.Version = cmp.Or(imagesVersion, osVersion)
	if stored := in.Cluster.ControllerConfig; stored != nil {
		p.Version = cmp.Or(p.Version, stored.Annotations[names.ReleaseVersionAnnotation])
	}
	// A leftover may be of an older controller, but the templates' MachineConfigs never are.
	for _, mc := range in.Cluster.Generated {
		if mc.family() == names.Templates {
			p.ControllerVersion = cmp.Or(p.ControllerVersion, mc.Annotations[names.ControllerVersionAnnotation])
		}
	}
	for _, mc := range in.currentRendered() {
		p.Version = cmp.Or(p.Version, mc.Annotations[names.ReleaseVersionAnnotation])
		p.ControllerVersion = cmp.Or(p.ControllerVersion, mc.Annotations[names.ControllerVersionAnnotation])
	}
	// This comes last: during an upgrade it is ahead of upstream, which is among the last to be updated.
	if in.ClusterVersion != nil {
		p.Version = cmp.Or(p.Version, in.ClusterVersion.Status.Desired.Version)
	}
}

func (in *Input) takeClusterCAs(c *read.Set, log *report.Log) {
	p := &in.Payload
	if release.Of(release.Build{Version: p.Version, Commit: p.ControllerVersion, Date: p.Created}).ReadsServerCA() {
		in.RootCA = findConfigMap(c, names.OperatorNamespace, "machine-config-server-ca", log).bundle(bundleKey)
	}
	if in.RootCA.Data == nil {
		in.RootCA = findConfigMap(c, names.SystemNamespace, "root-ca", log).bundle("ca.crt")
	}
	// The kube-system/bootstrap ConfigMap marks the end of the install.
	if c.Find(names.KindConfigMap, names.SystemNamespace, "bootstrap") != nil {
		in.KubeCA = findConfigMap(c, names.ManagedNamespace, "kube-apiserver-client-ca", log).bundle(bundleKey)
	}
	if in.KubeCA.Data == nil {
		in.KubeCA = findConfigMap(c, names.ConfigNamespace, "initial-kube-apiserver-server-ca", log).bundle(bundleKey)
	}
}

func (in *Input) takeClusterPullSecret(c *read.Set, log *report.Log) {
	s := findSecret(c, names.ConfigNamespace, "pull-secret", log)
	if s != nil && !isBlanked(s.Data[pullSecretKey]) {
		in.PullSecret = s.dockerConfig(log)
		return
	}
	for _, mc := range slices.Concat(in.Cluster.Generated, newestFirst(in.Cluster.Rendered)) {
		data, ok := ignition.FileData(in.Cluster.ignitionOf(&mc), names.PullSecretPath)
		if !ok {
			continue
		}
		in.PullSecret = Blob{data, mc.At("spec.config")}
		log.Add(finding.CodeAssumed, in.PullSecret.From,
			"the dump has no readable pull secret, so it is taken from "+names.PullSecretPath+" here",
			"to see a pending change, add the Secret openshift-config/pull-secret")
		return
	}
}

// ignitionOf returns nil for a broken config, which is reported when it is merged.
func (cluster *Cluster) ignitionOf(mc *MachineConfig) *ignition.Config {
	rules := release.Of(release.Build{Version: cluster.Version, Commit: cluster.ControllerVersion})
	config, _ := ignition.Read(mc.Spec.Config, rules)
	return config
}

// isBlanked knows what must-gather leaves of a secret's value, plain or in base64.
func isBlanked(value string) bool {
	if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && len(decoded) > 0 {
		value = string(decoded)
	}
	length, isLength := strings.CutSuffix(value, " bytes long")
	_, err := strconv.ParseUint(length, 10, 64)
	return isLength && err == nil
}
