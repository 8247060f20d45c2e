package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// The limits of a PinnedImageSet's API, which are the same in v1alpha1 and v1.
const (
	maxPinned     = 500
	maxPinnedName = 447
)

// pinnable is HOST.DOMAIN[:PORT][/NAMESPACE]/NAME@sha256:DIGEST, with no tag and at most one namespace.
var pinnable = sync.OnceValue(func() *regexp.Regexp {
	const (
		host = `[[:alnum:]-]+(\.[[:alnum:]-]+)+(:\d{2,5})?`
		path = `(/[\w-]{0,61})?/[\w.-]*`
	)
	return regexp.MustCompile(`^` + host + path + `@sha256:[0-9a-f]{64}$`)
})

func isPinnable(name string) bool { return len(name) <= maxPinnedName && pinnable().MatchString(name) }

// addPulls adds the steps that bring the new images to the nodes before any is drained.
func (p *planner) addPulls(pool *Pool, target *render.Pool, u update) {
	var pinned, unpinnable, tagged []string
	for _, image := range p.newImages(u) {
		switch {
		case !strings.Contains(image, "@") || !imagename.IsPullSpec(image):
			tagged = append(tagged, secrets.Mask(image))
		case p.cluster.pinsImages() && isPinnable(imagename.WithoutTag(image)):
			pinned = append(pinned, imagename.WithoutTag(image))
		default:
			unpinnable = append(unpinnable, image)
		}
	}
	slices.Sort(pinned)
	for images := range slices.Chunk(slices.Compact(pinned), maxPinned) {
		set := p.cluster.pinnedImageSet(target, len(pool.PinnedImageSets), images)
		pool.PinnedImageSets = append(pool.PinnedImageSets, set)
		const reason = "apply this PinnedImageSet, and wait until every node has its images"
		pool.addStep(Step{Action: "pull", Name: set.Name, Images: images, Reason: reason})
	}
	const byHand = ", so pull these on every node with crictl pull"
	if len(unpinnable) > 0 {
		why := "a PinnedImageSet takes only names of the form host.domain[:port][/namespace]/name"
		if !p.cluster.pinsImages() {
			why = "pinning needs the feature gates PinnedImages and MachineConfigNodes, which are not both on"
		}
		pool.addStep(Step{Action: "pull-on-nodes", Images: unpinnable, Reason: why + byHand})
	}
	if len(tagged) > 0 {
		const why = "a PinnedImageSet holds only digests"
		pool.addStep(Step{Action: "pull-by-tag", Images: tagged, Reason: why + byHand})
	}
}

func (c *cluster) pinnedImageSet(target *render.Pool, index int, images []string) manifests.PinnedImageSet {
	name := "prepull-" + strings.TrimPrefix(cmp.Or(target.Config.Name, target.Name), "rendered-")
	if index > 0 {
		name += "-" + strconv.Itoa(index+1)
	}
	set := manifests.PinnedImageSet{Object: merge.Header("PinnedImageSet", name)}
	if !c.rules.HasStablePinnedImageSets() {
		set.APIVersion += "alpha1"
	}
	// A pool selects its sets as it does its MachineConfigs.
	set.Labels = map[string]string{manifests.RoleLabel: target.Name}
	selector := target.Object.Spec.MachineConfigSelector
	if !selector.Empty() && selector.Matches(selector.MatchLabels) {
		set.Labels = selector.MatchLabels
	}
	for _, image := range images {
		set.Spec.PinnedImages = append(set.Spec.PinnedImages, manifests.Reference{Name: image})
	}
	return set
}
