// Package diff compares two renders as a person would: by decoded content.
//
// Get each side from render.Render or inspect.Open, and call [Results].
package diff

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/changes"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/private"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options are a comparison's settings. The zero value is usable.
type Options struct {
	// ShowSecrets prints what looks like a secret, and the users' files that others cannot read.
	ShowSecrets bool
}

// Report is the pools that differ. It has none only if every pool's spec and rendered name agree.
type Report struct {
	Pools []Pool `json:"pools"`
}

// Pool is how one pool differs.
type Pool struct {
	Name string `json:"name"`
	// From and To are the MachineConfigs' names. One is empty where that side
	// lacks the pool, or is loose MachineConfigs, which have no rendered name.
	From    string   `json:"from"`
	To      string   `json:"to"`
	Changes []Change `json:"changes"`
}

// Change is one thing that differs. Its texts are as the input has them: only [Report.Text]
// and [Report.Summary] escape control characters.
type Change struct {
	// Kind is file, directory, link, unit, dropin, field or pool.
	Kind string `json:"kind"`
	// Name is a path, a unit's name, or a field such as "spec.kernelArguments".
	Name string `json:"name"`
	// Action is added, removed or changed; or encoding or order, if a node would see no difference.
	Action string `json:"action"`
	// Details are in words, such as "mode changed from 0644 to 0600".
	Details []string `json:"details,omitempty"`
	// Patch is a unified diff of the content.
	Patch string `json:"patch,omitempty"`
	// Added and Removed count the content's lines, whether or not Patch shows them.
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
}

// The kinds that are not on a node.
const (
	fieldKind = changes.FieldKind
	poolKind  = "pool"
)

// Results compares pools of one name. A lone MachineConfig is compared with its
// own pool alone. It fails only if a config is not valid Ignition, and then returns no report.
func Results(from, to *render.Result, opts Options) (*Report, error) {
	report := &Report{Pools: []Pool{}}
	for _, pair := range pairs.Of(from, to) {
		found, err := comparePools(pair, opts)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			fromName, toName := pair.Names()
			report.Pools = append(report.Pools, Pool{Name: pair.Name, From: fromName, To: toName, Changes: found})
		}
	}
	return report, nil
}

func comparePools(pair pairs.Pair, opts Options) ([]Change, error) {
	switch {
	case pair.From == nil:
		return []Change{{Kind: poolKind, Name: pair.Name, Action: changes.Added}}, nil
	case pair.To == nil:
		return []Change{{Kind: poolKind, Name: pair.Name, Action: changes.Removed}}, nil
	}
	found, err := changes.Between(configOf(pair.From), configOf(pair.To), opts.ShowSecrets)
	var list []Change
	for _, change := range found {
		profile := cmp.Or(profileBehind(pair.To, Change(change)), profileBehind(pair.From, Change(change)))
		if profile != "" {
			change.Details = append(change.Details, "it comes from the PerformanceProfile "+profile)
		}
		list = append(list, Change(change))
	}
	return list, err
}

func configOf(pool *render.Pool) changes.Config {
	isPrivate := func(entry *contents.Entry) bool { return private.IsFile(pool, entry) }
	return changes.Config{MachineConfig: &pool.Config, IsPrivate: isPrivate}
}
