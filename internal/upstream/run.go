// Package upstream runs the two bootstrap programs of machine-config-operator on an install, as bootkube.sh does,
// and before them the Node Tuning Operator's if that is asked for.
package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// The programs' file names, in a folder and in /usr/bin of the operator's image.
const (
	Operator   = "machine-config-operator"
	Controller = "machine-config-controller"
)

// Programs are the two programs of one build.
type Programs struct {
	// Dir holds both.
	Dir string
	// Timeout limits each.
	Timeout time.Duration
	// RunsTuning has the Node Tuning Operator's program run first. Dir must then hold that too.
	RunsTuning bool
}

// HasTuning reports whether the folder holds the Node Tuning Operator's program.
func (p Programs) HasTuning() bool {
	_, err := os.Lstat(filepath.Join(p.Dir, names.TuningTag))
	return err == nil
}

// Output is what the second program wrote.
type Output struct {
	Files fstest.MapFS
	// Names are the rendered names that the pools point at, sorted.
	Names []string
	// Stamp is the version that the program gave as its own.
	Stamp string
}

// Run works in a private folder, and removes it. The error is a [*Refusal] if a program ran and rejected the install.
func (p Programs) Run(ctx context.Context, install *Install) (output *Output, err error) {
	dir, err := os.MkdirTemp("", "bootstrap-render-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := install.save(dir); err != nil {
		return nil, err
	}
	files := install.manifestFiles()
	if p.RunsTuning {
		if err := p.tune(ctx, dir, files); err != nil {
			return nil, err
		}
	}
	if err := p.call(ctx, Operator, dir, install.firstStep()); err != nil {
		return nil, err
	}
	if err := gather(dir, files); err != nil {
		return nil, &Refusal{Operator, "it wrote no manifests for the second step"}
	}
	if err := p.call(ctx, Controller, dir, install.secondStep()); err != nil {
		return nil, err
	}
	output, err = readOutput(os.DirFS(filepath.Join(dir, secondOutput)))
	if err != nil {
		return nil, &Refusal{Controller, "it wrote no pools with their rendered MachineConfigs: " + err.Error()}
	}
	return output, nil
}

// tune adds what the Node Tuning Operator makes of the manifests to them.
func (p Programs) tune(ctx context.Context, dir string, files fstest.MapFS) error {
	if err := os.CopyFS(filepath.Join(dir, tuningInput), files); err != nil {
		return err
	}
	args := []string{"render", "--asset-input-dir=" + tuningInput, "--asset-output-dir=" + tuningOutput}
	if err := p.call(ctx, names.TuningTag, dir, args); err != nil {
		return err
	}
	written, err := load(os.DirFS(filepath.Join(dir, tuningOutput)))
	if err != nil {
		return &Refusal{names.TuningTag, "it wrote no manifests"}
	}
	maps.Copy(files, written)
	return nil
}

// gather lays the manifests over the first step's.
func gather(dir string, files fstest.MapFS) error {
	all, err := load(os.DirFS(filepath.Join(dir, firstOutput, "bootstrap", "manifests")))
	if err != nil {
		return err
	}
	maps.Copy(all, files)
	return os.CopyFS(filepath.Join(dir, gathered), all)
}

func load(folder fs.FS) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = &fstest.MapFile{Data: data}
		return err
	})
	return files, err
}

func readOutput(folder fs.FS) (*Output, error) {
	files, err := load(folder)
	if err != nil {
		return nil, err
	}
	output := &Output{Files: fstest.MapFS{}}
	for name, file := range files {
		if path.Dir(name) != layout.Pools {
			continue
		}
		pool, err := doc.ParseOne(file.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		rendered := pool.Str("spec", "configuration", "name")
		configFile := path.Join(layout.Configs, rendered+".yaml")
		if files[configFile] == nil {
			return nil, fmt.Errorf("%s is missing", configFile)
		}
		config, err := doc.ParseOne(files[configFile].Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", configFile, err)
		}
		output.Files[name], output.Files[configFile] = file, files[configFile]
		output.Names = append(output.Names, rendered)
		output.Stamp = config.Str("metadata", "annotations", names.ControllerVersionAnnotation)
	}
	if len(output.Names) == 0 {
		return nil, fmt.Errorf("%s is empty", layout.Pools)
	}
	slices.Sort(output.Names)
	return output, nil
}
