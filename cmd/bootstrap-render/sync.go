package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func syncCommand() command {
	return command{
		name: "sync", usage: "(--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Render what a cluster's sync loop does, or would after a change",
		example: "sync --cluster must-gather --apply 50-worker-chrony.yaml --dest-dir next",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var s syncFlags
			s.declare(flags)
			var dest destination
			dest.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				in, opts, err := s.load(c)
				if err != nil {
					return err
				}
				result, err := render.Render(in, opts)
				if err != nil {
					return err
				}
				return c.deliverSync(result, in.Cluster.Changed, dest)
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
		"`DIR` of the release's templates; without it, the cluster's generated MachineConfigs are reused")
	flags.StringVar(&s.payload, "release-manifests", "", "`DIR` of a payload to render in place of the cluster's")
	flags.StringVar(&s.image, "release-image", "", "that payload's pull spec (`REF`)")
	flags.StringArrayVar(&s.through, "through", nil,
		"`DIR` or pull spec of a payload that the upgrade passes on its way; may be repeated")
	flags.StringArrayVar(&s.changes, "apply", nil, "render as if this `FILE` were applied; may be repeated")
	flags.StringArrayVar(&s.deletions, "delete", nil,
		"render as if the objects in this `FILE` were deleted, before any --apply; may be repeated")
	s.reading.declareFilesDir(flags)
}

// load reads the cluster, with all that is to happen to it. The render reports the readers' findings.
func (s *syncFlags) load(c *console) (in *manifests.Input, opts render.Options, err error) {
	if err := s.check(); err != nil {
		return nil, opts, err
	}
	collection, err := s.cluster.collect(c)
	if err != nil {
		return nil, opts, err
	}
	collection.Delete(c.collectNames(s.deletions))
	collection.Apply(s.reading.collect(c, s.changes...))
	if s.release.source == "" {
		in = s.withPayloadDir(collection)
	} else {
		in, opts, err = s.withRelease(c, collection)
	}
	if err != nil {
		return nil, opts, err
	}
	in.Payload.Image = cmp.Or(s.image, in.Payload.Image)
	if err := s.addThrough(c, in); err != nil {
		return nil, opts, err
	}
	if s.templates != "" || (opts.Templates == nil && len(in.Cluster.Generated) == 0) {
		opts, err = loadTemplates(s.templates)
	}
	return in, opts, err
}

func (s *syncFlags) check() error {
	if len(s.through) > 0 && s.payload == "" && s.release.source == "" {
		return usageError("--through needs the end of the upgrade; give --release or --release-manifests")
	}
	return s.release.check(s.payload)
}

// collectNames reads objects that need only a kind and a name.
func (c *console) collectNames(paths []string) *manifests.Collection {
	collection := &manifests.Collection{}
	hidden.In(collection).NamesOnly = true
	for _, path := range paths {
		if path == "-" {
			collection.AddStream(stdinName, c.stdin)
		} else {
			collection.Add(manifests.Locate(path))
		}
	}
	return collection
}

func (s *syncFlags) withPayloadDir(collection *manifests.Collection) *manifests.Input {
	var upgrade *manifests.Payload
	if s.payload != "" {
		upgrade, _ = manifests.ReadPayload(manifests.Dir(s.payload))
	}
	in, _ := collection.Cluster(upgrade)
	return in
}

// withRelease upgrades to a release image, or takes only the templates and labels if it is the cluster's own.
func (s *syncFlags) withRelease(
	c *console, collection *manifests.Collection,
) (*manifests.Input, render.Options, error) {
	in, err := collection.Cluster(nil)
	if err != nil {
		return nil, render.Options{}, err // without its mirrors and pull secret, the wrong hosts would be asked
	}
	source, err := s.release.sourceFor(in)
	if err != nil {
		return nil, render.Options{}, err
	}
	release, err := s.release.load(c, source, in, s.templates == "")
	if err != nil {
		return nil, render.Options{}, err
	}
	own, given := &in.Payload, &release.Payload
	// During an upgrade a cluster names the new image while its controllers are still of the old one.
	isSameImage := given.Image != "" && given.Image == own.Image && given.Version == own.Version
	if isSameImage || (given.Version == own.Version && given.ControllerVersion == own.ControllerVersion) {
		own.Tags, own.ImageLabels, own.Findings = given.Tags, given.ImageLabels, given.Findings
		own.FeatureGates, own.ImagePolicies = given.FeatureGates, given.ImagePolicies
		own.ControllerVersion = cmp.Or(own.ControllerVersion, given.ControllerVersion)
		own.Images = cmp.Or(own.Images, given.Images)
	} else {
		in, _ = collection.Cluster(given)
	}
	return in, render.Options{Templates: release.Templates}, nil
}

func (s *syncFlags) addThrough(c *console, in *manifests.Input) error {
	if len(s.through) > 0 && !in.Cluster.Upgrade {
		return usageError("--through needs an upgrade, and the cluster runs that release already")
	}
	for _, source := range s.through {
		payload, err := s.release.loadPayload(c, source, in)
		if err != nil {
			return err
		}
		in.Cluster.Through = append(in.Cluster.Through, *payload)
	}
	return nil
}
