package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inject"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func injectCommand() command {
	return command{
		name: "inject", usage: "IGNITION --dest FILE [FLAGS]", minArgs: 1, maxArgs: 1,
		summary: "Write a bootstrap.ign whose bootkube.sh renders the MachineConfigs with this program",
		example: "inject install/bootstrap.ign --dest install/bootstrap.ign",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			dest := flags.String("dest", "", "`FILE` to write, with mode 0600; it may be IGNITION itself")
			binary := flags.String("binary", "", "`FILE` of bootstrap-render for the node (default this program)")
			address := flags.String("binary-url", "",
				"`URL` from which the node downloads that binary, in place of embedding it; an ISO needs this")
			addons := flags.String("addons", "", "the add-ons `FILE`")
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) (err error) {
				if err := require(flags, "dest"); err != nil {
					return err
				}
				if *dest == "-" {
					return usageError("the config holds the cluster's keys, so it is not printed; give --dest a file")
				}
				if *binary == "" {
					if *binary, err = os.Executable(); err != nil {
						return usageError("cannot find this program's own file; give --binary")
					}
				}
				result, err := inject.Ignition(manifests.Locate(args[0]), inject.Options{
					Binary: manifests.Locate(*binary), BinaryURL: *address,
					Addons: manifests.Locate(*addons), Now: time.Now(),
				})
				if err != nil {
					return err
				}
				if err := c.deliverInjected(result, *dest); err != nil {
					return err
				}
				if *address != "" && !c.wantsJSON() {
					c.printf("Before the node boots, put %s at the --binary-url. "+
						"If the node finds any other file there, it will not boot.\n", *binary)
				}
				return nil
			}
		},
	}
}

type injectReport struct {
	Dest     string       `json:"dest"`
	Bytes    int          `json:"bytes"`
	Changed  bool         `json:"changed"`
	Findings finding.List `json:"findings"`
}

func (c *console) deliverInjected(result *inject.Result, dest string) error {
	if err := c.accept(result.Findings); err != nil {
		return err
	}
	changed, err := replacePrivateFile(dest, result.Config)
	switch {
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", dest, err)
	case c.wantsJSON():
		printJSON(c, injectReport{dest, len(result.Config), changed, orEmpty(result.Findings)})
	case changed && result.Findings.Has(finding.Warning):
		c.printf("Wrote %s (%d KB). Read the warnings above before you boot from it.\n", dest, len(result.Config)/1000)
	case changed:
		c.printf("Wrote %s (%d KB). Its bootkube.sh renders with bootstrap-render.\n", dest, len(result.Config)/1000)
	default:
		c.printf("Nothing changed: %s already renders with this bootstrap-render.\n", dest)
	}
	return nil
}

// replacePrivateFile gives a file the content and mode 0600. It is the old file or the new at every moment.
func replacePrivateFile(name string, content []byte) (changed bool, err error) {
	const private = 0o600
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return false, errors.New("it is not a regular file; give a file's path as --dest")
		}
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return false, err
		}
		if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, content) {
			return false, os.Chmod(name, private)
		}
	}
	staged, err := os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+"-*") // its mode is 0600
	if err != nil {
		return false, errors.Unwrap(err) // the staged file's name would only confuse
	}
	defer func() { _ = os.Remove(staged.Name()) }() // it is gone after the rename
	_, err = staged.Write(content)
	if err := errors.Join(err, staged.Sync(), staged.Close()); err != nil {
		return false, err
	}
	return true, os.Rename(staged.Name(), name)
}
