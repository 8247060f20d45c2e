package main

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func bootstrapCommand() command {
	return command{
		name: "bootstrap", usage: "--dest-dir DIR | --server-basedir DIR [FLAGS]",
		summary: "Replace the bootstrap command of machine-config-operator, -controller or -server",
		example: "bootstrap --manifest-dir /etc/mcc/bootstrap --dest-dir /etc/mcs/bootstrap --templates mco-templates" +
			" --pull-secret /etc/mcc/bootstrap/machineconfigcontroller-pull-secret",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			b := &bootstrap{console: c, flags: flags, dest: destination{flush: true}}
			b.dest.declareDir(flags)
			b.declare()
			third := declareThirdStep(c, flags)
			return func([]string) error {
				if third.isAsked() {
					return third.run(flags)
				}
				if err := require(flags, "dest-dir"); err != nil {
					return err
				}
				if err := b.release.check(b.payload); err != nil {
					return err
				}
				b.version = cmp.Or(b.version, os.Getenv("RELEASE_VERSION"))
				if flags.Changed("manifest-dir") {
					return b.secondStep()
				}
				return b.firstStep()
			}
		},
	}
}

// bootstrap has the flags of both of upstream's programs, with their defaults.
type bootstrap struct {
	*console
	installFlags
	flags       *pflag.FlagSet
	dest        destination
	manifestDir string

	step manifests.FirstStep
	// files and images tie fields of step to their flags' values.
	files  map[*manifests.Location]*string
	images map[*string]*string
}

// loadRelease reads the release that the flags name, if they do. It reaches a registry with the input's pull secret.
// A refusal by the payload's reader stays among its findings, for the render to report.
func (b *bootstrap) loadRelease(in *manifests.Input, withTemplates bool) (*releaseimage.Release, error) {
	switch {
	case b.payload != "":
		payload, _ := manifests.ReadPayload(manifests.Dir(b.payload))
		return &releaseimage.Release{Payload: *payload}, nil
	case b.release.source == "":
		return &releaseimage.Release{Payload: in.Payload}, nil
	}
	source, err := b.release.sourceFor(nil)
	if err != nil {
		return nil, err
	}
	return b.release.load(b.console, source, in, withTemplates)
}

func (b *bootstrap) firstStep() error {
	for into, path := range b.files {
		*into = manifests.Locate(*path)
	}
	if err := b.readFirstPayload(); err != nil {
		return err
	}
	in, _ := manifests.ReadFirstStep(b.step) // the render reports its findings
	result, err := render.Prepare(in)
	if err != nil {
		return err
	}
	return b.deliver(result, b.dest, "first-step", func() ([]render.File, error) { return result.BootstrapFiles, nil })
}

// readFirstPayload takes the first step's payload from the release, and then from the flags that override it.
func (b *bootstrap) readFirstPayload() error {
	access := &manifests.Input{}
	if b.release.source != "" {
		access, _ = manifests.ReadFirstStep(b.step) // it is read again with the payload, and judged then
		access.Infrastructure = nil                 // this step needs no tuning assets, whatever that asks for
		folder := filepath.Dir(*b.files[&b.step.Infrastructure])
		for _, dir := range []string{folder, filepath.Join(folder, "..", "openshift")} {
			// Only the second step is given the mirror sets, and it judges their folder.
			later, _ := manifests.ReadSecondStep(manifests.Dir(dir), manifests.Location{})
			access.MirrorSets = append(access.MirrorSets, later.MirrorSets...)
		}
	}
	release, err := b.loadRelease(access, false)
	if err != nil {
		return err
	}
	b.step.Payload = release.Payload
	b.override(&b.step.Payload)
	for into, value := range b.images {
		*into = cmp.Or(*value, *into)
	}
	images := b.step.Payload.Images
	hasPayload := b.payload != "" || b.release.source != "" || b.step.ImageReferences.FS != nil
	if !hasPayload && (images.MachineConfigOperator == "" || images.Infra == "") {
		return usageError("the release's images are not known; give --image-references, --release, " +
			"--release-manifests, or --machine-config-operator-image and --infra-image")
	}
	return nil
}

func (b *bootstrap) secondStep() error {
	if err := require(b.flags, "manifest-dir"); err != nil {
		return err
	}
	if !b.flags.Changed("pull-secret") {
		return usageError("--pull-secret is required with --manifest-dir")
	}
	// The masters boot from this render, so the embedded set must never stand in unasked.
	if b.templates == "" && b.release.source == "" && !exists(systemTemplates) {
		return usageError("this host has no " + systemTemplates + "; give the release's templates with " +
			"--templates DIR or --release, or --templates embedded if the cluster has no Machine Config Operator")
	}
	pullSecret := manifests.Locate(*b.files[&b.step.PullSecret])
	in, _ := manifests.ReadSecondStep(manifests.Dir(b.manifestDir), pullSecret) // the render reports its findings
	release, err := b.loadRelease(in, b.templates == "")
	if err != nil {
		return err
	}
	in.Payload = release.Payload
	b.override(&in.Payload)
	opts := render.Options{Templates: release.Templates}
	if opts.Templates == nil {
		opts, err = b.loadTemplates()
	}
	if err == nil {
		opts.TuningAssets, err = b.release.tuning.load(release.TuningAssets)
	}
	if err != nil {
		return err
	}
	result, err := render.Render(in, opts)
	if err != nil {
		return err
	}
	return b.deliver(result, b.dest, "second-step", result.ServerFiles)
}
