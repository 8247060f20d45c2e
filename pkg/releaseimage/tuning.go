package releaseimage

import (
	"context"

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

// tuningAssets returns nil if they cannot be had. The render then says which names that leaves unknown.
func (l *loader) tuningAssets(ctx context.Context, parts components, p *manifests.Payload) *templates.TuningAssets {
	pullSpec := p.Tags[names.TuningTag]
	if pullSpec == "" {
		return nil
	}
	assets, err := l.readTuningAssets(ctx, parts, pullSpec)
	if err != nil {
		l.log.Add(finding.CodeIncompleteInput, finding.Place{File: pullSpec, Object: "image " + names.TuningTag},
			"its /root/assets cannot be read: "+err.Error(), "mirror this image too, or give --tuning-assets")
	}
	return assets
}

func (l *loader) readTuningAssets(
	ctx context.Context, parts components, pullSpec string,
) (assets *templates.TuningAssets, err error) {
	operator, err := l.openComponent(ctx, parts, pullSpec)
	if err != nil {
		return nil, err
	}
	folder := tuningFolder()
	err = operator.ReadFolder(ctx, folder, func(files image.Files) error {
		assets, err = templates.LoadTuningAssets(namedFS{files.FS, pullSpec + folder.Path})
		return err
	})
	return assets, err
}
