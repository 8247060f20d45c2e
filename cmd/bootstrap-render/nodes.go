package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/nodes"
)

func nodesCommand() command {
	return command{
		name: "nodes", usage: "--addons FILE [--kubeconfig FILE] [FLAGS]",
		summary: "Wait for nodes to join, then label them and set whether they are schedulable",
		example: "nodes --addons addons.yaml --kubeconfig auth/kubeconfig --node-timeout 10m",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			opts := nodes.Options{
				APIWait:  nodes.DefaultAPIWait,
				NodeWait: nodes.DefaultNodeWait,
				Progress: func(text string) { c.noticef("%s", text) },
			}
			file := flags.String("addons", "", "the add-ons `FILE`")
			flags.StringVar(&opts.Kubeconfig, "kubeconfig", "",
				"the admin's kubeconfig `FILE` (default $KUBECONFIG, "+
					"else the bootstrap host's, a master's or ~/.kube/config)")
			flags.Var((*wait)(&opts.APIWait), "api-timeout", "how long to wait for the API to be ready")
			flags.Var((*wait)(&opts.NodeWait), "node-timeout", "how long to wait for the nodes to register")
			flags.BoolVar(&opts.DryRun, "dry-run", false, "say what would change, and change nothing")
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				if opts.Kubeconfig == "" {
					opts.Kubeconfig = findKubeconfig()
				}
				if err := require(flags, "addons"); err != nil {
					return err
				}
				addons, err := manifests.ReadAddons(manifests.Locate(*file))
				if err != nil {
					return err
				}
				ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
				defer stop()
				outcomes, err := nodes.Apply(ctx, addons, opts)
				if err != nil {
					return err
				}
				return c.printNodes(outcomes, opts.DryRun)
			}
		},
	}
}

// wait is a duration flag that takes a bare number for seconds.
type wait time.Duration

func (w *wait) Type() string   { return "DURATION" }
func (w *wait) String() string { return strconv.Itoa(int(time.Duration(*w).Seconds())) + "s" }

func (w *wait) Set(text string) error {
	if _, err := strconv.Atoi(text); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("write a duration such as 90s or 10m")
	}
	*w = wait(max(d, time.Nanosecond)) // zero asks once, and is not the default
	return nil
}

func findKubeconfig() string {
	if paths := filepath.SplitList(os.Getenv("KUBECONFIG")); len(paths) > 0 {
		return paths[0]
	}
	for _, path := range []string{
		"/opt/openshift/auth/kubeconfig",
		"/etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/lb-int.kubeconfig",
	} {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	home, _ := os.UserHomeDir() // with none, the path is reported as missing
	return filepath.Join(home, ".kube", "config")
}

type nodesReport struct {
	DryRun bool            `json:"dryRun"`
	Nodes  []nodes.Outcome `json:"nodes"`
}

func (c *console) printNodes(outcomes []nodes.Outcome, dryRun bool) error {
	verb := string(nodes.Changed)
	if dryRun {
		verb = "would change"
	}
	var rows [][]string
	byState := map[nodes.State][]string{}
	for _, o := range outcomes {
		byState[o.State] = append(byState[o.State], o.Name)
		if o.State == nodes.Changed {
			rows = append(rows, []string{o.Name, verb, strings.Join(o.Changes, ", ")})
		} else {
			rows = append(rows, []string{o.Name, string(o.State), o.Reason})
		}
	}
	changed, unchanged, failed := len(byState[nodes.Changed]), len(byState[nodes.Unchanged]), byState[nodes.Failed]
	if c.wantsJSON() {
		printJSON(c, nodesReport{dryRun, orEmpty(outcomes)})
		return differsIf(len(failed) > 0)
	}
	c.table(rows)
	switch {
	case len(failed) > 0:
		c.printf("%d %s, %d unchanged, %d failed: %s\n",
			changed, verb, unchanged, len(failed), strings.Join(failed, ", "))
	case changed > 0:
		c.printf("%d %s, %d unchanged\n", changed, verb, unchanged)
	default:
		c.printf("nothing changed: %d already as wanted\n", unchanged)
	}
	return differsIf(len(failed) > 0)
}
