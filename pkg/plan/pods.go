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
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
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
		if e.Kind == merge.File && strings.HasPrefix(e.Name, names.StaticPodDir) {
			data, _ := e.Data() // a file that does not decode is among the refusals
			pods[e.Name] = parsePod(strings.TrimPrefix(e.Name, names.StaticPodDir), data)
		}
	}
	return pods
}

func parsePod(file string, data []byte) *staticPod {
	root, _ := doc.ParseOne(data) // a file that is no pod has no images, and is compared as text
	pod := &staticPod{text: string(data)}
	pod.name = cmp.Or(root.Str("metadata", "name"), strings.TrimSuffix(file, path.Ext(file)))
	pod.container = cmp.Or(root.Str("metadata", "labels", addons.ContainerLabel), pod.name)
	for _, container := range slices.Concat(root.Each("spec", "initContainers"), root.Each("spec", "containers")) {
		pod.images = append(pod.images, container.Str("image"))
	}
	slices.Sort(pod.images)
	pod.images = slices.Compact(pod.images)
	return pod
}

func (c *config) hasContainer(name string) bool {
	for _, pod := range c.pods {
		if pod.container == name {
			return true
		}
	}
	return false
}

// podSteps holds steps by the name of their container.
type podSteps map[string][]Step

func (s podSteps) add(pod *staticPod, action, reason string) {
	s[pod.container] = append(s[pod.container], Step{Action: action, Name: pod.name, Reason: reason})
}

// addPodSteps goes container by container, and takes a container's old pods away before it adds new ones.
func addPodSteps(pool *Pool, moves []move) {
	steps := podSteps{}
	for _, m := range moves {
		steps.addRemovals(m)
	}
	for _, m := range moves {
		steps.addAdditions(m)
	}
	changed := slices.Sorted(maps.Keys(steps))
	for _, container := range changed {
		for _, step := range steps[container] {
			pool.addStep(step)
		}
	}
	if len(changed) > 0 {
		reason := "the kubelet picks up the changed static pods of " + strings.Join(changed, ", ")
		pool.addStep(Step{Action: "restart", Reason: reason})
	}
}

const reshaped = "its system container is split into different pods"

func (s podSteps) addRemovals(m move) {
	for _, file := range slices.Sorted(maps.Keys(m.before.pods)) {
		switch old, now := m.before.pods[file], m.after.pods[file]; {
		case now == nil && m.after.hasContainer(old.container):
			s.add(old, "uninstall", reshaped)
		case now == nil:
			s.add(old, "uninstall", "the new config does not have this static pod")
		case !slices.Equal(old.images, now.images):
			s.add(old, "uninstall", "another version replaces it")
		}
	}
}

func (s podSteps) addAdditions(m move) {
	for _, file := range slices.Sorted(maps.Keys(m.after.pods)) {
		switch old, now := m.before.pods[file], m.after.pods[file]; {
		case old == nil && m.before.hasContainer(now.container):
			s.add(now, "install", reshaped)
		case old == nil:
			s.add(now, "install", "this static pod is new")
		case !slices.Equal(old.images, now.images):
			s.add(now, "install", "its new version is "+secrets.Mask(strings.Join(now.images, ", ")))
		case old.text != now.text:
			s.add(now, "update", "it changes in place, at the same version")
		}
	}
}
