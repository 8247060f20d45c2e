package inject

import (
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

// callOfStep stands before the machine-config command, which so becomes the arguments of our step.
// Sourcing keeps the script's own functions in reach, and no line changes its number.
const callOfStep = ". " + stepPath + " "

// withStep returns bootkube.sh with each machine-config command handed to our step, or false if it has none.
func withStep(script string) (string, bool) {
	steps := slices.DeleteFunc(commandsOf(script), func(c command) bool { return !c.isMachineConfigStep() })
	var edited strings.Builder
	copied := 0
	for _, step := range steps {
		if start := step[0].offset; !strings.HasPrefix(script[start:], callOfStep) {
			edited.WriteString(script[copied:start] + callOfStep)
			copied = start
		}
	}
	return edited.String() + script[copied:], len(steps) > 0
}

// isMachineConfigStep knows "RUNNER ... IMAGE bootstrap FLAGS", where the image or a flag is the operator's.
func (c command) isMachineConfigStep() bool {
	at := slices.IndexFunc(c, func(w word) bool { return w.bare() == "bootstrap" })
	if at < 2 || at == len(c)-1 || c[0].text == "echo" || c[0].text == "printf" {
		return false
	}
	image := strings.ToLower(strings.ReplaceAll(c[at-1].text, "_", "-"))
	isOperator := strings.Contains(image, "machine-config-operator") || c.hasFlag("--root-ca")
	return isOperator && !c.hasFlag("--manifest-dir") && !c.hasFlag("--server-basedir")
}

func (c command) hasFlag(name string) bool {
	return slices.ContainsFunc(c, func(w word) bool { return strings.HasPrefix(w.bare()+"=", name+"=") })
}

// unreadInputs returns the paths that the script gives to upstream's two programs, and that a render does not read.
func unreadInputs(script string) []word {
	var given []word
	for _, c := range commandsOf(script) {
		switch {
		case c.isMachineConfigStep():
			given = append(given, c.assetFlags()...)
		case c[0].text == "cp" && len(c) > 2 && strings.HasPrefix(c[len(c)-1].bare(), "/etc/mcc/bootstrap"):
			given = append(given, c[1:len(c)-1]...)
		}
	}
	return slices.DeleteFunc(given, func(w word) bool { return strings.HasPrefix(w.text, "-") || isRead(w.bare()) })
}

// assetFlags returns the paths in the installer's folder that the command reads.
func (c command) assetFlags() []word {
	var paths []word
	for _, w := range c {
		flag, value, _ := strings.Cut(w.bare(), "=")
		if name, isAsset := strings.CutPrefix(value, "/assets/"); isAsset && flag != "--dest-dir" {
			paths = append(paths, word{name, w.offset})
		}
	}
	return paths
}

func isRead(name string) bool {
	name = path.Clean(strings.TrimPrefix(strings.TrimPrefix(name, "$PWD/"), "/opt/openshift/"))
	isFirstStepsOutput := strings.Contains(name, "/bootstrap/manifests")
	return read.IsAsset(name) || isFirstStepsOutput || path.Base(name) == "image-references"
}
