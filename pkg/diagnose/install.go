package diagnose

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/fielddiff"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// install is what the bootstrap node rendered from. It is empty unless a log bundle was given.
type install struct {
	manifests.Objects
	pieces []*merge.Fragment
}

func (c *cluster) readInstall() *install {
	objects := collections.Objects(&c.files.Assets) // what can be read is evidence, whatever is wrong with the rest
	// bootkube.sh copies openshift/ into manifests/, so a bundle has those files twice.
	seen := map[string]bool{}
	objects.MachineConfigs = slices.DeleteFunc(objects.MachineConfigs, func(mc manifests.MachineConfig) bool {
		key := mc.Name + string(doc.Encode(mc.Spec).JSON())
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
	return &install{objects, c.parse(objects.MachineConfigs...)}
}

// changedInput is an input that the cluster has otherwise than the install had.
type changedInput struct {
	input
	change string
}

// changesSinceInstall compares a log bundle's manifests with what the dump has of the cluster's objects.
func (c *cluster) changesSinceInstall(p *pool) []changedInput {
	was, is := c.installed(), &c.objects
	if was.Infrastructure == nil && was.Proxy == nil && len(was.pieces) == 0 {
		return nil
	}
	return slices.Concat(
		changedField("Proxy", was.Proxy, c.proxy(p), "status"),
		changedField("Network", was.Network, is.Network, "spec.serviceNetwork", "spec.networkType"),
		changedField("DNS", was.DNS, is.DNS, "spec.baseDomain"),
		changedField("FeatureGate", was.FeatureGate, is.FeatureGate, "spec"),
		changedField("Infrastructure", was.Infrastructure, is.Infrastructure, "status"),
		changedField("APIServer", was.APIServer, is.APIServer, "spec.tlsSecurityProfile"),
		changedField("Node", was.Node, is.Node, "spec"),
		changedField("Image", was.Image, is.Image, "spec.registrySources"),
		c.changedMachineConfigs(p),
	)
}

// changedField compares some fields of an object of config.openshift.io, if both sides have it.
func changedField[T any](kind string, was, is *T, fields ...string) []changedInput {
	if was == nil || is == nil {
		return nil
	}
	var changes []changedInput
	for _, d := range fielddiff.Compare(doc.Encode(was), doc.Encode(is), fielddiff.Options{}) {
		if slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(d.Field, field) }) {
			changes = append(changes, changedInput{configInput(kind), d.String()})
		}
	}
	return changes
}

// proxy returns the cluster's Proxy. A log bundle lacks it, but the pool's config has its values.
func (c *cluster) proxy(p *pool) *manifests.Proxy {
	target := c.rendered[p.target()]
	if c.objects.Proxy != nil || target == nil {
		return c.objects.Proxy
	}
	data, found := ignition.FileData(c.parse(*target)[0].Config, proxyPath)
	if !found {
		return nil
	}
	values := map[string]string{}
	for line := range strings.Lines(string(data)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[name] = value
	}
	status := manifests.ProxyStatus{
		HTTPProxy: values["HTTP_PROXY"], HTTPSProxy: values["HTTPS_PROXY"], NoProxy: values["NO_PROXY"],
	}
	return &manifests.Proxy{Status: status}
}

func (c *cluster) changedMachineConfigs(p *pool) []changedInput {
	if len(c.pieces()) == 0 {
		return nil
	}
	earlier := map[string]*merge.Fragment{}
	was := merge.Select(p.MachineConfigPool, c.installed().pieces)
	for _, f := range was {
		earlier[f.Name] = f
	}
	var changes []changedInput
	for _, f := range c.selected(p) {
		old := earlier[f.Name]
		delete(earlier, f.Name)
		if old != nil {
			changes = append(changes, c.edited(old, f)...)
		} else if in, isNew := c.addedInput(f); isNew {
			changes = append(changes, changedInput{in, "it was added"})
		}
	}
	for _, f := range was {
		if earlier[f.Name] != nil {
			changes = append(changes, changedInput{input{name: "MachineConfig " + f.Name}, "the cluster lacks it"})
		}
	}
	return changes
}

func (c *cluster) edited(old, now *merge.Fragment) []changedInput {
	changes, _ := c.compare(&old.MachineConfig, &now.MachineConfig) // a broken one fails the render, which says so
	var items []string
	for _, change := range slices.DeleteFunc(changes, isSpelling) {
		items = append(items, change.Name)
	}
	if len(items) == 0 {
		return nil
	}
	return []changedInput{{objectInput("MachineConfig", now.Name), "it differs in " + inWords(items)}}
}

// isSpelling knows the difference that the API server makes by dropping empty fields.
func isSpelling(change diff.Change) bool {
	return change.Kind == "field" && change.Action == "encoding"
}

// addedInput returns the object behind a MachineConfig that the install lacks, and whether the install lacks that too.
func (c *cluster) addedInput(f *merge.Fragment) (input, bool) {
	if !isGenerated(f) {
		return objectInput("MachineConfig", f.Name), true
	}
	had := map[string]bool{}
	for _, config := range c.installed().KubeletConfigs {
		had["KubeletConfig "+config.Name] = true
	}
	for _, config := range c.installed().RuntimeConfigs {
		had["ContainerRuntimeConfig "+config.Name] = true
	}
	in, found := configBehind(f)
	return in, found && !had[in.name]
}
