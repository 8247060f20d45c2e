package upstream

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"

	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
)

// The folders in the private one.
const (
	flagFiles    = "assets"
	templatesDir = "templates"
	tuningInput  = "before-tuning"
	tuningOutput = "tuning"
	firstOutput  = "first-step"
	gathered     = "manifests"
	secondOutput = "second-step"
)

// save writes what the first step reads, and the templates. Each file is named for its flag.
func (i *Install) save(dir string) error {
	files := fstest.MapFS{}
	for flag, data := range i.byFlag {
		files[flag] = &fstest.MapFile{Data: data}
	}
	return errors.Join(
		os.CopyFS(filepath.Join(dir, flagFiles), files),
		os.CopyFS(filepath.Join(dir, templatesDir), tmpl.Folder((*tmpl.Set)(i.templates))),
	)
}

func (i *Install) firstStep() []string {
	payload := &i.input.Payload
	args := []string{
		"bootstrap", "--dest-dir=" + firstOutput, "--payload-version=" + payload.Version,
		"--release-image=" + cmp.Or(payload.Image, unknownRelease),
	}
	for _, flag := range slices.Sorted(maps.Keys(i.byFlag)) {
		args = append(args, "--"+flag+"="+path.Join(flagFiles, flag))
	}
	if _, isGiven := i.byFlag[trustFlag]; !isGiven {
		args = append(args, "--"+trustFlag+"=absent") // its default is a path on this machine
	}
	return args
}

// unknownRelease is for a flag that the operator requires. It matters only where registries are blocked.
const unknownRelease = "release.invalid/unknown:latest"

func (i *Install) secondStep() []string {
	return []string{
		"bootstrap", "--manifest-dir=" + gathered, "--dest-dir=" + secondOutput, "--templates=" + templatesDir,
		"--pull-secret=" + path.Join(gathered, "machineconfigcontroller-pull-secret"),
		"--payload-version=" + i.input.Payload.Version,
	}
}
