package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// update is the release that a change takes the cluster to. The zero value is none.
type update struct {
	// version is empty for a release that only an image names.
	version, image, architecture string
	// at is where the tree asks for it.
	at finding.Place
	// asked is the version that the tree asks for, if the release that was given is another.
	asked string
}

func (u update) name() string { return cmp.Or(u.version, u.image) }

func clusterVersionIn(tree []read.Document) *read.Document {
	return read.Find(tree, read.Identity{Group: names.ConfigGroup, Kind: "ClusterVersion", Name: "version"})
}

// desiredIn returns a tree's desiredUpdate.
func desiredIn(tree []read.Document) update {
	d := clusterVersionIn(tree)
	if d == nil {
		return update{}
	}
	desired := d.Root.Get("spec", "desiredUpdate")
	u := update{image: desired.Str("image"), architecture: desired.Str("architecture"), at: d.At("spec.desiredUpdate")}
	if version := desired.Str("version"); release.CheckVersion(version) == nil {
		u.version = version
	} else {
		u.image = cmp.Or(u.image, version) // a placeholder is still a change
	}
	return u
}

// releaseNamedBy returns the version that a tree's ClusterVersion asks for, or else its channel's, or else "".
func releaseNamedBy(tree []read.Document) string {
	_, ofChannel, _ := strings.Cut(optional.Value(clusterVersionIn(tree)).Root.Str("spec", "channel"), "-")
	if release.CheckVersion(ofChannel) != nil {
		ofChannel = ""
	}
	return cmp.Or(desiredIn(tree).version, ofChannel)
}

func (u update) isSameAs(other update) bool {
	isSameRelease := u.version == other.version
	if u.version == "" || other.version == "" {
		isSameRelease = u.image != "" && u.image == other.image
	}
	return isSameRelease && u.architecture == other.architecture
}

// updateIn returns the update that the tree or the given release asks for, unless the cluster has had it.
func (c *cluster) updateIn(change change) update {
	wanted, earlier := desiredIn(change.to), desiredIn(change.from)
	running := update{version: c.version, image: c.asItIs.Payload.Image, architecture: earlier.architecture}
	isAsked := wanted.name() != "" && !wanted.isSameAs(earlier) && (!c.isVersionKnown || !wanted.isSameAs(running))
	if !isAsked {
		wanted = update{}
	}
	if c.isUpdated {
		given := update{version: c.release.Version, at: wanted.at}
		if wanted.version != given.version {
			given.asked = wanted.version
		}
		return given
	}
	return wanted
}

// blockers returns what stops the update, or keeps it from some nodes.
func (u update) blockers(t *transition, c *cluster) finding.List {
	if u.name() == "" {
		return nil
	}
	in := t.after.in
	var found finding.List
	block := func(at finding.Place, message, remedy string) {
		found = append(found, report.New(finding.CodeUpdateBlocker, at, message, remedy))
	}
	if u.version != "" {
		found = refusedByRelease(in.Objects, c.version, u.version)
	}
	switch step := release.StepOf(c.version, u.version); {
	case step == release.Skips:
		block(u.at, "a cluster cannot go from "+c.version+" to "+u.version, "update to each minor release in turn")
	case step == release.Back && !c.isAssumed: // a tree may take back an update that never began
		block(u.at, "going back from "+c.version+" to "+u.version+" is not supported",
			"choose a release later than "+c.version)
	}
	for _, mc := range in.MachineConfigs {
		if mc.Spec.OSImageURL != "" && !slices.ContainsFunc(t.before.in.MachineConfigs, hasOtherImage(mc)) {
			block(mc.At("spec.osImageURL"), "this pins the OS image, so its nodes would keep their old OS and kubelet",
				"delete it, or point it at an image that is built on the new release")
		}
	}
	allowsV1 := u.version == "" || release.For(u.version).AllowsCgroupV1()
	for _, pool := range cmp.Or(t.after.result, t.before.result).Pools {
		at := pool.Object.At("")
		if i := indexOf(in.Pools, pool.Name); i >= 0 && in.Pools[i].Spec.Paused &&
			!hasNoNodes(t.before.result, pool.Name) {
			block(in.Pools[i].At("spec.paused"), "the pool is paused, so its nodes stay on the old release",
				"resume it, unless this is a Control Plane Only update")
		}
		if isDegraded(&pool, in.Nodes) {
			block(at, "the pool is degraded, so the update would stop at it",
				"find the cause with bootstrap-render diagnose, and fix it first")
		}
		isOnV1 := slices.Contains(pool.Config.Spec.KernelArguments, "systemd.unified_cgroup_hierarchy=0")
		if isOnV1 && !allowsV1 && optional.Value(in.Node).Spec.CgroupMode == "" {
			block(at, "the pool boots with cgroup v1, which "+u.version+" does not support",
				"first move the pool to cgroup v2, which reboots its nodes")
		}
	}
	if c.isUpdated {
		for _, repository := range unmirrored(in, &c.asItIs.Payload) {
			block(finding.Place{}, "the cluster gets its release from mirrors, and none of them covers "+repository,
				"mirror the new release, and add that repository to an ImageDigestMirrorSet")
		}
	}
	return found
}

// hasOtherImage knows the same MachineConfig before a change that moves its OS image along with the update.
func hasOtherImage(mc manifests.MachineConfig) func(manifests.MachineConfig) bool {
	return func(old manifests.MachineConfig) bool {
		return old.Name == mc.Name && old.Spec.OSImageURL != mc.Spec.OSImageURL
	}
}

// refusedByRelease returns, as errors, what the next release refuses or drops and the current one takes:
// an extension, a kubelet field, a cgroup mode.
func refusedByRelease(objects manifests.Objects, current, next string) finding.List {
	objects.Findings = nil
	known := check.Objects(objects, check.Options{Version: current})
	var found finding.List
	for _, f := range check.Objects(objects, check.Options{Version: next}) {
		isKnown := func(k finding.Finding) bool { return k.Code == f.Code && k.Place == f.Place }
		if (f.Severity == finding.Error || f.Code == finding.CodeUnknownField) && !slices.ContainsFunc(known, isKnown) {
			f.Severity = finding.Error
			found = append(found, f)
		}
	}
	return found
}

func isDegraded(pool *render.Pool, nodes []manifests.ClusterNode) bool {
	for _, condition := range pool.Object.State().Conditions {
		if strings.HasSuffix(condition.Type, "Degraded") && condition.Status == "True" {
			return true
		}
	}
	for _, node := range nodes {
		state := node.Annotations[names.NodeStateAnnotation]
		isOwn := slices.ContainsFunc(pool.Nodes, func(n render.Node) bool { return n.Name == node.Name })
		if isOwn && (state == "Degraded" || state == "Unreconcilable") {
			return true
		}
	}
	count := string(pool.Object.Status.Other["degradedMachineCount"])
	return count != "" && count != "0"
}

// unmirrored returns the new release's repositories that no mirror covers. A cluster
// that has no mirror for the release it runs is taken to reach the registries themselves.
func unmirrored(in *manifests.Input, running *manifests.Payload) []string {
	var sources, mirrors []string
	for _, set := range in.MirrorSets {
		for _, entry := range slices.Concat(set.Spec.ImageDigestMirrors, set.Spec.RepositoryDigestMirrors) {
			if len(entry.Mirrors) > 0 {
				sources, mirrors = append(sources, entry.Source), append(mirrors, entry.Mirrors...)
			}
		}
	}
	if !isInScopes(running.Image, sources) && !isInScopes(running.OSImage.URL(), sources) {
		return nil
	}
	missing := map[string]bool{}
	for _, image := range append(slices.Collect(maps.Values(in.Payload.Tags)), in.Payload.Image) {
		if image != "" && !isInScopes(image, sources) && !isInScopes(image, mirrors) {
			missing[imagename.Repository(image)] = true
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

// isInScopes takes registries, namespaces, repositories and "*.domain" wildcards.
func isInScopes(image string, scopes []string) bool {
	repository := imagename.Repository(image)
	host, _, _ := strings.Cut(repository, "/")
	host, _, _ = strings.Cut(host, ":")
	return slices.ContainsFunc(scopes, func(scope string) bool {
		domain, isWildcard := strings.CutPrefix(scope, "*")
		return strings.HasPrefix(repository+"/", scope+"/") || (isWildcard && strings.HasSuffix(host, domain))
	})
}
