package releaseimage

import (
	"context"
	"os"
	"path/filepath"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// SavePrograms writes machine-config-operator and machine-config-controller of a release into dir, for package
// crosscheck. The payload is the one that [Load] gave for the same source. The programs are not cached.
// If Options.Input needs node tuning, it adds cluster-node-tuning-operator where that image can be read.
//
// It fails as Load does, and what dir then holds must not be run.
func SavePrograms(ctx context.Context, source string, payload *manifests.Payload, dir string, opts Options) error {
	l := newLoader(opts)
	err := l.savePrograms(ctx, source, payload, dir)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return l.refuse(err)
	}
	return nil
}

func (l *loader) savePrograms(ctx context.Context, text string, payload *manifests.Payload, dir string) error {
	source, err := l.open(ctx, text)
	if err != nil {
		return err
	}
	defer source.close()
	save := func(tag string, paths ...string) error {
		l.reading = finding.Place{File: payload.Tags[tag], Object: "image " + tag}
		operator, err := l.openComponent(ctx, components{source, l.arch()}, payload.Tags[tag])
		if err != nil {
			return err
		}
		return operator.SavePrograms(ctx, paths, dir)
	}
	if err := save(operatorTag, "/usr/bin/"+operatorTag, "/usr/bin/machine-config-controller"); err != nil {
		return err
	}
	// A mirror may lack this image. The cross-check then says that it has not run the program.
	if tuning.NeedsAssets(l.input) && save(names.TuningTag, "/usr/bin/"+names.TuningTag) != nil {
		return os.RemoveAll(filepath.Join(dir, names.TuningTag))
	}
	return nil
}
