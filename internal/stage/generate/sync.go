package generate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Events is what happens to a cluster. A controller makes only what an event of its own calls for.
type Events struct {
	// Changed and Deleted are users' objects. Before has the config objects as they were, if there are any such.
	Changed, Deleted []manifests.Object
	Before           *manifests.Objects
	// Restart is set when the controllers start, as they do after an upgrade or a change of feature gates.
	Restart bool
	// Upgrade is set when those that start are of another payload.
	Upgrade bool
	// Reprint is set when something changes that the templates print.
	Reprint bool
	// Refresh has what the controllers always keep current made again, so that work which they still owe shows.
	Refresh bool
	Retries Retries
}

func ofKind(kind string) func(manifests.Object) bool {
	return func(o manifests.Object) bool { return o.Kind == kind }
}

func named(kind, name string) func(manifests.Object) bool {
	return func(o manifests.Object) bool { return o.Kind == kind && o.Name == name }
}

// touch reports whether such an object is changed or deleted.
func (e Events) touch(such func(manifests.Object) bool) bool {
	return slices.ContainsFunc(e.Changed, such) || slices.ContainsFunc(e.Deleted, such)
}

func (e Events) changed(kind, name string) bool {
	return slices.ContainsFunc(e.Changed, named(kind, name))
}

func (e Events) deleted(kind, name string) bool {
	return slices.ContainsFunc(e.Deleted, named(kind, name)) && !e.changed(kind, name)
}

// Outcome is a cluster once its controllers have settled.
type Outcome struct {
	Memory Memory
	// Waits says, by pool, what keeps the render controller from rendering it.
	Waits map[string][]string
	// Rejected has the faults for which a controller rejects an object.
	Rejected finding.List
	// Remade has each family of which something was made anew.
	Remade map[names.Family]bool
	// Rewritten has the MachineConfigs of whose change the render controller takes notice,
	// and TakenOver those that one config has written over another's, of which it takes none.
	Rewritten, TakenOver map[string]bool
	// Retriable names each failed sync whose outcome rests on Events.Retries.
	Retriable []string
}

// controllers is one round of their work, on a copy of the memory.
type controllers struct {
	Generator
	Memory
	events Events
	bases  map[string]*kubeletBase
	log    *report.Log

	// writers has the config that wrote each MachineConfig in this round.
	writers   map[string]*config
	rejected  finding.List
	remade    map[names.Family]bool
	retriable []string
}

// Sync does what a cluster's controllers do about the events, and reports the leftovers.
func (g Generator) Sync(past Memory, events Events, log *report.Log) Outcome {
	c := &controllers{
		Generator: g, Memory: past.clone(), events: events, bases: g.kubeletBases(), log: log,
		writers: map[string]*config{}, remade: map[names.Family]bool{},
	}
	c.syncTemplates()
	c.syncDefaults()
	c.syncPreBuilt()
	kubeletConfigs := c.syncKubelet()
	runtimeConfigs := c.syncConfigs(names.Runtime, g.runtimeConfigs(log), events.Restart)
	c.syncRegistries()
	c.syncCredentials()

	configs := slices.Concat(kubeletConfigs, runtimeConfigs)
	if events.Upgrade {
		c.carryOverForeign()
	}
	if g.Rules.Promised() {
		c.reportLeftovers(configs)
	}
	return Outcome{
		Memory: c.Memory, Waits: c.waits(configs), Rejected: c.rejected, Remade: c.remade,
		Rewritten: c.rewrites(past), TakenOver: c.takeovers(), Retriable: c.retriable,
	}
}

// accept passes on what was said of an object, and reports whether its controller takes it.
func (c *controllers) accept(said *report.Log) bool {
	c.rejected = append(c.rejected, said.Refusals()...)
	c.log.Append(slices.DeleteFunc(said.Findings(), report.Refuses)...)
	return !said.Refused()
}

// update stores a MachineConfig. Where there is one of its name, a controller replaces only the Ignition config.
func (c *controllers) update(made *merge.Fragment) {
	f := c.stamped(made)
	if held := c.held[f.Name]; held != nil {
		f.Labels, f.Source, f.Spec = held.Labels, held.Source, held.Spec
		f.Spec.Config = nil
	}
	if f.Name == names.FromNodeConfig(f.Role()) {
		f.Spec.KernelArguments = made.Spec.KernelArguments
	}
	c.held[f.Name] = f
	c.remade[f.Family()] = true
}

// syncTemplates follows the template controller, which undoes every edit but one to a field that it leaves empty.
// Where it does not watch its output, an edit or a deletion lasts until it has another reason to work.
func (c *controllers) syncTemplates() {
	isDue := c.Rules.RestoresTemplateOutput() || c.events.Restart || c.events.Reprint
	for _, made := range c.Templated {
		f, held := c.stamped(made), c.held[made.Name]
		if !isDue && (held == nil || c.events.changed("MachineConfig", f.Name)) {
			continue
		}
		if held != nil {
			f.Spec.KernelType = cmp.Or(f.Spec.KernelType, held.Spec.KernelType)
		}
		c.held[f.Name] = f
	}
}

// carryOverForeign keeps through an upgrade the MachineConfigs whose other sources the input lacks.
func (c *controllers) carryOverForeign() {
	for _, f := range c.MachineConfigs() {
		_, isOfConfig := ownerOf(f)
		isForeign := f.Family() == names.NotGenerated || f.Family() == names.Credentials
		if isForeign && len(f.OwnerReferences) > 0 && !isOfConfig && c.isOutdated(f) {
			c.carryOver(f, "give the release's templates, and the object")
		}
	}
}

// carryOver lets a MachineConfig stand for the one that the new controller makes from an object that is not known.
func (c *controllers) carryOver(f *merge.Fragment, remedy string) {
	owner := f.OwnerReferences[0]
	message := fmt.Sprintf("the cluster regenerates this from the %s %s, but here it is kept as it is",
		owner.Kind, owner.Name)
	c.log.Add(finding.CodeIncompleteInput, f.At(""), message, remedy)
	c.held[f.Name] = c.stamped(f)
}

func (c *controllers) isOutdated(f *merge.Fragment) bool {
	return stampOf(f) != "" && stampOf(f) != c.Stamp
}

// deleteOutdated does what a controller does after each success: it deletes what another version made under its names.
func (c *controllers) deleteOutdated(family names.Family, prefix string) {
	maps.DeleteFunc(c.held, func(name string, f *merge.Fragment) bool {
		return f.Family() == family && strings.HasPrefix(name, prefix) && stampOf(f) != c.Stamp
	})
}

// waits finds the pools that a failed config selects, or that have a MachineConfig of another controller version.
func (c *controllers) waits(configs []*config) map[string][]string {
	waits := map[string][]string{}
	for _, pool := range c.Pools {
		isNew := pool.Spec.Configuration.Name == ""
		heedsConfigs := c.Rules.WaitsForConfigs() && (!isNew || c.Rules.NewPoolsWaitForConfigs())
		for _, config := range configs {
			failure := c.records[config.key()].failure
			if heedsConfigs && failure != "" && config.holdsUp(&pool) {
				reason := fmt.Sprintf("%s %s has failed: %s", kindOf(config.family), config.Name, failure)
				waits[pool.Name] = append(waits[pool.Name], reason)
			}
		}
		for _, f := range merge.Select(&pool, c.MachineConfigs()) {
			if c.isOutdated(f) {
				reason := fmt.Sprintf("MachineConfig %s is of another controller version, %s", f.Name, stampOf(f))
				waits[pool.Name] = append(waits[pool.Name], reason)
			}
		}
	}
	return waits
}

// holdsUp is wider than selecting: to the render controller, a selector of {} or an invalid one concerns every pool.
func (c *config) holdsUp(pool *manifests.MachineConfigPool) bool {
	var said report.Log
	objects.CheckSelector(&c.Object, poolSelectorField, c.selector, &said)
	return c.selector.Matches(pool.Labels) || (c.selector != nil && c.selector.Empty()) || said.Refused()
}

// sameFiles reports whether two MachineConfigs write the same text to the same paths.
func sameFiles(a, b *merge.Fragment) bool {
	files, others := optional.Value(a.Config).Storage.Files, optional.Value(b.Config).Storage.Files
	return slices.EqualFunc(files, others, func(file, other types.File) bool {
		return file.Path == other.Path && optional.Value(file.Contents.Source) == optional.Value(other.Contents.Source)
	})
}
