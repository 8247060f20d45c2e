package releaseimage

import (
	"context"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// SavePrograms writes machine-config-operator and machine-config-controller of a release into dir, for package
// crosscheck. The payload is the one that [Load] gave for the same source. The programs are not cached.
//
// It fails as Load does, and what dir then holds must not be run.
func SavePrograms(ctx context.Context, source string, payload *manifests.Payload, dir string, opts Options) error {
	l := newLoader(opts)
	err := l.savePrograms(ctx, source, payload.Tags[operatorTag], dir)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return l.refuse(err)
	}
	return nil
}

func (l *loader) savePrograms(ctx context.Context, text, pullSpec, dir string) error {
	source, err := l.open(ctx, text)
	if err != nil {
		return err
	}
	defer source.close()
	l.reading = finding.Place{File: pullSpec, Object: "image " + operatorTag}
	operator, err := l.openComponent(ctx, components{source, l.arch()}, pullSpec)
	if err != nil {
		return err
	}
	return operator.SavePrograms(ctx, []string{"/usr/bin/" + operatorTag, "/usr/bin/machine-config-controller"}, dir)
}
