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

func destFlag(flags *pflag.FlagSet) *string {
	return flags.String("dest-dir", "", "`DIR` to write to; other people's files in it are kept")
}

// save writes files under dir, if there is one. Each owner's stale files are its own to remove.
func save(dir, owner string, produce func() ([]render.File, error)) error {
	if dir == "" {
		return nil
	}
	files, err := produce()
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		err = output.Write(ctx, dir, files, output.Options{Owner: owner})
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w; every file there is still whole, so mend this and run again", dir, err)
	}
	return nil
}
