package releaseimage

import (
	"context"
	"errors"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// tuningFolder is copied in by one step of the Node Tuning Operator's Dockerfile.
func tuningFolder() image.Folder {
	return image.Folder{
		Path:      "/root/assets",
		Landmarks: []string{"performanceprofile/configs/*", "performanceprofile/scripts/*", "tuned/manifests/*"},
	}
}

// readTuningAssets returns nil for a release without the operator. The render then says what that leaves unknown.
func (l *loader) readTuningAssets(
	ctx context.Context, parts components, p *manifests.Payload,
) (*templates.TuningAssets, error) {
	pullSpec := p.Tags[names.TuningTag]
	if pullSpec == "" {
		return nil, nil
	}
	l.reading = finding.Place{File: pullSpec, Object: "image " + names.TuningTag}
	operator, err := l.openComponent(ctx, parts, pullSpec)
	if err != nil {
		return nil, err
	}
	folder := tuningFolder()
	var assets *templates.TuningAssets
	err = operator.ReadFolder(ctx, folder, func(files image.Files) error {
		assets, err = templates.LoadTuningAssets(namedFS{files.FS, pullSpec + folder.Path})
		return err
	})
	if errors.Is(err, image.ErrNoFolder) {
		return nil, invalid("the Node Tuning Operator's image has no "+folder.Path,
			"give that folder with --tuning-assets")
	}
	return assets, err
}
