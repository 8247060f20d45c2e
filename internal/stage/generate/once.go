package generate

import (
	"fmt"
	"maps"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// madeOnce is a default that a controller creates if it is absent, and never updates.
type madeOnce struct {
	*merge.Fragment
	// marker names the ConfigMap that keeps a deleted one from being made again. Without one, each start makes it.
	marker string
}

// defaults returns those of this release.
func (g Generator) defaults() []madeOnce {
	var all []madeOnce
	for _, pool := range g.Pools {
		for _, d := range crio.Defaults(pool.Name, g.Rules) {
			all = append(all, madeOnce{fragment(d.Name, pool.Name, manifests.Object{}, d.File), d.Marker})
		}
		isPinned := g.Rules.PinsAutoSizing() && (pool.Name == names.Master || pool.Name == names.Worker)
		if isPinned || g.Rules.PinsAutoSizingInEveryPool() {
			f := fragment(names.AutoSizing(pool.Name), pool.Name, manifests.Object{}, kubelet.FixedSizing())
			all = append(all, madeOnce{Fragment: f})
		}
	}
	return all
}

func (g Generator) installDefaults() []*merge.Fragment {
	var made []*merge.Fragment
	for _, d := range g.defaults() {
		made = append(made, d.Fragment)
	}
	return made
}

// syncDefaults makes the defaults that are due, and deletes those that this release withdraws.
func (c *controllers) syncDefaults() {
	runtimeSyncs := c.events.Restart || c.events.touch(ofKind(kindOf(names.Runtime)))
	if runtimeSyncs && c.Rules.DropsRuncPin() && c.markers[runcMarker] {
		delete(c.held, names.RuncPin(names.Master))
		delete(c.held, names.RuncPin(names.Worker))
		delete(c.markers, runcMarker)
	}
	marked := maps.Clone(c.markers)
	for _, d := range c.defaults() {
		isDue := c.events.Restart
		if d.marker != "" {
			isDue = runtimeSyncs && !marked[d.marker]
			c.markers[d.marker] = marked[d.marker] || isDue
		}
		if isDue && c.held[d.Name] == nil {
			c.held[d.Name] = d.Fragment
		}
	}
	if !c.events.Restart || !c.Rules.DropsCustomAutoSizing() {
		return
	}
	for _, pool := range c.Pools {
		if pool.Name != names.Master && pool.Name != names.Worker {
			delete(c.held, names.AutoSizing(pool.Name))
		}
	}
}

const runcMarker = "crio-default-container-runtime"

// installPreBuilt makes a MachineConfig for each pool that starts from an image built elsewhere.
func (g Generator) installPreBuilt(log *report.Log) []*merge.Fragment {
	if !g.Rules.HasPreBuiltImages() {
		return nil
	}
	var made []*merge.Fragment
	for _, config := range objects.Distinct(g.Input.MachineOSConfigs, log) {
		isBuilt := config.Annotations["machineconfiguration.openshift.io/current-machine-os-build"] != ""
		if isBuilt && config.Annotations[names.PreBuiltAnnotation] == "" {
			continue
		}
		if f := g.preBuilt(config, log); f != nil {
			made = append(made, f)
		}
	}
	return made
}

// syncPreBuilt follows the operator, which keeps such a MachineConfig as it is while its MachineOSConfig lasts.
func (c *controllers) syncPreBuilt() {
	if !c.Rules.HasPreBuiltImages() {
		return
	}
	wanted := map[string]bool{}
	for _, config := range objects.Distinct(c.Input.MachineOSConfigs, c.log) {
		name := names.PreBuilt(config.Spec.MachineConfigPool.Name)
		wanted[name] = true
		if c.held[name] != nil || config.Annotations[names.PreBuiltAnnotation] == "" {
			continue
		}
		var said report.Log
		f := c.preBuilt(config, &said)
		if c.accept(&said) {
			c.held[name] = f
		}
	}
	// A dump that has no MachineOSConfig may only lack it, so one counts as gone only if it was there before.
	for _, config := range optional.Value(c.events.Before).MachineOSConfigs {
		if name := names.PreBuilt(config.Spec.MachineConfigPool.Name); !wanted[name] {
			delete(c.held, name)
		}
	}
}

// preBuilt returns nil for a config that it reports.
func (g Generator) preBuilt(config manifests.MachineOSConfig, log *report.Log) *merge.Fragment {
	pool, image := config.Spec.MachineConfigPool.Name, config.Annotations[names.PreBuiltAnnotation]
	if !imagename.IsPullSpec(image) || !strings.Contains(image, "@") {
		log.Add(finding.CodeInvalidValue, config.At("metadata.annotations."+names.PreBuiltAnnotation),
			"at install, a MachineOSConfig must name a pre-built image by digest",
			"set the annotation to registry/repository@sha256:DIGEST")
		return nil
	}
	if !g.hasPool(pool) {
		log.Add(finding.CodeInvalidValue, config.At("spec.machineConfigPool.name"),
			fmt.Sprintf("there is no pool %q", pool), "add the pool, or correct the name")
		return nil
	}
	f := fragment(names.PreBuilt(pool), pool, config.Object)
	f.Config = nil
	f.Spec.OSImageURL = image
	f.Annotations = map[string]string{names.PreBuiltAnnotation: image}
	return f
}
