package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/bootstrap-render/bootstrap-render/pkg/crosscheck"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// releasePrograms is the value of --cross-check that takes the programs from --release.
const releasePrograms = "release"

// renderChecked renders an install. If programs are named and do not agree, it prints how they differ instead.
func (f *installFlags) renderChecked(
	c *console, programs string, in *manifests.Input, opts render.Options,
) (*render.Result, error) {
	if programs == "" {
		return render.Render(in, opts)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if programs == releasePrograms {
		if f.release.source == "" {
			return nil, usageError("--cross-check release needs --release; for a folder, write ./release")
		}
		dir, err := os.MkdirTemp("", "bootstrap-render-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }() // it holds only the programs
		access := releaseimage.Options{
			Input: in, AuthFile: f.release.authFile, Insecure: !f.release.verifyTLS, Arch: f.release.arch,
		}
		if err := releaseimage.SavePrograms(ctx, f.release.source, &in.Payload, dir, access); err != nil {
			return nil, err
		}
		programs = dir
	}
	report, err := crosscheck.Run(ctx, in, crosscheck.Options{Programs: programs, Assets: f.openAssets(), Render: opts})
	if err != nil {
		return nil, err
	}
	if !report.Agrees {
		c.printDisagreement(report)
		return nil, errDiffers
	}
	return report.Result, nil
}

type disagreementReport struct {
	CrossCheck *crosscheck.Report `json:"crossCheck"`
	Findings   finding.List       `json:"findings"`
}

func (c *console) printDisagreement(report *crosscheck.Report) {
	if findings := report.Result.Findings; len(findings) > 0 {
		c.noticef("%s", findings.Error())
	}
	switch {
	case c.wantsJSON():
		printJSON(c, disagreementReport{report, orEmpty(report.Result.Findings)})
	case report.Diff == nil:
		c.printf("The names are not confirmed: %s\n", report.Failure)
	default:
		c.printf("The names are not confirmed: the release's programs (-) and bootstrap-render (+) give " +
			"different results.\n\n")
		c.printDiff(report.Diff, false)
	}
	c.noticef("bootstrap-render: nothing was written; check that the programs and any --tuning-assets are this " +
		"release's, and if so use a newer bootstrap-render or the stock installer")
}
