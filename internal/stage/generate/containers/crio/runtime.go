package crio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
)

// The OCI runtimes, and the drop-in that chooses one.
const (
	crun = "crun"
	runc = "runc"

	defaultRuntimeDropin = "01-ctrcfg-defaultRuntime"
)

// RuncDropin returns the path of the drop-in that makes runc a node's default runtime,
// or "" if another runtime wins. It fails on a drop-in that cannot be read.
func RuncDropin(files []types.File) (string, error) {
	dropins := slices.DeleteFunc(slices.Clone(files), func(f types.File) bool {
		return !strings.HasPrefix(f.Path, dropinDir)
	})
	slices.SortFunc(dropins, func(a, b types.File) int { return strings.Compare(a.Path, b.Path) })
	var path string
	for _, file := range dropins {
		runtime, ok := defaultRuntimeOf(file)
		switch {
		case !ok:
			return "", fmt.Errorf("the CRI-O drop-in %q is not valid TOML", file.Path)
		case runtime == runc:
			path = file.Path
		case runtime != "":
			path = ""
		}
	}
	return path, nil
}

func defaultRuntimeOf(file types.File) (runtime string, ok bool) {
	// Unlike a dropin, this takes the other keys in any type.
	var content struct {
		Crio struct {
			Runtime struct {
				Default string `toml:"default_runtime"`
			}
		}
	}
	text, err := ignition.Decode(file.Contents)
	if err != nil || toml.Unmarshal(text, &content) != nil {
		return "", false
	}
	return content.Crio.Runtime.Default, true
}
