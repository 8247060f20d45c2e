package preview

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/gitops"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The words that a verdict starts with.
const (
	sound    = "Sound"
	notSound = "Not sound"
	unknown  = "Unknown"
)

func (r *Report) word() string {
	switch {
	case r.Sound:
		return sound
	case r.Unknown:
		return unknown
	}
	return notSound
}

// verdict answers in one line whether the change is sound, and what it costs.
func (r *Report) verdict() string {
	switch {
	case slices.ContainsFunc(r.Findings, isFailedBuild):
		return notSound + ": the manifests do not build"
	case r.Unknown && slices.ContainsFunc(r.Unread, isFailedBuild):
		return unknown + ": the manifests did not build before the change, so there is nothing to compare them with"
	}
	parts := slices.Concat(r.updateInWords(), r.unreadInWords())
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		if n := count(r.Findings, severity); n > 0 {
			parts = append(parts, report.Count(n, string(severity)))
		}
	}
	parts = append(parts, r.costInWords()...)
	if r.isOneSided {
		parts = append(parts, "only one side has this folder")
	}
	return r.word() + ": " + strings.Join(parts, "; ")
}

func count(findings finding.List, severity finding.Severity) int {
	isOther := func(f finding.Finding) bool { return f.Severity != severity }
	return len(slices.DeleteFunc(slices.Clone(findings), isOther))
}

func (r *Report) updateInWords() []string {
	switch {
	case r.Update == "":
		return nil
	case r.word() == notSound:
		return []string{"no-go for the update to " + r.Update}
	case r.Sound && r.isGo:
		return []string{"go for the update to " + r.Update}
	case r.isOneSided:
		return []string{"may update the cluster to " + r.Update}
	}
	return []string{"updates the cluster to " + r.Update}
}

func (r *Report) unreadInWords() []string {
	const most = 3
	var places []string
	for _, f := range r.Unread {
		place := f.Object
		isBuilt := strings.HasSuffix(f.File, gitops.BuiltSuffix) // its objects say more than its name
		if f.File != "" && (!isBuilt || place == "") {
			place = filepath.Base(f.File)
		}
		if place != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	switch {
	case !r.Unknown:
		return nil
	case len(places) == 0:
		return []string{"cannot tell what the change does to nodes"}
	}
	return []string{"cannot tell the effect on nodes of " + report.InWords(places, most)}
}

func (r *Report) costInWords() []string {
	var refusing, dearest, empty, parts []string
	for _, pool := range r.Pools {
		switch {
		case pool.Refused:
			refusing = append(refusing, pool.Name)
		case pool.Empty:
			empty = append(empty, pool.Name)
		case pool.Cost == r.Cost:
			dearest = append(dearest, pool.Name)
		}
	}
	if len(refusing) > 0 {
		parts = append(parts, "refused by "+inWords(refusing))
	}
	switch {
	case len(dearest) > 0 && r.Cost == noCost():
		parts = append(parts, "changes "+inWords(dearest)+" with no disruption")
	case len(dearest) > 0:
		parts = append(parts, costing(r.Cost, r.isOneSided)+" in "+inWords(dearest))
	case len(empty) > 0:
		parts = append(parts, "changes "+inWords(empty)+", where there are no nodes")
	case r.Sound:
		parts = append(parts, "no node changes")
	}
	if r.Unknown && len(parts) > 0 {
		parts[0] = "from what could be read, " + parts[0]
	}
	return parts
}

func costing(cost string, isInDoubt bool) string {
	if isInDoubt {
		return "may cost a " + cost
	}
	return "costs a " + cost
}

func inWords(list []string) string {
	const most = 10
	return report.InWords(list, most)
}

// headline returns a verdict's line, in the colour of its first word if colour is set.
func headline(verdict string, colour bool) string {
	line := terminal.Line(verdict)
	if !colour {
		return line + "\n"
	}
	word, _, _ := strings.Cut(verdict, ":")
	style := map[string]string{sound: "1;32", unknown: "1;33", notSound: "1;31"}[word]
	return "\x1b[" + style + "m" + line + "\x1b[0m\n"
}
