package plan

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// staticPod is a file in the kubelet's manifests folder.
type staticPod struct {
	// container is the system container that it is part of, or else its own name.
	name, container string
	// images are its version.
	images []string
	text   string
}

func podsOf(c *contents.Contents) map[string]*staticPod {
	pods := map[string]*staticPod{}
	for _, e := range c.Entries {
		file, ok := strings.CutPrefix(e.Name, names.StaticPodDir)
		if !ok || e.Kind != merge.File {
			continue
		}
		data, _ := e.Data()
		root, _ := doc.ParseOne(data) // a file that is no pod has no images, and is compared as text
		p := &staticPod{name: cmp.Or(root.Str("metadata", "name"), strings.TrimSuffix(file, path.Ext(file))), text: string(data)}
		p.container = cmp.Or(root.Str("metadata", "labels", addons.ContainerLabel), p.name)
		for _, container := range slices.Concat(root.Each("spec", "initContainers"), root.Each("spec", "containers")) {
			p.images = append(p.images, container.Str("image"))
		}
		slices.Sort(p.images)
		p.images = slices.Compact(p.images)
		pods[e.Name] = p
	}
	return pods
}

// podSteps goes container by container, and takes a container's old pods away before it adds new ones.
func (c *change) podSteps() []Step {
	before, after := podsOf(c.before), podsOf(c.after)
	has := func(pods map[string]*staticPod, container string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(pods)), func(p *staticPod) bool { return p.container == container })
	}
	byContainer := map[string][]Step{}
	add := func(p *staticPod, action, reason string) {
		byContainer[p.container] = append(byContainer[p.container], Step{Action: action, Name: p.name, Reason: reason})
	}
	const reshaped = "its container changes form or components"
	for _, file := range slices.Sorted(maps.Keys(before)) {
		switch old, now := before[file], after[file]; {
		case now == nil && has(after, old.container):
			add(old, "uninstall", reshaped)
		case now == nil:
			add(old, "uninstall", "it is no longer wanted")
		case !slices.Equal(old.images, now.images):
			add(old, "uninstall", "another version replaces it")
		}
	}
	for _, file := range slices.Sorted(maps.Keys(after)) {
		switch old, now := before[file], after[file]; {
		case old == nil && has(before, now.container):
			add(now, "install", reshaped)
		case old == nil:
			add(now, "install", "it is absent")
		case !slices.Equal(old.images, now.images):
			add(now, "install", "its new version is "+strings.Join(now.images, ", "))
		case old.text != now.text:
			add(now, "update", "it changes in place, at the same version")
		}
	}
	var steps []Step
	changed := slices.Sorted(maps.Keys(byContainer))
	for _, container := range changed {
		steps = append(steps, byContainer[container]...)
	}
	if len(steps) > 0 {
		steps = append(steps, Step{Action: "restart", Reason: "the kubelet takes up the changes to " + strings.Join(changed, ", ")})
	}
	return steps
}
