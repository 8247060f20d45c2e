package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/output"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// destination is the folder that a command writes to, if it has one.
type destination struct {
	dir   string
	flush bool
}

func (d *destination) declare(flags *pflag.FlagSet) {
	d.declareDir(flags)
	flags.BoolVar(&d.flush, "flush", false, "flush each file to disk, so that the output survives a power cut")
}

func (d *destination) declareDir(flags *pflag.FlagSet) {
	flags.StringVar(&d.dir, "dest-dir", "", "write the output to `DIR`; other files in it are kept")
}

// save writes files to the destination. Each owner's stale files are its own to remove.
func (c *console) save(dest destination, owner string, produce func() ([]render.File, error)) error {
	if dest.dir == "" {
		return nil
	}
	files, err := produce()
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		waiting := func() { c.noticef("waiting for another run that writes to %s", dest.dir) }
		err = output.Write(ctx, dest.dir, files, output.Options{Owner: owner, Flush: dest.flush, Waiting: waiting})
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w; every file there is still whole, so fix this and run again",
			dest.dir, err)
	}
	return nil
}
