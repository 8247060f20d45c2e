package drift

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

func unitItem(kind, name string) Mismatch {
	return Mismatch{Item: merge.Item{Kind: kind, Name: name}, Path: names.UnitDir + name, Mode: defaultMode}
}

func (c *comparison) unit(unit types.Unit, rules release.Rules) {
	for _, dropin := range unit.Dropins {
		m, text := unitItem(merge.Dropin, unit.Name+".d/"+dropin.Name), optional.Value(dropin.Contents)
		// An empty drop-in may be absent, or an empty file.
		if text != "" || c.root.has(m.Path) {
			c.contentAndMode(m, []byte(text))
		}
	}
	m, text := unitItem(merge.Unit, unit.Name), optional.Value(unit.Contents)
	switch {
	case text == "": // the daemon checks nothing more of a unit that the OS ships
	case optional.Value(unit.Mask):
		c.masked(m)
	default:
		before := c.Compared - len(c.Mismatches)
		c.contentAndMode(m, []byte(text))
		matches := c.Compared-len(c.Mismatches) > before
		if matches && unit.Enabled != nil && rules.ValidatesUnitEnablement() {
			c.enablement(m, *unit.Enabled, text)
		}
	}
}

func (c *comparison) masked(m Mismatch) {
	name, _, found := c.find(m)
	if !found {
		return
	}
	// sos rewrites a link to make it relative.
	target, _ := fs.ReadLink(c.root.fsys, name) // empty if it is no link
	if target == "/dev/null" || path.Join(names.UnitDir, target) == "/dev/null" {
		c.Compared++
		return
	}
	c.mismatch(m, "the config masks it, and it is no link to /dev/null")
}

func (c *comparison) enablement(m Mismatch, wanted bool, text string) {
	state := c.unitState(m.Name, text)
	refused := []string{"enabled", "enabled-runtime"}
	if wanted {
		refused = []string{"disabled", "masked", "masked-runtime"}
	}
	if slices.Contains(refused, state) {
		m.Details = []string{fmt.Sprintf("the config says enabled: %t, and it is %s", wanted, state)}
		c.Mismatches = append(c.Mismatches, m)
	}
}

// unitState returns what "systemctl is-enabled" would, or "" if the root cannot tell.
func (c *comparison) unitState(name, text string) string {
	listing, _ := c.root.ReadFile(sosUnitFiles) // only a sosreport has it
	for line := range strings.Lines(string(listing)) {
		if columns := strings.Fields(line); len(columns) > 1 && columns[0] == name {
			return columns[1]
		}
	}
	switch {
	case c.isLinkedFromATarget(name):
		return "enabled"
	case c.root.whole && !strings.Contains(name, "@") && isInstallable(text):
		return "disabled"
	}
	return ""
}

func (c *comparison) isLinkedFromATarget(unit string) bool {
	dir, _, err := c.root.locate(names.UnitDir, true)
	if err != nil {
		return false
	}
	entries, _ := fs.ReadDir(c.root.fsys, dir) // the unit's own file was read from here
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		isDependencies := slices.Contains([]string{".wants", ".requires", ".upholds"}, path.Ext(entry.Name()))
		return isDependencies && c.root.has(names.UnitDir+entry.Name()+"/"+unit)
	})
}

// isInstallable reports whether enabling a unit makes a link from a target. Without one it is "static".
func isInstallable(text string) bool {
	_, install, _ := strings.Cut(text, "[Install]")
	return regexp.MustCompile(`(?m)^\s*(WantedBy|RequiredBy)\s*=\s*\S`).MatchString(install)
}
