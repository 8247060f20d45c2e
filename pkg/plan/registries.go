package plan

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// A node's daemon compares the old and the new registries.conf to learn whether it must drain. It parses both
// without decompressing them. No other file of a MachineConfig is read that way.

func (m move) changesRegistries() bool {
	return slices.Contains(m.items, merge.Item{Kind: merge.File, Name: names.RegistriesPath})
}

func (m move) drainsForRegistries() bool {
	if !m.changesRegistries() {
		return false
	}
	before, _ := ignition.FileData(&m.before.Config, names.RegistriesPath)
	after, _ := ignition.FileData(&m.after.Config, names.RegistriesPath)
	return registries.NeedsDrain(before, after)
}

// compressedRegistries says why a move degrades the node, or returns "". The daemon does not
// look at the file if it drains anyway, or if the cluster has a rule of its own for the file.
func (c *cluster) compressedRegistries(m move) string {
	if !m.changesRegistries() || c.hasRuleForRegistries() {
		return ""
	}
	_, wanted := c.policies(false)
	if slices.ContainsFunc(m.disruptions(wanted), func(d disruption) bool { return d.cost() >= drain }) {
		return ""
	}
	const why = ", and the daemon parses it without decompressing, which degrades the node; "
	switch {
	case m.after.compresses(names.RegistriesPath):
		return names.RegistriesPath + " is compressed" + why +
			`store it uncompressed (in Butane, compression: ""), or use a file in registries.conf.d`
	case m.before.compresses(names.RegistriesPath):
		return names.RegistriesPath + " is compressed in the config that the nodes run" + why +
			"make this change together with one that reboots the nodes"
	}
	return ""
}

func (c *cluster) hasRuleForRegistries() bool {
	hasRule := func(settings *manifests.MachineConfiguration) bool {
		isIt := func(r rule) bool { return r.Path == names.RegistriesPath }
		return settings != nil && slices.ContainsFunc(settings.Spec.NodeDisruptionPolicy.Files, isIt)
	}
	return c.readsPolicies() && (hasRule(c.settings) || hasRule(c.wantedSettings))
}

func (c *config) compresses(path string) bool {
	for _, f := range c.Config.Storage.Files {
		if f.Path == path {
			return optional.Value(f.Contents.Compression) != ""
		}
	}
	return false
}
