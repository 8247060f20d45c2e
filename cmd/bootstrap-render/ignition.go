package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
)

func ignitionCommand() command {
	return command{
		name: "ignition", usage: "SOURCE --pool NAME --node-kubeconfig FILE [FLAGS]", minArgs: 1, maxArgs: 1,
		summary: "Print the Ignition config that the machine-config server sends to a node",
		example: "ignition out --pool master --node-kubeconfig auth/kubeconfig-kubelet > master.ign",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var request server.Request
			flags.StringVar(&request.Pool, "pool", "", "the `NAME` of the node's pool")
			kubeconfig := flags.String("node-kubeconfig", "", "the kubeconfig `FILE` with which the node asks to join")
			flags.StringVar(&request.Spec, "spec", "", "the Ignition spec's `VERSION` (default the release's own)")
			showSecrets := flags.Bool("show-secrets", false, "print the config on a terminal too")
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				if err := require(flags, "pool", "node-kubeconfig"); err != nil {
					return err
				}
				answer, err := c.serve(args[0], *kubeconfig, request)
				if err != nil {
					return err
				}
				return c.printSecret(answer.Config, *showSecrets)
			}
		},
	}
}

func (c *console) serve(source, kubeconfig string, request server.Request) (*server.Answer, error) {
	if err := readsStdinOnce(source, kubeconfig); err != nil {
		return nil, err
	}
	opened, err := new(sourceFlags).open(c, source)
	if err != nil {
		return nil, err
	}
	data, err := c.readSmallFile(kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("%w; give --node-kubeconfig a file that can be read", err)
	}
	request.Kubeconfig = manifests.Blob{Data: data, From: finding.Place{File: kubeconfig}}
	answer, err := server.Ignition(opened[0], request)
	if err != nil {
		return nil, err
	}
	return answer, c.accept(answer.Findings)
}

// readSmallFile takes "-" for standard input.
func (c *console) readSmallFile(path string) ([]byte, error) {
	source := c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		source = file
	}
	const limit = 1 << 20
	data, err := io.ReadAll(io.LimitReader(source, limit+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is past the limit of 1 MiB", path)
	}
	return data, err
}

// printSecret makes a file private before it writes to it, and keeps off a terminal unless asked.
func (c *console) printSecret(data []byte, onTerminal bool) error {
	if file, ok := c.stdout.(*os.File); ok {
		if isTerminal(file) && !onTerminal {
			return usageError("the config holds the pull secret and a kubeconfig; " +
				"send it to a file or a pipe, or give --show-secrets")
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if err := file.Chmod(0o600); err != nil {
				return fmt.Errorf("cannot make the output private: %w; write to a file of your own", err)
			}
		}
	}
	_, c.writeErr = c.stdout.Write(append(data, '\n'))
	return nil
}
