package render

import (
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

func originsOf(m *merge.Merged) []Origin {
	items := merge.Items(&m.Config)
	origins := make([]Origin, 0, len(items)+len(m.Spec.KernelArguments))
	for _, item := range items {
		origin := Origin{Kind: item.Kind, Name: item.Name}
		for _, f := range m.Writers[item] {
			for _, source := range f.SourcesOf(item) {
				origin.Writers = append(origin.Writers, Writer{f.Name, source.File, source.Line})
			}
		}
		origins = append(origins, origin)
	}
	for _, f := range m.Fragments {
		for _, argument := range f.Spec.KernelArguments {
			writer := Writer{f.Name, f.From.File, f.From.Line}
			origins = append(origins, Origin{merge.KernelArgument, argument, []Writer{writer}})
		}
	}
	return origins
}

// podDecoder decodes a static pod once, however many pools have it.
type podDecoder struct{ bySource sync.Map }

func (d *podDecoder) decode(config *ignition.Config) []File {
	var pods []File
	for _, f := range config.Storage.Files {
		name, ok := strings.CutPrefix(f.Path, names.StaticPodDir)
		if !ok || !names.IsFileName(name) {
			continue
		}
		once := sync.OnceValues(func() ([]byte, error) { return ignition.Decode(f.Contents) })
		decode, _ := d.bySource.LoadOrStore(f.Contents.Source, once)
		// Content that does not decode has its finding already.
		if data, err := decode.(func() ([]byte, error))(); err == nil {
			pods = append(pods, File{Path: name, Data: data, Secret: true})
		}
	}
	return pods
}
