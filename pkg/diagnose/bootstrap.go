package diagnose

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
)

// bootstrapTroubles has what a log bundle shows of an install that failed before it had nodes.
func (c *cluster) bootstrapTroubles() []Trouble {
	files := c.files
	// A render that failed once and then served a config is no cause: bootkube.sh starts over until it gets through.
	hasRendered := files.ServerStarted || len(c.nodes) > 0
	switch {
	case !files.Bundle:
		return nil
	case len(c.objects.Nodes) > 0:
		return c.distrustedServer()
	case files.BootstrapFailure.Text != "" && !hasRendered:
		t := c.failedBootstrap()
		t.Message = c.quote(files.BootstrapFailure.Text)
		t.Evidence = slices.Insert(t.Evidence, 0, "The message is from "+files.BootstrapFailure.File+".")
		return []Trouble{t}
	case !hasRendered && len(c.manifestErrors()) > 0:
		return []Trouble{c.failedBootstrap()}
	}
	if files.BootstrapEnded && len(c.failedStages()) == 0 {
		const summary = "bootkube.sh succeeded, so the control plane came up, but the bundle has none of its Nodes"
		t := Trouble{Kind: NotCollected, Summary: summary}
		t.mend("For what came after, gather the cluster's objects, and diagnose those",
			command("oc", "adm", "must-gather"))
		return []Trouble{t}
	}
	return append(slices.Concat(c.expiredInstall(), c.distrustedServer()), c.noAPI())
}

// installAnew needs an empty folder: the installer reuses the certificates that it finds in its own.
func installAnew(t *Trouble, when string) {
	t.mend(when+", put a copy of install-config.yaml in an empty folder, make the Ignition configs anew, and install "+
		"every machine again from those", command("openshift-install", "create", "ignition-configs",
		"--dir=new-install"))
}

func (c *cluster) expiredInstall() []Trouble {
	said := c.files.Expired
	if said.Text == "" {
		return nil
	}
	t := Trouble{Kind: Certificates, Summary: "the install's certificates have expired", Message: c.quote(said.Text)}
	t.notef("The message is from %s.", said.File)
	t.mend("Check the machines' clocks against the times in the message")
	if strings.Contains(said.Text, " is before ") {
		t.Summary = "the install's certificates are not valid yet, so a clock is wrong"
	} else {
		t.notef("Some last only 24 hours from when the installer made them.")
		installAnew(&t, "If the clocks are right")
	}
	return []Trouble{t}
}

func (c *cluster) distrustedServer() []Trouble {
	addresses := slices.Sorted(maps.Keys(c.files.Distrusting))
	if len(addresses) == 0 {
		return nil
	}
	said := c.files.Distrusting[addresses[0]]
	t := Trouble{Kind: Certificates, Summary: "machines refuse the bootstrap node's certificate, so they get no config"}
	t.Message = c.quote(said.Text)
	t.notef("The refusals come from %s, which may be a load balancer (%s).", inWords(addresses), said.File)
	t.notef("Their master.ign is probably from another run of the installer than bootstrap.ign, or a clock is wrong.")
	t.mend("Check their clocks, and boot them with the master.ign that was made with this bootstrap.ign")
	installAnew(&t, "If that file is lost")
	return []Trouble{t}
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

// failedStages leaves out the tries of bootkube.sh before the one that ended well.
func (c *cluster) failedStages() []gathered.Line {
	return slices.DeleteFunc(slices.Clone(c.files.FailedStages), func(stage gathered.Line) bool {
		return c.files.BootstrapEnded && path.Base(stage.File) == "bootkube.json"
	})
}

func (c *cluster) noAPI() Trouble {
	files := c.files
	t := Trouble{Kind: NoAPI, Summary: "the log bundle has no Node: the API never came up, or no machine joined it"}
	for _, stage := range c.failedStages() {
		t.notef("%s (%s)", c.quote(stage.Text), stage.File)
	}
	switch {
	case files.ServerAsked:
		t.notef("The bootstrap node rendered the MachineConfigs, and machines asked it for them.")
	case len(files.Distrusting) > 0:
	case files.ServerStarted:
		t.notef("The bootstrap node rendered the MachineConfigs, and no machine asked it for them.")
		t.mend("Check that the control plane machines boot, and can resolve and reach api-int on port 22623")
	}
	if len(c.nodes)+len(files.Distrusting) == 0 && files.Expired.Text == "" {
		t.notef("Nothing in the bundle shows a fault in a MachineConfig.")
		t.mend("Read bootstrap/journals/bootkube.log and release-image.log in the bundle")
	}
	return t
}
