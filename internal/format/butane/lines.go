package butane

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// trace gives a MachineConfig that was just made the lines of its source. A field
// that Butane made up, such as a file of a tree, has the line of its nearest parent.
func trace(made, source *doc.Node) {
	follow(made, source)
	spec := made.Get("spec")
	if settings := source.Get("openshift"); spec != nil && settings != nil {
		follow(spec, settings)
	}
	if config := made.Get("spec", "config"); config != nil {
		follow(config, source)
	}
	if version := made.Get("spec", "config", "ignition", "version"); version != nil {
		version.Line = int32(source.LineOf("version"))
	}
}

func follow(made, source *doc.Node) {
	made.Line = source.Line
	byIdentity := map[string]*doc.Node{}
	for i := range source.Items {
		byIdentity[identity(source, i)] = &source.Items[i]
	}
	for i := range made.Items {
		origin := byIdentity[identity(made, i)]
		if origin == nil && made.Items[i].Key == "source" {
			origin = firstOf(source, "inline", "local")
		}
		if origin == nil {
			origin = &doc.Node{Line: source.Line}
		}
		follow(&made.Items[i], origin)
	}
}

// identity is what an item is known by in both trees: its key, whether in snake
// case or camel case; or in a list its path, name or device; or else its place.
func identity(parent *doc.Node, i int) string {
	item := &parent.Items[i]
	if parent.Kind == doc.Map {
		return strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(item.Key, "_local"), "_", ""))
	}
	if name := firstOf(item, "path", "name", "device"); name != nil {
		return name.Text
	}
	return doc.Index("", i)
}

func firstOf(n *doc.Node, keys ...string) *doc.Node {
	for _, key := range keys {
		if value := n.Get(key); value != nil {
			return value
		}
	}
	return nil
}
