package main

import (
	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// tuningFlag is the folder that --tuning-assets names.
type tuningFlag string

func (f *tuningFlag) declare(flags *pflag.FlagSet) {
	flags.StringVar((*string)(f), "tuning-assets", "",
		"read the cluster-node-tuning-operator image's /root/assets from `DIR` (default: from --release)")
}

// load returns the folder's assets, or the release's if no folder is named. Those may be nil.
func (f tuningFlag) load(ofRelease *templates.TuningAssets) (*templates.TuningAssets, error) {
	if f == "" {
		return ofRelease, nil
	}
	return templates.LoadTuningAssets(manifests.Dir(string(f)))
}
