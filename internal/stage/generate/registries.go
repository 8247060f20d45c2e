package generate

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// registryObjects is the Image config, the mirror sets and the image policies, checked and joined.
type registryObjects struct {
	Generator
	joined *containers.Registries
	// from is the object to which the files are traced.
	from manifests.Object
}

func readRegistries(
	o manifests.Objects, releaseImage string, rules release.Rules, log *report.Log,
) *containers.Registries {
	o.MirrorSets = objects.Distinct(o.MirrorSets, log)
	o.ClusterImagePolicies = objects.Distinct(o.ClusterImagePolicies, log)
	o.ImagePolicies = objects.Distinct(o.ImagePolicies, log)
	return containers.ReadRegistries(&o, releaseImage, rules, log)
}

func (g Generator) registries(o manifests.Objects, log *report.Log) registryObjects {
	if !g.Gates["SigstoreImageVerification"] {
		for _, policy := range slices.Concat(o.ClusterImagePolicies, o.ImagePolicies) {
			log.Add(finding.CodeIgnored, policy.At(""),
				"image policies have no effect while the feature gate SigstoreImageVerification is off",
				"enable the gate")
		}
		o.ClusterImagePolicies, o.ImagePolicies = nil, nil
	}
	releaseImage := cmp.Or(g.Input.Payload.Image, optional.Value(g.Input.ControllerConfig).Spec.ReleaseImage)
	if o.Image != nil && len(o.Image.Spec.RegistrySources.BlockedRegistries) > 0 && releaseImage == "" {
		log.Add(finding.CodeIncompleteInput, o.Image.At("spec.registrySources.blockedRegistries"),
			"the release image is not known, and the cluster exempts it from blocked registries",
			"add the ClusterVersion, or give the release image: --release, or --release-image in render and sync")
	}
	r := registryObjects{Generator: g, joined: readRegistries(o, releaseImage, g.Rules, log)}
	switch {
	case len(o.MirrorSets) > 0:
		r.from = o.MirrorSets[0].Object
	case o.Image != nil:
		r.from = o.Image.Object
	case len(o.ClusterImagePolicies) > 0:
		r.from = o.ClusterImagePolicies[0].Object
	}
	return r
}

// machineConfigs makes one for each built-in pool from valid objects.
// A custom pool has worker's; upstream's bootstrap makes it one of its own.
func (r registryObjects) machineConfigs(log *report.Log) []*merge.Fragment {
	var made []*merge.Fragment
	for _, pool := range r.builtInPools() {
		files, err := r.joined.Files(r.originals(pool), log)
		reportError(err, r.from.At("spec"), log)
		made = append(made, fragment(names.FromRegistries(pool), pool, r.from, files...))
	}
	return made
}

func (g Generator) builtInPools() []string {
	var builtIn []string
	for _, pool := range g.Pools {
		if _, isLabelled := pool.Labels[names.BuiltInLabel]; isLabelled || names.IsBuiltIn(pool.Name) {
			builtIn = append(builtIn, pool.Name)
		}
	}
	return builtIn
}

func isRegistryKind(o manifests.Object) bool {
	switch o.Kind {
	case "Image", "ImageDigestMirrorSet", "ImageTagMirrorSet", "ImageContentSourcePolicy":
		return true
	}
	return o.Kind == "ClusterImagePolicy" || o.Kind == "ImagePolicy"
}

// syncRegistries follows the image controller, which makes everything anew on any event, or nothing if it fails.
func (c *controllers) syncRegistries() {
	isTriggered := c.events.Restart || c.events.touch(isRegistryKind)
	isRefreshed := c.events.Refresh && c.Input.Image != nil
	if c.events.deleted("Image", "cluster") || (!isTriggered && !isRefreshed) {
		return
	}
	var said report.Log
	registries := c.registries(c.Input.Objects, &said)
	var made []*merge.Fragment
	if !said.Refused() {
		made = registries.machineConfigs(&said)
	}
	if !c.accept(&said) {
		return
	}
	if isTriggered && !c.events.Restart {
		c.checkRegistriesAreKnown()
	}
	for _, f := range made {
		isEdited := c.events.changed("MachineConfig", f.Name)
		if isTriggered || (c.held[f.Name] != nil && !isEdited) {
			c.update(f)
		}
	}
}

// checkRegistriesAreKnown warns if the dump's own objects do not account for the files that the cluster has.
func (c *controllers) checkRegistriesAreKnown() {
	if c.events.Before == nil {
		return
	}
	var said report.Log
	before := c.registries(*c.events.Before, &said)
	if said.Refused() {
		return
	}
	for _, f := range before.machineConfigs(&said) {
		if held := c.held[f.Name]; held != nil && !sameFiles(held, f) {
			c.log.Add(finding.CodeIncompleteInput, held.At("spec.config"),
				"the dump lacks some of the objects that this was made from, and the new one is made without them",
				"add the Image config, the mirror sets and the image policies to the dump")
		}
	}
}
