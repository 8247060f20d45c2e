package releaseimage

import (
	"context"
	"errors"
	"maps"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/osimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// readLabels returns the labels that the input's OS streams are made from, or nil if it has no use for any.
// Upstream passes over an image that it cannot inspect, so that stops nothing here either.
func (l *loader) readLabels(ctx context.Context, parts components, p *manifests.Payload) map[string]map[string]string {
	in := *l.input
	in.Payload = *p
	wanted := osimage.ImagesToInspect(&in)
	if len(wanted) == 0 {
		return nil
	}
	labels := map[string]map[string]string{}
	for _, pullSpec := range wanted {
		opened, err := l.openComponent(ctx, parts, pullSpec)
		if err != nil {
			l.warnOfLabels(pullSpec, err)
			continue
		}
		labels[pullSpec] = map[string]string{}
		maps.Copy(labels[pullSpec], opened.Labels())
	}
	return labels
}

func (l *loader) warnOfLabels(pullSpec string, err error) {
	failure := &image.Error{Cause: err.Error()}
	errors.As(err, &failure)
	message := "OS streams are made from this image's labels, but " + failure.Cause
	l.log.Add(finding.CodeNeedsRegistry, finding.Place{File: pullSpec}, message, failure.Remedy)
}
