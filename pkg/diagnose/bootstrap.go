package diagnose

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
)

// bootstrapTroubles has what a log bundle shows of an install that failed before it had nodes.
func (c *cluster) bootstrapTroubles() []Trouble {
	files := c.files
	// A render that failed once and then served a config is no cause: bootkube.sh starts over until it gets through.
	hasRendered := files.ServerStarted || len(c.nodes) > 0
	switch {
	case !files.Bundle || len(c.objects.Nodes) > 0:
		return nil
	case files.BootstrapFailure.Text != "" && !hasRendered:
		t := c.failedBootstrap()
		t.Message = c.quote(files.BootstrapFailure.Text)
		t.Evidence = slices.Insert(t.Evidence, 0, "The message is from "+files.BootstrapFailure.File+".")
		return []Trouble{t}
	case !hasRendered && len(c.manifestErrors()) > 0:
		return []Trouble{c.failedBootstrap()}
	}
	return []Trouble{c.noAPI()}
}

func (c *cluster) failedBootstrap() Trouble {
	const summary = "the bootstrap node could not render the MachineConfigs, so no node can boot"
	t := Trouble{Kind: BootstrapFailed, Summary: summary, Evidence: c.manifestErrors()}
	t.mend("Correct the manifests, check them in the installer's folder, and install again",
		command("bootstrap-render", "check", "manifests", "openshift"))
	return t
}

// manifestErrors returns the findings in the install's manifests that rule out a render.
func (c *cluster) manifestErrors() []string {
	var found []string
	for _, f := range check.Objects(c.installed().Objects, check.Options{}) {
		if report.Refuses(f) {
			found = append(found, f.String())
		}
	}
	return found
}

func (c *cluster) noAPI() Trouble {
	files := c.files
	t := Trouble{Kind: NoAPI, Summary: "the log bundle has no Node: the API never came up, or no machine joined it"}
	for _, stage := range files.FailedStages {
		t.notef("%s (%s)", c.quote(stage.Text), stage.File)
	}
	switch {
	case files.ServerAsked:
		t.notef("The bootstrap node rendered the MachineConfigs, and machines asked it for them.")
	case files.ServerStarted:
		t.notef("The bootstrap node rendered the MachineConfigs, and no machine asked it for them.")
		t.mend("Check that the control plane machines boot, and can resolve and reach api-int on port 22623")
	}
	if len(c.nodes) == 0 {
		t.notef("Nothing in the bundle shows a fault in a MachineConfig.")
		t.mend("Read bootstrap/journals/bootkube.log and release-image.log in the bundle")
	}
	return t
}
