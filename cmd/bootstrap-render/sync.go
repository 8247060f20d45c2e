package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

func syncCommand() command {
	return command{
		name: "sync", usage: "(--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Say whether a cluster's pools get new configs, now or after a change or an update",
		example: "sync --cluster must-gather --apply 50-worker-chrony.yaml --dest-dir next",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var s syncFlags
			s.declare(flags)
			var dest destination
			dest.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			c.verboseFlag(flags)
			return func([]string) error {
				synced, err := s.run(c)
				switch {
				case err == nil:
					return c.deliverSync(synced, dest)
				case synced != nil && !c.wantsJSON():
					c.printSync(synced) // this is bad input, but the names say what the cluster would make of it
				case errors.Is(err, clustersync.ErrNoUpgrade):
					return usageError("--through needs a release to update to, and the cluster runs this one already")
				}
				return err
			}
		},
	}
}

type syncFlags struct {
	cluster                     clusterFlags
	release                     releaseFlags
	reading                     readFlags
	templates, payload, image   string
	changes, deletions, through []string
}

func (s *syncFlags) declare(flags *pflag.FlagSet) {
	s.cluster.declare(flags)
	s.release.declare(flags)
	flags.StringVar(&s.templates, "templates", "",
		"read the release's templates from `DIR` (default: reuse the cluster's generated MachineConfigs)")
	flags.StringVar(&s.payload, "release-manifests", "",
		"render as if the cluster were updated to the release extracted in `DIR`")
	flags.StringVar(&s.image, "release-image", "", "the pull spec (`REF`) of the release in --release-manifests")
	flags.StringArrayVar(&s.through, "through", nil,
		"update by way of the release in `DIR`, or of a pull spec, as an EUS update does; may be repeated")
	flags.StringArrayVar(&s.changes, "apply", nil, "render as if this `FILE` were applied; may be repeated")
	flags.StringArrayVar(&s.deletions, "delete", nil,
		"render as if the objects in this `FILE` were deleted, before any --apply; may be repeated")
	s.reading.declareFilesDir(flags)
}

func (s *syncFlags) run(c *console) (*clustersync.Report, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	cluster, err := s.cluster.collect(c)
	if err != nil {
		return nil, err
	}
	opts := clustersync.Options{Delete: &manifests.Collection{}, Image: s.image}
	hidden.In(opts.Delete).NamesOnly = true
	c.addTo(opts.Delete, s.deletions...)
	opts.Apply = s.reading.collect(c, s.changes...)
	if s.payload != "" {
		opts.Upgrade, _ = manifests.ReadPayload(manifests.Dir(s.payload)) // the render reports its findings
	}
	opts.Release = clustersync.SourceFunc(func(in *manifests.Input) (*manifests.Payload, render.Options, error) {
		return s.loadRelease(c, in)
	})
	for _, source := range s.through {
		load := func(in *manifests.Input) (*manifests.Payload, render.Options, error) {
			payload, err := s.release.loadPayload(c, source, in)
			return payload, render.Options{}, err
		}
		opts.Through = append(opts.Through, clustersync.SourceFunc(load))
	}
	return clustersync.Run(cluster, opts)
}

func (s *syncFlags) check() error {
	if len(s.through) > 0 && s.payload == "" && s.release.source == "" {
		return usageError("--through needs the release to update to; give --release or --release-manifests")
	}
	return s.release.check(s.payload)
}

// loadRelease gives a payload only for --release.
func (s *syncFlags) loadRelease(
	c *console, in *manifests.Input,
) (payload *manifests.Payload, opts render.Options, err error) {
	var tuningAssets *templates.TuningAssets
	if s.release.source != "" {
		if slices.ContainsFunc(in.Findings, report.Refuses) {
			return nil, opts, in.Findings // without its mirrors and pull secret, the wrong hosts would be asked
		}
		source, err := s.release.sourceFor(in)
		if err != nil {
			return nil, opts, err
		}
		release, err := s.release.load(c, source, in, s.templates == "")
		if err != nil {
			return nil, opts, err
		}
		payload, opts.Templates, tuningAssets = &release.Payload, release.Templates, release.TuningAssets
	}
	if s.templates != "" || (opts.Templates == nil && len(in.Cluster.Generated) == 0) {
		opts, err = loadTemplates(s.templates)
	}
	if err == nil {
		opts.TuningAssets, err = s.release.tuning.load(tuningAssets)
	}
	return payload, opts, err
}
