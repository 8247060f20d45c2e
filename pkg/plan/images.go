package plan

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// maxPinned is the most images that one PinnedImageSet takes.
const maxPinned = 500

// imagesOf finds the images that a node needs: the OS's, the static pods', the
// pre-pull lists', and any that a file or a unit names by digest.
func imagesOf(pool *render.Pool, c *contents.Contents) map[string]bool {
	images := map[string]bool{pool.Config.Spec.OSImageURL: true, pool.Config.Spec.BaseOSExtensionsContainerImage: true}
	for _, p := range podsOf(c) {
		for _, image := range p.images {
			images[image] = true
		}
	}
	isSeparator := func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'=,;()[]{}<>\`+"`", r) }
	for _, e := range c.Entries {
		data, _ := e.Data() // content that does not decode names no image
		isList := path.Dir(e.Name) == addons.ListDir
		// Signature policies name images that no node need have.
		if text := string(data); isList || (strings.Contains(text, "@sha256:") && !strings.HasPrefix(e.Name, "/etc/containers/") && !strings.HasPrefix(e.Name, "/etc/crio/policies/")) {
			for word := range strings.FieldsFuncSeq(text, isSeparator) {
				if word = strings.TrimPrefix(word, "docker://"); (isList || strings.Contains(word, "@")) && containers.IsPullSpec(word) {
					images[word] = true
				}
			}
		}
	}
	delete(images, "")
	return images
}

func (c *change) addPulls(pool *Pool) {
	present := imagesOf(c.from, c.before)
	var pinned, tagged []string
	for _, image := range slices.Sorted(maps.Keys(imagesOf(c.to, c.after))) {
		switch {
		case present[image]:
		case strings.Contains(image, "@") && containers.IsPullSpec(image):
			pinned = append(pinned, image)
		default:
			tagged = append(tagged, image)
		}
	}
	for images := range slices.Chunk(pinned, maxPinned) {
		set := manifests.PinnedImageSet{Object: merge.Header("PinnedImageSet", "prepull-"+strings.TrimPrefix(pool.To, "rendered-"))}
		if n := len(pool.PinnedImageSets); n > 0 {
			set.Name += "-" + strconv.Itoa(n+1)
		}
		if !c.rules.HasStableImageAPIs() {
			set.APIVersion += "alpha1"
		}
		set.Labels = map[string]string{manifests.RoleLabel: pool.Name}
		for _, image := range images {
			set.Spec.PinnedImages = append(set.Spec.PinnedImages, manifests.Reference{Name: containers.WithoutTag(image)})
		}
		pool.PinnedImageSets = append(pool.PinnedImageSets, set)
		pool.Steps = append(pool.Steps, Step{Action: "pull", Name: set.Name, Images: images, Reason: "apply this PinnedImageSet, and wait until every node has its images"})
	}
	if len(tagged) > 0 {
		pool.Steps = append(pool.Steps, Step{Action: "pull-by-tag", Images: tagged, Reason: "a PinnedImageSet holds only digests, so pull these on every node with crictl pull"})
	}
}
