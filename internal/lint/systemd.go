package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func (n *node) checkUnits() {
	madeRunnable := chmodded(n.units)
	for _, u := range n.units {
		switch path.Ext(u.name) {
		case ".service":
			n.checkCommands(u)
			n.checkSpecifiers(u)
			n.checkStart(u)
			n.checkPrograms(u, madeRunnable)
		case ".mount":
			n.checkMount(u)
			n.checkNamedByPath(u, "Mount", "Where")
		case ".automount":
			n.checkNamedByPath(u, "Automount", "Where")
		case ".swap":
			n.checkNamedByPath(u, "Swap", "What")
		}
	}
}

// refuseUnit reports why systemd does not start a unit: at the setting if a user wrote it, else at the user's file.
func (n *node) refuseUnit(u *systemdUnit, at setting, reason, remedy string) {
	from := at.origin
	if !isUsers(from.writer) {
		from = u.blamed
	}
	code, message := finding.CodeRefusedUnit, fmt.Sprintf("systemd refuses %s: %s", u.name, reason)
	if isVital(u.name) {
		code, message = finding.CodeVitalUnit, message+"; the node will not be ready"
	}
	n.report(code, from, "contents", message, remedy)
}

// checkUnitSyntax reports the settings of one file that systemd passes over.
func (n *node) checkUnitSyntax(name string, f unitFile, settings []setting, err error) {
	if err != nil {
		n.reportUnchecked(f.origin, "it has a line that is very long, or is neither a section nor a setting")
		return
	}
	suffix := strings.TrimPrefix(path.Ext(name), ".")
	if suffix == "" {
		return
	}
	own := strings.ToUpper(suffix[:1]) + suffix[1:]
	if key := keyBeforeSections(f.text); key != "" {
		message := fmt.Sprintf("in %s, %.40q comes before any section, so systemd ignores it", f.item.Name, key)
		remedy := fmt.Sprintf("put a line such as [%s] or [Unit] above it", own)
		n.report(finding.CodeOddContent, f.origin, "contents", message, remedy)
	}
	sections := []string{"Unit", "Install", own}
	for _, s := range settings {
		if !slices.Contains(sections, s.section) && !strings.HasPrefix(s.section, "X-") {
			message := fmt.Sprintf("in %s, systemd ignores the section %.40q", f.item.Name, s.section)
			n.report(finding.CodeOddContent, f.origin, "contents", message, suggest.Remedy(s.section, sections))
			return
		}
	}
}

func keyBeforeSections(text string) string {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			break
		}
		if key, _, isSetting := strings.Cut(line, "="); isSetting && !isComment(line) {
			return strings.TrimSpace(key)
		}
	}
	return ""
}

func (n *node) checkCommands(u *systemdUnit) {
	for _, s := range u.settings {
		if !s.isCommand() {
			continue
		}
		commands, balanced := parseCommands(s.value)
		for i, c := range commands {
			isRelative := strings.Contains(c.program, "/") && !strings.HasPrefix(c.program, "/")
			switch {
			case c.mayFail():
			case !balanced && i == len(commands)-1 && len(c.arguments) > 0:
				n.refuseUnit(u, s, fmt.Sprintf("%s=%s leaves a quote open", s.key, shownProgram(c)), "close the quote")
			case isRelative && !strings.HasPrefix(c.program, "%"):
				reason := fmt.Sprintf("%s=%s is neither an absolute path nor a bare name", s.key, shownProgram(c))
				n.refuseUnit(u, s, reason, "start the line with the program's whole path")
			}
		}
	}
}

// shownProgram returns a command for a message, without its arguments, which may be secret.
func shownProgram(c command) string {
	if len(c.arguments) > 0 {
		return secrets.Mask(c.program) + " ..."
	}
	return secrets.Mask(c.program)
}

// typeOf returns a service's last valid Type, or "" if that depends on a file that we lack.
func typeOf(u *systemdUnit) string {
	valid := []string{"simple", "exec", "forking", "oneshot", "dbus", "notify", "notify-reload", "idle"}
	for _, s := range slices.Backward(u.settings) {
		if s.section == "Service" && s.key == "Type" && slices.Contains(valid, s.value) {
			return s.value
		}
	}
	switch {
	case !u.isWhole:
		return ""
	case u.value("Service", "BusName") != "":
		return "dbus"
	case len(u.execLines("ExecStart")) == 0:
		return "oneshot"
	}
	return "simple"
}

// checkStart knows that only a oneshot service may have more commands to start than one, or fewer.
func (n *node) checkStart(u *systemdUnit) {
	serviceType := typeOf(u)
	starts := u.execLines("ExecStart")
	hasOtherWork := len(u.execLines("ExecStop")) > 0 || u.value("Unit", "SuccessAction") != ""
	restart := u.last("Service", "Restart")
	switch {
	case len(starts) == 0 && u.isWhole && (serviceType != "oneshot" || !hasOtherWork):
		n.refuseUnit(u, u.last("Service", "ExecStart"), "it is left with no ExecStart",
			"add an ExecStart= line with a command to its [Service] section")
	case serviceType == "oneshot" && (restart.value == "always" || restart.value == "on-success"):
		n.refuseUnit(u, restart, "Restart="+restart.value+" cannot be combined with Type=oneshot",
			"use Restart=on-failure")
	case serviceType != "oneshot" && serviceType != "":
		n.checkSingleStart(u, serviceType, starts)
	}
}

func (n *node) checkSingleStart(u *systemdUnit, serviceType string, starts []setting) {
	var all []command
	for _, s := range starts {
		commands, _ := parseCommands(s.value)
		all = append(all, commands...)
		if len(all) < 2 {
			continue
		}
		const reason = "ExecStart=%s is its second command, and with Type=%s it may have only one"
		remedy := "make the first an ExecStartPre=, or set Type=oneshot"
		if s.origin != starts[0].origin {
			remedy = "put an empty ExecStart= line before it to replace the first, or use ExecStartPost= to add to it"
		}
		n.refuseUnit(u, s, fmt.Sprintf(reason, shownProgram(all[1]), serviceType), remedy)
		return
	}
}

func (n *node) checkMount(u *systemdUnit) {
	if u.isWhole && u.value("Mount", "What") == "" {
		n.refuseUnit(u, setting{}, "it has no What=", "name the device or the share in its [Mount] section")
	}
}

// checkNamedByPath knows that a mount or a swap must have the name of its path.
func (n *node) checkNamedByPath(u *systemdUnit, section, key string) {
	s := u.last(section, key)
	if !strings.HasPrefix(s.value, "/") || strings.Contains(s.value, "%") {
		return
	}
	written := path.Clean(s.value)
	// systemd mounts on no path that holds a symbolic link.
	wanted := written
	if key == "Where" {
		wanted = realPath(written)
	}
	nameOf := func(name string) string { return unit.UnitNamePathEscape(name) + path.Ext(u.name) }
	switch {
	case wanted != written:
		reason := fmt.Sprintf("%s=%s leads through a symbolic link", key, s.value)
		n.refuseUnit(u, s, reason, fmt.Sprintf("write %s=%s, and name the unit %s", key, wanted, nameOf(wanted)))
	case u.name != nameOf(wanted):
		n.refuseUnit(u, s, fmt.Sprintf("its name does not match %s=%s", key, s.value), "name it "+nameOf(wanted))
	}
}
