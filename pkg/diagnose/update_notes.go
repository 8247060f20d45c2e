package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/cpuset"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// mostParts is as many of an update's parts as are spelled out.
const mostParts = 10

// noteNamed says who asks for the parts that an error names.
func (c *cluster) noteNamed(t *Trouble, named []part) {
	for _, p := range named[:min(len(named), mostParts)] {
		switch by := p.input.name; {
		case p.isTouched() && by != "":
			t.notef("The error is about %s, which this update %s, by %s.", c.describe(p), p.change.Action, by)
		case p.isTouched():
			t.notef("The error is about %s, which this update %s.", c.describe(p), p.change.Action)
		default:
			t.notef("The error is about %s, which %s asks for.", c.describe(p), by)
		}
	}
}

// noteMistakes adds what check finds in the objects behind some parts.
func (c *cluster) noteMistakes(t *Trouble, parts []part) {
	for _, f := range c.mistakes() {
		isBehind := func(p part) bool { return p.isUsers() && p.input.name == f.Object }
		if f.Severity != finding.Note && slices.ContainsFunc(parts, isBehind) {
			t.Evidence = append(t.Evidence, f.String())
		}
	}
}

// noteKubeletSettings names what each KubeletConfig behind some parts sets, which is lost in the file's changed lines.
func (c *cluster) noteKubeletSettings(t *Trouble, n *node, parts []part) {
	for _, config := range c.objects.KubeletConfigs {
		name := config.At("").Object
		isBehind := func(p part) bool {
			in, _ := configBehind(cmp.Or(p.owner, &merge.Fragment{}))
			return in.name == name
		}
		settings, err := doc.ParseOne(config.Spec.KubeletConfig)
		if err != nil || !slices.ContainsFunc(parts, isBehind) {
			continue
		}
		var keys []string
		for _, setting := range settings.Items {
			keys = append(keys, setting.Key)
		}
		t.notef("%s sets %s.", name, inWords(keys))
		reserved := settings.Str("reservedSystemCPUs")
		cpus, _ := cpuset.Parse(reserved) // noteMistakes reports a list that does not parse
		if n.cpus > 0 && cpus.Highest() >= n.cpus {
			t.notef("Its reservedSystemCPUs is %s, and %s has only CPUs 0-%d, so the kubelet exits.",
				reserved, n.name, n.cpus-1)
		}
	}
}

// noteUpdate lists what people changed in an update, and counts the rest. It is the last of a trouble's evidence.
func (c *cluster) noteUpdate(t *Trouble, u *nodeUpdate) {
	touched := u.where(part.isTouched)
	if len(touched) == 0 {
		return
	}
	if u.to != u.pool.target() && u.pool.target() != "" {
		t.notef("The pool has since moved on to %s.", u.pool.target())
	} else if gone := c.lostSources(u.pool, u.pool.Status.Configuration.Source); len(gone) > 0 {
		t.notef("The pool has lost the MachineConfigs %s.", inWords(gone))
	}
	var brings []string
	others := 0
	for _, p := range touched {
		isListed := p.isUsers() || !u.isUpgrade // nobody can take back one of a release's own changes
		switch {
		case p.Kind == imagePart && !p.isUsers():
			brings = append(brings, "a new OS image")
		case isListed && len(t.Differences) < mostParts:
			t.Differences = append(t.Differences, p.difference())
		default:
			others++
		}
	}
	if u.isUpgrade {
		brings = slices.Insert(brings, 0, "another release")
	}
	if others > 0 {
		brings = append(brings, report.Count(others, "further change"))
	}
	end := "."
	if len(t.Differences) > 0 {
		brings, end = append(brings, "this"), ":"
	}
	t.notef("The update from %s to %s brings %s%s", u.from, u.to, inWords(brings), end)
}

func (p part) difference() Difference {
	d := Difference{Change: p.change, Input: p.input.name}
	if p.owner != nil {
		d.MachineConfig = p.owner.Name
	}
	const mostLines = 30
	if lines := strings.Count(d.Patch, "\n"); lines > mostLines {
		d.Patch = ""
		d.Details = append(slices.Clone(d.Details), fmt.Sprintf("%d lines added and %d removed", d.Added, d.Removed))
	}
	return d
}
