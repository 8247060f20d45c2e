package inspect

import (
	"encoding/json"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func badRecord(file string, err error) error {
	return refuse(finding.CodeUnreadable, file, err.Error(), "render the folder again, or remove this file")
}

// restore adds what an output folder's objects cannot say.
func restore(result *render.Result, file manifests.Blob) error {
	if file.Data == nil {
		return nil
	}
	var record layout.Record[render.Origin]
	if err := json.Unmarshal(file.Data, &record); err != nil {
		return badRecord(file.From.File, err)
	}
	if record.Format > layout.Format {
		return badRecord(file.From.File, fmt.Errorf("it is of format %d, from a later bootstrap-render", record.Format))
	}
	result.Version, result.Created = record.Version, record.Created
	result.Gates, result.Tags, result.HasNodes = record.Gates, record.Tags, record.HasNodes
	if root, err := doc.ParseJSON(record.MachineConfiguration); err == nil {
		doc.Decode(root, &result.MachineConfiguration, doc.Exact)
	}
	// Both maps go by rendered name: after a killed run, the record may be of the render before or after.
	for i := range result.Pools {
		pool := &result.Pools[i]
		if origins, ok := record.Origins[pool.Config.Name]; ok {
			pool.Origins = origins
		}
		recorded := record.Pools[pool.Config.Name]
		pool.Layered, pool.Refusals = recorded.Layered, recorded.Refusals
		for _, name := range recorded.Nodes {
			pool.Nodes = append(pool.Nodes, render.Node{Name: name, CurrentConfig: pool.Config.Name})
		}
	}
	return nil
}
