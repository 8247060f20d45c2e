// Package clustersync renders what a running cluster's controllers do, or would do after a change, and compares
// each pool's name with the one that the cluster has. It writes nothing to the cluster. Start at [Run].
package clustersync

import (
	"cmp"
	"errors"

	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options say what is to happen to the cluster. The zero value renders it as it is.
type Options struct {
	// Delete is taken out of the cluster, and then Apply is laid over it. Either may be nil.
	Delete, Apply *manifests.Collection
	// Upgrade is a payload that the cluster is upgraded to, even if it has the cluster's version.
	Upgrade *manifests.Payload
	// Release gives the templates. If it also gives a payload, the cluster is upgraded to that, unless it is the
	// cluster's own. Without a Release, the cluster's generated MachineConfigs are reused.
	Release Source
	// Image is the pull spec of the release, in place of the payload's.
	Image string
	// Through gives the payloads that an upgrade passes on its way, in order.
	Through []Source
}

// Source loads a release, as releaseimage.Load does.
type Source interface {
	// Load is handed the cluster with its changes, whose mirrors and pull secret say how to reach
	// a registry, and whose findings say what could not be read.
	Load(cluster *manifests.Input) (*manifests.Payload, render.Options, error)
}

// SourceFunc makes a [Source] of a function.
type SourceFunc func(cluster *manifests.Input) (*manifests.Payload, render.Options, error)

// Load calls the function.
func (f SourceFunc) Load(cluster *manifests.Input) (*manifests.Payload, render.Options, error) {
	return f(cluster)
}

// ErrNoUpgrade is the error for [Options.Through] on a cluster that stays at its release.
var ErrNoUpgrade = errors.New("there are releases to pass through, but the cluster is not upgraded")

// Run renders a cluster's objects, and changes no collection.
//
// If the input is refused, the error is a finding.List. Where the fault is in an object of [Options.Apply], there is
// a report too, which says what the cluster would make of that object. With any other error the report is nil.
func Run(cluster *manifests.Collection, opts Options) (*Report, error) {
	none := &manifests.Collection{}
	next, deleted, applied := *cmp.Or(cluster, none), cmp.Or(opts.Delete, none), cmp.Or(opts.Apply, none)
	next.Delete(deleted)
	next.Apply(applied)
	in, rendering, err := withRelease(&next, opts)
	if err != nil {
		return nil, err
	}
	in.Payload.Image = cmp.Or(opts.Image, in.Payload.Image)
	if err := addThrough(in, opts.Through); err != nil {
		return nil, err
	}
	result, err := render.Render(in, rendering)
	if err != nil {
		return nil, err
	}
	return reportOf(result, &next, deleted, applied), faultsIn(in.Cluster.Changed, result)
}

func withRelease(cluster *manifests.Collection, opts Options) (*manifests.Input, render.Options, error) {
	in := collections.Cluster(cluster, opts.Upgrade)
	if opts.Release == nil {
		return in, render.Options{}, nil
	}
	given, rendering, err := opts.Release.Load(in)
	switch own := &in.Payload; {
	case err != nil, given == nil:
	case collections.IsOwnRelease(given, own):
		collections.CompleteRelease(own, given)
	default:
		in = collections.Cluster(cluster, given)
	}
	return in, rendering, err
}

func addThrough(in *manifests.Input, through []Source) error {
	if len(through) > 0 && !in.Cluster.Upgrade {
		return ErrNoUpgrade
	}
	for _, source := range through {
		payload, _, err := source.Load(in)
		if err != nil {
			return err
		}
		in.Cluster.Through = append(in.Cluster.Through, *cmp.Or(payload, &manifests.Payload{}))
	}
	return nil
}
