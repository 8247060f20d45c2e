package lint

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	sysctlDir = "/proc/sys/"
	// stockSysctlFile is the file by which the kubelet's package sets the protected sysctls.
	stockSysctlFile = "50-kubelet.conf"
)

// protectedSysctl is one that the kubelet insists on under protectKernelDefaults, which is on by default.
type protectedSysctl struct {
	name   string
	wanted int64
}

var protectedSysctls = [...]protectedSysctl{
	{"kernel.keys.root_maxbytes", 25_000_000}, {"kernel.keys.root_maxkeys", 1_000_000}, {"kernel.panic", 10},
	{"kernel.panic_on_oops", 1}, {"vm.overcommit_memory", 1}, {"vm.panic_on_oom", 0},
}

// sysctl is an assignment of a number to a kernel parameter.
type sysctl struct {
	origin
	name  string
	value int64
	// isEarly is set where the kubelet's own file comes later, and sets the protected ones again.
	isEarly bool
}

func (n *node) checkSysctls() {
	assignments := slices.Concat(n.sysctlsOfFiles(), n.sysctlsOfTmpfiles(), n.sysctlsOfUnits())
	for _, protected := range protectedSysctls {
		last, isSet := lastSysctl(assignments, protected.name)
		if !isSet || last.value == protected.wanted {
			continue
		}
		written := fmt.Sprintf("%s sets %s to %d", last.item.Name, protected.name, last.value)
		if last.isEarly {
			const message = "%s, which has no effect: the kubelet's %s comes later, and sets it to %d"
			n.report(finding.CodeOddContent, last.origin, "contents",
				fmt.Sprintf(message, written, stockSysctlFile, protected.wanted), "remove the line")
		} else if n.protectsKernelDefaults() {
			const message = "%s, and the kubelet exits unless it is %d, since protectKernelDefaults is on"
			n.report(finding.CodeProtectedSysctl, last.origin, "contents",
				fmt.Sprintf(message, written, protected.wanted), "remove the line")
		}
	}
}

// lastSysctl passes over patterns, which systemd does not apply to a name that any file sets outright.
func lastSysctl(assignments []sysctl, name string) (sysctl, bool) {
	for _, s := range slices.Backward(assignments) {
		if s.name == name {
			return s, true
		}
	}
	return sysctl{}, false
}

// sysctlsOfFiles returns the users' assignments in the order in which systemd-sysctl applies them.
func (n *node) sysctlsOfFiles() []sysctl {
	byName := map[string]*file{}
	for _, f := range n.files {
		folder, name := path.Split(f.Path)
		switch {
		case f.Path == "/etc/sysctl.conf":
			byName["99-sysctl.conf"] = f // a link of that name leads to it
		case path.Ext(name) != ".conf":
		case folder == "/etc/sysctl.d/", folder == "/usr/local/lib/sysctl.d/" && byName[name] == nil:
			byName[name] = f
		}
	}
	var assignments []sysctl
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		text, _ := n.read(byName[name])
		for line := range strings.Lines(text) {
			if s, ok := parseSysctl(line); ok {
				s.origin = byName[name].origin
				s.isEarly = name < stockSysctlFile && byName[stockSysctlFile] == nil
				assignments = append(assignments, s)
			}
		}
	}
	return assignments
}

// sysctlsOfUnits returns what the users' services set as they start.
func (n *node) sysctlsOfUnits() []sysctl {
	var assignments []sysctl
	for _, u := range n.units {
		for _, s := range slices.Concat(u.execLines("ExecStartPre"), u.execLines("ExecStart")) {
			if isUsers(s.writer) {
				assignments = append(assignments, sysctlsOfCommands(s)...)
			}
		}
	}
	return assignments
}

// sysctlsOfCommands finds "sysctl NAME=NUMBER" and "echo NUMBER > /proc/sys/NAME", in a shell's script too.
func sysctlsOfCommands(s setting) []sysctl {
	isBetweenWords := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"';&>`, r) }
	words := strings.FieldsFunc(s.value, isBetweenWords)
	var assignments []sysctl
	runsSysctl := false
	for i, word := range words {
		var line string
		if name, isPath := strings.CutPrefix(word, sysctlDir); isPath && i >= 2 && path.Base(words[i-2]) == "echo" {
			line = name + "=" + words[i-1]
		} else if runsSysctl {
			line = word
		}
		runsSysctl = runsSysctl || path.Base(word) == "sysctl"
		if assignment, ok := parseSysctl(line); ok {
			assignment.origin = s.origin
			assignments = append(assignments, assignment)
		}
	}
	return assignments
}

// sysctlsOfTmpfiles finds the lines "w /proc/sys/NAME - - - - NUMBER".
func (n *node) sysctlsOfTmpfiles() []sysctl {
	const valueColumn = 6
	var assignments []sysctl
	for _, f := range n.files {
		if path.Dir(f.Path) != "/etc/tmpfiles.d" || path.Ext(f.Path) != ".conf" {
			continue
		}
		text, _ := n.read(f)
		for line := range strings.Lines(text) {
			words := strings.Fields(line)
			if len(words) <= valueColumn || words[0][0] != 'w' || !strings.HasPrefix(words[1], sysctlDir) {
				continue
			}
			if s, ok := parseSysctl(strings.TrimPrefix(words[1], sysctlDir) + "=" + words[valueColumn]); ok {
				s.origin = f.origin
				assignments = append(assignments, s)
			}
		}
	}
	return assignments
}

// setsProtectedSysctl tells a kernel argument "sysctl.NAME=NUMBER" that the kubelet would not accept.
func setsProtectedSysctl(argument string) bool {
	line, isSysctl := strings.CutPrefix(argument, "sysctl.")
	s, ok := parseSysctl(line)
	differs := func(p protectedSysctl) bool { return p.name == s.name && p.wanted != s.value }
	return isSysctl && ok && slices.ContainsFunc(protectedSysctls[:], differs)
}

// parseSysctl reads "name = number". The kernel takes the first word of the value, in any base that C does.
func parseSysctl(line string) (sysctl, bool) {
	name, value, _ := strings.Cut(line, "=")
	words := strings.Fields(value)
	if isComment(line) || len(words) == 0 {
		return sysctl{}, false
	}
	name = strings.TrimLeft(strings.TrimSpace(name), "-/")
	number, err := strconv.ParseInt(words[0], 0, 64)
	return sysctl{name: strings.ReplaceAll(name, "/", "."), value: number}, err == nil
}

// protectsKernelDefaults reports false if anything in the input may turn the setting off in this pool.
func (n *node) protectsKernelDefaults() bool {
	isOff := func(settings *doc.Node) bool {
		return optional.Value(settings.Get("protectKernelDefaults")).Text == "false"
	}
	for i := range n.in.KubeletConfigs {
		config := &n.in.KubeletConfigs[i]
		selects := func(m *merge.Merged) bool { return config.Spec.MachineConfigPoolSelector.Matches(m.Pool.Labels) }
		// One that selects no known pool may be for a pool whose labels we have had to guess.
		isGuessed := !names.IsBuiltIn(n.Pool.Name) && !slices.ContainsFunc(n.merges, selects)
		if isOff(settingsOf(config)) && (selects(n.Merged) || isGuessed) {
			return false
		}
	}
	for _, f := range n.files {
		if !n.isKubeletFile(f) {
			continue
		}
		text, _, _ := f.decode()
		settings, _ := parseYAML(text)
		if isOff(settings) || (f.Path == kubeletConfPath && settings.Get("protectKernelDefaults") == nil) {
			return false
		}
	}
	return true
}
