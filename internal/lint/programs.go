package lint

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkHook looks at a file in a folder of programs, all of which a daemon runs.
func (n *node) checkHook(f *file) {
	const dispatcher = "/etc/NetworkManager/dispatcher.d"
	switch path.Dir(f.Path) {
	case "/etc/systemd/system-generators", "/usr/local/lib/systemd/system-generators":
		if !isSetAside(f.Path) {
			n.checkRunBit(f, "systemd")
		}
	case dispatcher, dispatcher + "/pre-up.d", dispatcher + "/pre-down.d":
		if isSetAside(f.Path) || (f.mode()&0o111 == 0 && n.isMentioned(f.Path)) {
			return
		}
		if n.checkRunBit(f, "NetworkManager") && (f.mode()&0o022 != 0 || !f.isRoots()) {
			const message = "NetworkManager does not run %s, which has %s, since users other than root can write it"
			n.report(finding.CodeNotExecutable, f.origin, "mode", fmt.Sprintf(message, f.Path, f.shownMode()),
				"set mode: 0755, or 493 in JSON, and leave root as the owner")
		}
	}
}

// checkRunBit reports a file that has no run bit, and returns whether the file has a sound mode with one.
func (n *node) checkRunBit(f *file, runner string) bool {
	if f.mode()&0o111 == 0 {
		message := fmt.Sprintf("%s cannot run %s, which has %s and so is not executable", runner, f.Path, f.shownMode())
		n.report(finding.CodeNotExecutable, f.origin, "mode", message, "set mode: 0755, or 493 in JSON")
		return false
	}
	return f.mode() <= 0o777 // any other has a finding of its own
}

// checkPrograms looks at the users' files that a service runs. Those in madeRunnable are left alone.
func (n *node) checkPrograms(u *systemdUnit, madeRunnable map[string]bool) {
	user := u.unprivilegedUser()
	for _, s := range u.settings {
		if !s.isCommand() {
			continue
		}
		commands, _ := parseCommands(s.value)
		for _, c := range commands {
			program, byShell := c.firstProgram()
			f := n.findProgram(program)
			if f == nil || madeRunnable[realPath(f.Path)] || !n.checkRunBit(f, u.name) {
				continue
			}
			if user != "" && !c.isPrivileged() {
				n.checkRunsAs(f, u.name, user)
			}
			if !byShell {
				n.checkInterpreter(f, u.name)
			}
		}
	}
}

// findProgram looks for a bare name in the folders of systemd's search path that a MachineConfig can write.
func (n *node) findProgram(program string) *file {
	if strings.Contains(program, "/") {
		return n.byPath[realPath(path.Clean(program))]
	}
	return cmp.Or(n.byPath[realPath("/usr/local/sbin/"+program)], n.byPath[realPath("/usr/local/bin/"+program)])
}

// unprivilegedUser returns the user that a service runs as, unless that is root or may be in root's group.
func (u *systemdUnit) unprivilegedUser() string {
	user := u.value("Service", "User")
	if user == "root" || user == "0" || u.value("Service", "Group") != "" {
		return ""
	}
	return user
}

func (n *node) checkRunsAs(f *file, service, user string) {
	hasGroup := f.Group.ID != nil || f.Group.Name != nil
	if !f.isRoots() || hasGroup || f.mode()&0o001 != 0 {
		return
	}
	const message = "%s runs as %s and so cannot run %s, which is root's and has %s"
	n.report(finding.CodeNotExecutable, f.origin, "mode", fmt.Sprintf(message, service, user, f.Path, f.shownMode()),
		"set mode: 0755, or make that user its owner")
}

// checkInterpreter knows that systemd, unlike a shell, runs only what the kernel can.
func (n *node) checkInterpreter(f *file, runner string) {
	if f.isInterpreterChecked {
		return
	}
	f.isInterpreterChecked = true
	text, _, ok := f.decode()
	isRunnable := strings.HasPrefix(text, "#!") || strings.HasPrefix(text, "\x7fELF")
	if ok && !isRunnable {
		message := fmt.Sprintf(`%s cannot run %s, which does not start with "#!"`, runner, f.Path)
		n.report(finding.CodeNotExecutable, f.origin, "contents", message,
			"make #!/bin/bash, or another interpreter, its very first line")
	}
}

// chmodded returns the paths on the command lines that run chmod.
func chmodded(units []*systemdUnit) map[string]bool {
	paths := map[string]bool{}
	for _, u := range units {
		for _, s := range u.settings {
			if !s.isCommand() || !strings.Contains(s.value, "chmod") {
				continue
			}
			for _, name := range pathsIn(s.value) {
				paths[realPath(name)] = true
			}
		}
	}
	return paths
}
