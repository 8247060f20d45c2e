package main

import (
	"cmp"
	"errors"
	"os"
	"sync"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// The readers' errors are dropped in this file: an input carries its reader's
// findings, and the render reports them together with its own.

const (
	systemTemplates = "/etc/mcc/templates"
)

// loadTemplates gives no set, and so the embedded one, if dir is empty and the system has none.
func loadTemplates(dir string) (render.Options, error) {
	if dir == "" {
		if _, err := os.Stat(systemTemplates); err != nil {
			return render.Options{}, nil
		}
	}
	set, err := templates.Load(manifests.Dir(cmp.Or(dir, systemTemplates)))
	return render.Options{Templates: set}, err
}

// installFlags name an install's input.
type installFlags struct {
	payload, assets, templates, addons string
	image, version, controller         string
}

func (f *installFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.payload, "release-manifests", "", "`DIR` of the extracted /release-manifests")
	flags.StringVar(&f.assets, "assets", "", "the installer's `DIR`, with manifests/, openshift/ and tls/")
	flags.StringVar(&f.templates, "templates", "", "`DIR` of the release's templates (default "+systemTemplates+" if it exists, else the embedded set)")
	flags.StringVar(&f.image, "release-image", "", "the release image's pull spec (`REF`)")
	flags.StringVar(&f.version, "payload-version", "", "the release's `VERSION`, if not the payload's")
	flags.StringVar(&f.controller, "controller-version", "", "the `COMMIT` of upstream's controller, if not the one in image-references")
	flags.StringVar(&f.addons, "addons", "", "the add-ons `FILE`")
}

func (f *installFlags) override(p *manifests.Payload) {
	p.Image, p.Version, p.ControllerVersion = cmp.Or(f.image, p.Image), cmp.Or(f.version, p.Version), cmp.Or(f.controller, p.ControllerVersion)
}

func (f *installFlags) read() (in *manifests.Input, opts render.Options, err error) {
	var group sync.WaitGroup
	group.Go(func() { opts, err = loadTemplates(f.templates) })
	in, _ = manifests.Read(manifests.Dir(f.payload), manifests.Dir(f.assets))
	f.override(&in.Payload)
	f.addAddons(in)
	group.Wait()
	return in, opts, err
}

func (f *installFlags) addAddons(in *manifests.Input) {
	if f.addons == "" {
		return
	}
	var (
		err     error
		refusal finding.List
	)
	if in.Addons, err = manifests.ReadAddons(manifests.Locate(f.addons)); errors.As(err, &refusal) {
		in.Findings = append(in.Findings, refusal...)
	}
}
