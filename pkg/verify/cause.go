package verify

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Cause is an input that differs, and what that does. It holds no secret's value.
type Cause struct {
	// Object is a kind and a name, such as "Proxy cluster".
	Object string `json:"object"`
	// Change says how the cluster's differs from the install's.
	Change string `json:"change"`
	// Changes are the files, units and fields that it alters, in the given pools. Both are empty if that is unknown.
	Changes []string `json:"changes"`
	Pools   []string `json:"pools"`
}

func newCause(object, change string) Cause {
	return Cause{Object: object, Change: change, Changes: []string{}, Pools: []string{}}
}

// String words the cause as one line. Control characters are escaped.
func (c Cause) String() string {
	line := c.Object + ": " + c.Change
	if len(c.Pools) > 0 {
		noun := "pool"
		if len(c.Pools) > 1 {
			noun = "pools"
		}
		line += fmt.Sprintf(", which changes %s in %s %s", inWords(c.Changes), noun, inWords(c.Pools))
	}
	return terminal.Line(line)
}

func inWords(list []string) string {
	const most = 6
	return report.InWords(list, most)
}

// addEffects adds what differs between two renders.
func (c *Cause) addEffects(before, after *render.Result) {
	differences, err := diff.Results(before, after, diff.Options{})
	if err != nil {
		return // both have just been rendered or read
	}
	for _, pool := range differences.Pools {
		c.Pools = append(c.Pools, pool.Name)
		for _, change := range pool.Changes {
			name := change.Name
			if change.Kind == "pool" {
				name = "the whole config"
			}
			followsFromOthers := change.Action == "order" && len(pool.Changes) > 1
			if !followsFromOthers && !slices.Contains(c.Changes, name) {
				c.Changes = append(c.Changes, name)
			}
		}
	}
}
