package main

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// version is set by the release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

type versionReport struct {
	Version  string   `json:"version"`
	Releases []string `json:"releases"`
}

func versionCommand() command {
	return command{
		name: "version", example: "version -o json",
		summary: "Print the version, and the OpenShift releases that it supports",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			c.outputFlag(flags)
			return func([]string) error {
				if c.wantsJSON() {
					printJSON(c, versionReport{buildVersion(), render.Releases()})
				} else {
					releases := strings.Join(render.Releases(), ", ")
					c.printf("bootstrap-render %s\nmatches releases %s\n", buildVersion(), releases)
				}
				return nil
			}
		},
	}
}
