package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// planner is one plan under way.
type planner struct {
	Options
	from, to *render.Result
	cluster  cluster
	log      report.Log
}

// config is a rendered config, parsed once.
type config struct {
	spec manifests.MachineConfigSpec
	*contents.Contents
	// pods are by path.
	pods map[string]*staticPod
}

func parse(mc *manifests.MachineConfig) (*config, error) {
	parsed, err := contents.Of(mc)
	if err != nil {
		return nil, err
	}
	return &config{mc.Spec, parsed, podsOf(parsed)}, nil
}

// move is a node's way from one config to another.
type move struct {
	before, after *config
	// items are those that the two spell differently.
	items []merge.Item
}

// update is all that a pool's nodes have to do.
type update struct {
	moves []move
	// unseen names the configs that nodes run and the input lacks.
	unseen   []string
	layering layering
}

func (p *planner) planPool(pair pairs.Pair) (Pool, error) {
	pool := Pool{
		Name: pair.Name, Cost: costNames[free],
		Steps: []Step{}, Causes: []Cause{}, Errors: []string{}, Nodes: []string{},
	}
	pool.From, pool.To = pair.Names()
	if pair.To == nil {
		const reason = "relabel its nodes first; they then update to their new pool's config"
		pool.Steps = []Step{{Action: "remove-pool", Name: pair.Name, Reason: reason}}
		return pool, nil
	}
	u := update{layering: p.layeringOf(pair)}
	behind := slices.DeleteFunc(p.startsOf(pair), func(s start) bool {
		isThere := s.config != nil && doc.Equal(s.config.Spec, pair.To.Config.Spec)
		return isThere && pair.From != nil && !u.layering.switches()
	})
	for _, s := range behind {
		pool.Nodes = append(pool.Nodes, s.nodes...)
	}
	slices.Sort(pool.Nodes)
	if err := p.addMoves(&u, behind, pair); err != nil {
		return pool, err
	}
	pool.Errors = appendNew(pool.Errors, pair.To.Refusals...)
	for _, m := range u.moves {
		pool.Errors = appendNew(pool.Errors, m.refusals(p.cluster.storageOverrides())...)
	}
	pool.Refused = len(pool.Errors) > 0
	p.addPulls(&pool, pair.To, u)
	if len(behind) > 0 {
		if pair.From != nil {
			pool.From = behind[0].name
		}
		p.addUpdate(&pool, u)
		p.addRollOut(&pool, pair)
	}
	return pool, nil
}

func (p *planner) addMoves(u *update, starts []start, pair pairs.Pair) error {
	if len(starts) == 0 {
		return nil
	}
	after, err := parse(&pair.To.Config)
	if err != nil {
		return err
	}
	for _, s := range starts {
		if s.config == nil {
			u.unseen = append(u.unseen, s.name)
			message := fmt.Sprintf("its nodes run %s, which the input lacks, so a reboot is assumed", s.name)
			at := finding.Place{Object: "MachineConfigPool " + pair.Name}
			p.log.Add(finding.CodeIncompleteInput, at, message, "add that MachineConfig to the dump")
			continue
		}
		before, err := parse(s.config)
		if err != nil {
			return err
		}
		u.moves = append(u.moves, move{before, after, contents.Changed(before.Contents, after.Contents)})
	}
	return nil
}

// refusals lists the changes that degrade a running node.
func (m move) refusals(overrides []string) []string {
	var all []string
	for _, refusal := range reconcilable.Refusals(m.before.reconcilable(), m.after.reconcilable(), overrides) {
		all = append(all, refusal.Field+": "+refusal.Why)
	}
	for _, item := range m.items {
		entry := m.after.Find(item)
		if entry == nil {
			continue
		}
		if _, err := entry.Data(); err != nil && !errors.Is(err, ignition.ErrTooBig) {
			all = append(all, item.Name+": a running node reads only data URLs that decode")
		}
	}
	return all
}

func (c *config) reconcilable() reconcilable.Config {
	return reconcilable.Config{Ignition: c.Config, FIPS: c.spec.FIPS}
}

func appendNew(list []string, more ...string) []string {
	for _, text := range more {
		if !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}
