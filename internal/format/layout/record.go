package layout

import "encoding/json"

// Format is the version of the files under State. A reader refuses a later one. Keys may be added within a format.
const Format = 1

// Record is the Origins file: what a render knows beyond its objects.
// Its fields are those of render.Result, and Origin is render.Origin.
type Record[Origin any] struct {
	Format               int               `json:"format"`
	Version              string            `json:"version"`
	Created              string            `json:"created,omitempty"`
	Tags                 map[string]string `json:"tags,omitempty"`
	Gates                map[string]bool   `json:"gates,omitempty"`
	HasNodes             bool              `json:"hasNodes,omitempty"`
	MachineConfiguration json.RawMessage   `json:"machineConfiguration,omitempty"`
	// Origins and Pools are keyed by rendered name.
	Origins map[string][]Origin   `json:"origins"`
	Pools   map[string]PoolRecord `json:"pools,omitempty"`
}

// PoolRecord is what a render knows of a pool in its cluster.
type PoolRecord struct {
	Nodes    []string `json:"nodes,omitempty"`
	Layered  bool     `json:"layered,omitempty"`
	Refusals []string `json:"refusals,omitempty"`
}
