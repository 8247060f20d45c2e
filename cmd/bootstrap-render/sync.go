package main

import (
	"cmp"
	"slices"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func syncCommand() command {
	return command{
		name: "sync", usage: "(--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Render what a cluster's sync loop does, or would after a change",
		example: "sync --cluster must-gather --apply 50-worker-chrony.yaml --dest-dir next",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			s := &syncFlags{}
			s.cluster.declare(flags)
			flags.StringVar(&s.templates, "templates", "", "`DIR` of the release's templates; without it, the cluster's generated MachineConfigs are reused")
			flags.StringVar(&s.payload, "release-manifests", "", "`DIR` of a payload to render in place of the cluster's")
			flags.StringVar(&s.image, "release-image", "", "that payload's pull spec (`REF`)")
			flags.StringArrayVar(&s.changes, "apply", nil, "render as if this `FILE` were applied; may be repeated")
			dest := destFlag(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				result, err := s.render(c)
				if err != nil {
					return err
				}
				if err := c.accept(result.Findings); err != nil {
					return err
				}
				if err := save(*dest, "render", result.Files); err != nil {
					return err
				}
				return c.printSync(result)
			}
		},
	}
}

type syncFlags struct {
	cluster                   clusterFlags
	templates, payload, image string
	changes                   []string
}

func (s *syncFlags) render(c *console) (*render.Result, error) {
	collection, err := s.cluster.collect(c)
	if err != nil {
		return nil, err
	}
	collection.Apply(c.collect(s.changes...))
	var upgrade *manifests.Payload
	if s.payload != "" {
		upgrade, _ = manifests.ReadPayload(manifests.Dir(s.payload)) // the render reports the readers' findings
	}
	in, _ := collection.Cluster(upgrade)
	in.Payload.Image = cmp.Or(s.image, in.Payload.Image)
	var opts render.Options
	if s.templates != "" || len(in.Cluster.Generated) == 0 {
		if opts, err = loadTemplates(s.templates); err != nil {
			return nil, err
		}
	}
	return render.Render(in, opts)
}

func (c *console) printSync(result *render.Result) error {
	differs := func(p render.Pool) bool { return p.ClusterName != "" && p.ClusterName != p.Config.Name }
	rows := [][]string{{"POOL", "RENDERS", "CLUSTER HAS", ""}}
	for _, pool := range result.Pools {
		verdict := "same"
		if differs(pool) {
			verdict = "differs"
		} else if pool.ClusterName == "" {
			verdict = ""
		}
		rows = append(rows, []string{pool.Name, pool.Config.Name, cmp.Or(pool.ClusterName, "-"), verdict})
	}
	if c.wantsJSON() {
		printJSON(c, reportOf(result))
	} else {
		c.table(rows)
	}
	return differsIf(slices.ContainsFunc(result.Pools, differs))
}

func differsIf(differs bool) error {
	if differs {
		return errDiffers
	}
	return nil
}
