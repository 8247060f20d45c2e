package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// The readers' errors are dropped in this file: an input carries its reader's
// findings, and the render reports them together with its own.

const (
	systemTemplates = "/etc/mcc/templates"
	// embeddedTemplates asks for the embedded set, unless there is a folder of that name.
	embeddedTemplates = "embedded"

	controllerVersionUsage = "match this `BUILD` of machine-config-controller: its commit, or the output of its " +
		"version command"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// loadTemplates gives no set, and so the embedded one, if dir is empty and the system has none.
func loadTemplates(dir string) (render.Options, error) {
	switch {
	case dir == "" && !exists(systemTemplates):
		return render.Options{}, nil
	case dir == embeddedTemplates && !exists(dir):
		return render.Options{Templates: templates.Default()}, nil
	}
	set, err := templates.Load(manifests.Dir(cmp.Or(dir, systemTemplates)))
	return render.Options{Templates: set}, err
}

// loadTemplates leaves the embedded set to the render, which then notes what it means for the names.
func (f *installFlags) loadTemplates() (render.Options, error) {
	if f.templates == embeddedTemplates && !exists(f.templates) {
		return render.Options{}, nil
	}
	return loadTemplates(f.templates)
}

// installFlags name an install's input.
type installFlags struct {
	release                            releaseFlags
	reading                            readFlags
	payload, assets, templates, addons string
	image, version, controller         string
}

func (f *installFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.assets, "assets", "",
		"read the install from `PATH`: bootstrap.ign, a log bundle, or the installer's folder")
	f.release.declare(flags)
	flags.StringVar(&f.payload, "release-manifests", "",
		"read the release from `DIR`, as oc adm release extract wrote it, in place of --release")
	flags.StringVar(&f.templates, "templates", "",
		"read the Machine Config Operator's templates from `DIR`; embedded takes this program's own (default: "+
			"those of --release, else "+systemTemplates+", else embedded)")
	flags.StringVar(&f.image, "release-image", "", "the release image's pull spec (`REF`), as the cluster has it")
	flags.StringVar(&f.version, "payload-version", "",
		"use this release `VERSION` in place of the one in the release image")
	flags.StringVar(&f.controller, "controller-version", "", controllerVersionUsage)
	flags.StringVar(&f.addons, "addons", "", "the add-ons `FILE`")
	f.reading.declareFilesDir(flags)
}

// check fails unless the flags name one release, and the assets.
func (f *installFlags) check() error {
	switch {
	case f.release.source == "" && f.payload == "":
		return usageError("--release or --release-manifests is required: the release image, or its extracted manifests")
	case f.assets == "":
		return usageError("--assets is required: bootstrap.ign, a log bundle, or the installer's folder")
	}
	return f.release.check(f.payload)
}

func (f *installFlags) override(p *manifests.Payload) {
	p.Image = cmp.Or(f.image, p.Image)
	p.Version = cmp.Or(f.version, p.Version)
	build, commit := release.ParseStamp(f.controller)
	p.ControllerBuild = build
	if !strings.HasPrefix(p.ControllerVersion, commit) { // a version string has only the start of the commit
		p.ControllerVersion = commit
	}
}

// load reads the install. The cluster, which may be nil, is for --release cluster.
func (f *installFlags) load(c *console, cluster *manifests.Input) (*manifests.Input, render.Options, error) {
	if f.release.source == "" {
		return f.read()
	}
	source, err := f.release.sourceFor(cluster)
	if err != nil {
		return nil, render.Options{}, err
	}
	in, err := manifests.ReadAssets(f.openAssets())
	if err != nil {
		return nil, render.Options{}, err // without its mirrors and pull secret, the wrong hosts would be asked
	}
	release, err := f.release.load(c, source, in, f.templates == "")
	if err != nil {
		return nil, render.Options{}, err
	}
	in.Payload = release.Payload
	f.override(&in.Payload)
	f.addAddons(in)
	opts := render.Options{Templates: release.Templates}
	if f.templates != "" {
		opts, err = f.loadTemplates()
	}
	if err == nil {
		opts.TuningAssets, err = f.release.tuning.load(release.TuningAssets)
	}
	return in, opts, err
}

// read reads an install whose release is given as folders.
func (f *installFlags) read() (in *manifests.Input, opts render.Options, err error) {
	var group sync.WaitGroup
	group.Go(func() { opts, err = f.loadTemplates() })
	in, _ = manifests.Read(manifests.Dir(f.payload), f.openAssets())
	f.override(&in.Payload)
	f.addAddons(in)
	group.Wait()
	if err == nil {
		opts.TuningAssets, err = f.release.tuning.load(nil)
	}
	return in, opts, err
}

func (f *installFlags) openAssets() fs.FS {
	return manifests.WithFilesDir(manifests.Assets(f.assets), f.reading.filesDir)
}

func (f *installFlags) addAddons(in *manifests.Input) {
	if f.addons == "" {
		return
	}
	addons, err := manifests.ReadAddons(manifests.Locate(f.addons))
	in.Addons = addons
	if refusal := finding.List(nil); errors.As(err, &refusal) {
		in.Findings = append(in.Findings, refusal...)
	}
}
