package diagnose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// buildTroubles tells of a pool whose OS image cannot be built in the cluster.
func (c *cluster) buildTroubles(p *pool) []Trouble {
	config := c.osConfigOf(p)
	build := c.currentBuild(config)
	said := cmp.Or(p.condition("ImageBuildDegraded"), p.condition("BuildFailed"))
	if failed := conditionOf(build, "Failed"); failed.Status == "True" {
		said = cmp.Or(said, failed)
	}
	if said.Type == "" {
		return nil
	}
	t := Trouble{Kind: BuildFailed, Pools: []string{p.Name}, Message: c.quote(cmp.Or(said.Message, said.Reason))}
	t.Summary = fmt.Sprintf("the OS image of pool %s cannot be built, so its nodes cannot update", p.Name)
	_, named, _ := strings.Cut(said.Message, "(MachineOSBuild: ")
	named, _, _ = strings.Cut(named, ")")
	if name := cmp.Or(named, nameIn(build)); name != "" { // upstream's GetBuildJobName
		t.mend("Read the build's log", oc("logs", "job", "build-"+name, "-n", operatorNamespace, "--all-containers"))
	}
	if config == nil {
		t.mend("Find the MachineOSConfig that asks for the build",
			command("oc", "get", "machineosconfigs,machineosbuilds"))
		return []Trouble{t}
	}
	name := nameIn(config)
	t.notef("MachineOSConfig %s asks for the build.", name)
	if target := config.Str("spec", "renderedImagePushSpec"); target != "" {
		t.notef("It pushes to %s with the secret %s.", c.quote(target),
			config.Str("spec", "renderedImagePushSecret", "name"))
	}
	t.mend("Correct its Containerfile or its secrets; once a build succeeds, each node drains and reboots",
		oc("edit", "machineosconfig", name))
	// The build controller's updateMachineOSConfig acts on this annotation.
	t.mend("If the cause lay elsewhere, as in the registry, build again; this deletes the failed build and its log",
		oc("annotate", "machineosconfig", name, annotationPrefix+"rebuild="))
	return []Trouble{t}
}

func (c *cluster) osConfigOf(p *pool) *doc.Node {
	for _, name := range slices.Sorted(maps.Keys(c.osConfigs)) {
		if c.osConfigs[name].Str("spec", "machineConfigPool", "name") == p.Name {
			return c.osConfigs[name]
		}
	}
	return nil
}

// currentBuild returns the build that a MachineOSConfig names, or else its newest. Failed ones stay beside it.
func (c *cluster) currentBuild(config *doc.Node) *doc.Node {
	var newest *doc.Node
	for _, build := range c.builds {
		switch {
		case config == nil || build.Str("spec", "machineOSConfig", "name") != nameIn(config):
		case nameIn(build) == config.Str("metadata", "annotations", annotationPrefix+"current-machine-os-build"):
			return build
		case createdAt(build) >= createdAt(newest):
			newest = build
		}
	}
	return newest
}
