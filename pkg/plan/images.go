package plan

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
)

// newImages lists, in order, what some node needs and may not have.
func (p *planner) newImages(u update) []string {
	var images []string
	if p.AllImages {
		images = slices.Collect(maps.Values(p.to.Tags))
	}
	for _, m := range u.moves {
		present := m.before.images()
		for image := range m.after.images() {
			// A layered pool's OS images go to its build, and not to its nodes.
			isOS := image == m.after.spec.OSImageURL || image == m.after.spec.BaseOSExtensionsContainerImage
			isForBuild := isOS && u.layering.after
			if !present[image] && !isForBuild {
				images = append(images, image)
			}
		}
	}
	slices.Sort(images)
	return slices.Compact(images)
}

// images finds those that a node needs: the OS's, the static pods', the
// pre-pull lists', and any that a file or a unit names by digest.
func (c *config) images() map[string]bool {
	images := map[string]bool{c.spec.OSImageURL: true, c.spec.BaseOSExtensionsContainerImage: true}
	for _, pod := range c.pods {
		for _, image := range pod.images {
			images[image] = true
		}
	}
	for i := range c.Entries {
		for _, image := range imagesIn(&c.Entries[i]) {
			images[image] = true
		}
	}
	delete(images, "")
	return images
}

func imagesIn(entry *contents.Entry) []string {
	if strings.HasPrefix(entry.Name, "/etc/containers/") || strings.HasPrefix(entry.Name, policiesDir+"/") {
		return nil // signature policies name images that no node need have
	}
	data, _ := entry.Data() // content that does not decode names no image
	text, isList := string(data), path.Dir(entry.Name) == addons.ListDir
	if !isList && !strings.Contains(text, "@sha256:") {
		return nil
	}
	isSeparator := func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`=,;()[]{}<>\\", r) }
	var images []string
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		word = strings.TrimPrefix(word, "docker://")
		if (isList || strings.Contains(word, "@")) && imagename.IsPullSpec(word) {
			images = append(images, word)
		}
	}
	return images
}
