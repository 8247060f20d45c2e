package lint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// unitFile is a unit's own file, or one of its drop-ins.
type unitFile struct {
	origin
	text string
}

// unitFiles are the files of one name in /etc/systemd/system.
type unitFiles struct {
	main    unitFile
	dropins map[string]unitFile
	masked  bool
}

// setting is an assignment in a unit, and where it was written.
type setting struct {
	origin
	section, key, value string
}

func (s setting) isCommand() bool {
	switch s.key {
	case "ExecCondition", "ExecStartPre", "ExecStart", "ExecStartPost", "ExecReload", "ExecStop", "ExecStopPost":
		return s.section == "Service"
	}
	return false
}

// systemdUnit is a unit as systemd loads it: its own file, then its drop-ins in order of name.
type systemdUnit struct {
	name     string
	settings []setting
	// isWhole is false where the unit's own file is in the OS image, and unknown to us.
	isWhole bool
	// blamed is the last of its files that a user wrote.
	blamed origin
}

// last returns the assignment that decides a setting of one value.
func (u *systemdUnit) last(section, key string) setting {
	for _, s := range slices.Backward(u.settings) {
		if s.section == section && s.key == key {
			return s
		}
	}
	return setting{}
}

func (u *systemdUnit) value(section, key string) string { return u.last(section, key).value }

// execLines returns the assignments of an Exec setting, which add up. An empty one clears those before it.
func (u *systemdUnit) execLines(key string) []setting {
	var list []setting
	for _, s := range u.settings {
		switch {
		case s.section != "Service" || s.key != key:
		case s.value == "":
			list = nil
		default:
			list = append(list, s)
		}
	}
	return list
}

func isUnitName(name string) bool {
	switch path.Ext(name) {
	case ".service", ".socket", ".timer", ".path", ".target", ".mount", ".automount", ".swap", ".slice", ".scope",
		".device":
		return true
	}
	return false
}

// unitFolder is /etc/systemd/system, by the units' names.
type unitFolder map[string]*unitFiles

func (f unitFolder) of(name string) *unitFiles {
	if f[name] == nil {
		f[name] = &unitFiles{dropins: map[string]unitFile{}}
	}
	return f[name]
}

// add lays a MachineConfig's unit over those before it.
func (f unitFolder) add(u types.Unit, writer *merge.Fragment) {
	files := f.of(u.Name)
	if u.Mask != nil {
		files.masked = *u.Mask
	}
	if u.Contents != nil {
		files.main = unitFile{origin{writer, merge.Item{Kind: merge.Unit, Name: u.Name}}, *u.Contents}
	}
	for _, d := range u.Dropins {
		if d.Contents != nil {
			item := merge.Item{Kind: merge.Dropin, Name: u.Name + ".d/" + d.Name}
			files.dropins[d.Name] = unitFile{origin{writer, item}, *d.Contents}
		}
	}
}

// unitFolder gathers the units and drop-ins, whether they are written as units or as files.
func (n *node) unitFolder() unitFolder {
	folder := unitFolder{}
	for _, f := range n.Fragments {
		for _, u := range optional.Value(f.Config).Systemd.Units {
			folder.add(u, f)
		}
	}
	for _, f := range n.files {
		below, isInFolder := strings.CutPrefix(f.Path, names.UnitDir)
		name, dropin, isDropin := strings.Cut(below, ".d/")
		if !isInFolder || !isUnitName(name) || strings.Contains(name+dropin, "/") {
			continue
		}
		text, _ := n.read(f)
		if !isDropin {
			folder.of(name).main = unitFile{f.origin, text}
		} else if path.Ext(dropin) == ".conf" {
			folder.of(name).dropins[dropin] = unitFile{f.origin, text}
		}
	}
	return folder
}

// filesOf returns the files that make up a unit, its own first. An instance has those of its template too.
func (f unitFolder) filesOf(name string) []unitFile {
	own, template := f[name], optional.Value(f[templateOf(name)])
	dropins := map[string]unitFile{}
	maps.Copy(dropins, template.dropins)
	maps.Copy(dropins, own.dropins)
	files := []unitFile{own.main}
	if own.main.text == "" {
		files[0] = template.main
	}
	for _, dropin := range slices.Sorted(maps.Keys(dropins)) {
		files = append(files, dropins[dropin])
	}
	return files
}

// templateOf returns "a@.service" for "a@b.service", and any other name as it is.
func templateOf(name string) string {
	if prefix, _, isInstance := strings.Cut(name, "@"); isInstance {
		return prefix + "@" + path.Ext(name)
	}
	return name
}

// loadUnits returns the units in which a user has a hand.
func (n *node) loadUnits() []*systemdUnit {
	folder := n.unitFolder()
	isByUser := func(f unitFile) bool { return f.text != "" && isUsers(f.writer) }
	var units []*systemdUnit
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		files := folder.filesOf(name)
		if folder[name].masked || !slices.ContainsFunc(files, isByUser) {
			continue
		}
		if u, ok := n.loadUnit(name, files); ok {
			units = append(units, u)
		}
	}
	return units
}

func (n *node) loadUnit(name string, files []unitFile) (*systemdUnit, bool) {
	u := &systemdUnit{name: name, isWhole: files[0].text != ""}
	if !u.isWhole {
		u.settings = stockSettings(name)
		u.isWhole = u.settings != nil
	}
	for _, f := range files {
		settings, err := parseUnitFile(f)
		if f.text != "" && isUsers(f.writer) {
			u.blamed = f.origin
			n.checkUnitSyntax(name, f, settings, err)
		}
		if err != nil {
			return nil, false
		}
		u.settings = append(u.settings, settings...)
	}
	return u, true
}

func parseUnitFile(f unitFile) ([]setting, error) {
	// systemd drops comments and carriage returns before it joins lines; the library does neither.
	var text strings.Builder
	for line := range strings.Lines(f.text) {
		if !isComment(line) {
			text.WriteString(strings.TrimRight(line, "\r\n") + "\n")
		}
	}
	options, err := unit.DeserializeOptions(strings.NewReader(text.String()))
	settings := make([]setting, len(options))
	for i, option := range options {
		value := strings.TrimSpace(strings.ReplaceAll(option.Value, "\\\n", " "))
		settings[i] = setting{f.origin, option.Section, option.Name, value}
	}
	return settings, err
}
