// Package inspect opens a render that already exists, and shows what is in it.
//
// [Open] takes an output folder, a MachineConfig or a list of them, a cluster's
// dump or an Ignition config. Its result is what packages diff and plan take.
package inspect

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Open reads a render from a file or a folder. The error is a [finding.List].
func Open(at manifests.Location) (*render.Result, error) {
	var c manifests.Collection
	inner := func(name string) (manifests.Location, fs.FileInfo) {
		if at.FS == nil {
			return at, nil
		}
		name = path.Join(at.Name, name)
		info, _ := fs.Stat(at.FS, name) // nil if it is not there
		return manifests.Location{FS: at.FS, Name: name}, info
	}
	if _, info := inner(path.Join(layout.Server, layout.Configs)); info == nil {
		c.Add(at)
		return assemble(&c, at.String())
	}
	// The rest of an output folder holds the pools again, as they were before the render.
	for _, part := range []string{layout.Server, layout.Fragments} {
		if dir, info := inner(part); info != nil {
			c.Add(dir)
		}
	}
	result, err := assemble(&c, at.String())
	if record, info := inner(layout.Origins); err == nil && info != nil && info.Mode().IsRegular() && info.Size() <= doc.MaxSize {
		if err := addRecord(result, record); err != nil {
			return nil, finding.List{report.New(finding.CodeUnreadable, finding.Place{File: record.String()}, err.Error(), "render the folder again, or remove this file")}
		}
	}
	return result, err
}

// Read is Open for a stream. Findings call it name.
func Read(name string, r io.Reader) (*render.Result, error) {
	var c manifests.Collection
	c.AddStream(name, r)
	return assemble(&c, name)
}

func assemble(c *manifests.Collection, name string) (*render.Result, error) {
	objects, _ := c.Objects() // Assemble reports its findings
	result, err := render.Assemble(objects)
	if err != nil {
		return nil, err
	}
	isRendered := false
	for _, pool := range result.Pools {
		isRendered = isRendered || pool.Config.Source.File != ""
	}
	// A dump with a cluster's inputs and none of its results can only be rendered.
	if !isRendered && objects.Infrastructure != nil {
		if in, err := c.Cluster(nil); err == nil && in.Payload.Version != "" {
			return render.Render(in, render.Options{})
		}
	}
	if len(result.Pools) == 0 {
		return nil, finding.List{report.New(finding.CodeMissingInput, finding.Place{File: name}, "there is no MachineConfig or Ignition config here",
			"give an output folder, MachineConfigs, a cluster's dump or an Ignition config")}
	}
	return result, nil
}

// addRecord restores what the objects cannot say: the release, the templates behind each file, and the policy.
func addRecord(result *render.Result, at manifests.Location) error {
	data, err := fs.ReadFile(at.FS, at.Name)
	if err != nil {
		return err
	}
	var record layout.Record[render.Origin]
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	if record.Format > layout.Format {
		return fmt.Errorf("it is of format %d, from a later bootstrap-render", record.Format)
	}
	result.Version = record.Version
	for i, pool := range result.Pools {
		// After a killed run, the record may be of the render before or after.
		if origins, ok := record.Origins[pool.Config.Name]; ok {
			result.Pools[i].Origins = origins
		}
	}
	if root, err := doc.ParseJSON(record.MachineConfiguration); err == nil {
		doc.Decode(root, &result.MachineConfiguration, doc.Exact)
	}
	return nil
}
