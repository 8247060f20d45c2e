package message

import (
	"regexp"
	"strings"
	"sync"
)

// RootCause returns the error of ostree-finalize-staged that the daemon appends to its own, or "".
func RootCause(text string) string {
	_, cause, _ := strings.Cut(text, "; possible root cause: ")
	return strings.TrimSpace(cause)
}

// Innermost returns what the program that failed printed, without the command line that the daemon puts before it.
func Innermost(text string) string {
	if cause := RootCause(text); cause != "" {
		return cause
	}
	start := max(strings.LastIndex(text, "error: "), strings.LastIndex(text, "Error: "), 0)
	inner, _, _ := strings.Cut(text[start:], ": exit status ")
	return strings.TrimSpace(inner)
}

var color = lazily(`\x1b\[[\d;]*m`)

// WithoutColors removes the codes with which rpm-ostree colors its errors, even into a pipe.
func WithoutColors(text string) string { return color().ReplaceAllString(text, "") }

// Obstacle is something on a node that stops an update, whatever the update holds.
type Obstacle string

// The obstacles, each worded to follow "the update fails: ".
const (
	BootFull        Obstacle = "/boot is full, so the node booted its old OS again"
	RootFull        Obstacle = DiskFull
	NotFinalized    Obstacle = "ostree could not finish it at shutdown, so the node booted its old OS again"
	Packages        Obstacle = "a layered package cannot be installed on the OS image"
	InactiveRequest Obstacle = "the node requests a package that its OS image already has"
	NotRequested    Obstacle = "it removes a package that the node no longer requests"
	ArgumentGone    Obstacle = "it removes a kernel argument that the node no longer has"
	RPMOSTreeBusy   Obstacle = "the node's rpm-ostree is busy or does not work"
	UnitAbsent      Obstacle = "a unit to enable or disable has no unit file"
	UnitMasked      Obstacle = "a unit to enable is masked"
	UnitFailed      Obstacle = "a service does not reload or restart"
	ReadOnly        Obstacle = "it writes to a read-only part of the node's disk"
	Immutable       Obstacle = "a file on the node cannot be replaced"
)

type symptom struct {
	obstacle Obstacle
	*regexp.Regexp
}

// symptoms are tried in order. A group, if there is one, is the package, argument, unit or path.
var symptoms = sync.OnceValue(func() []symptom {
	of := func(obstacle Obstacle, expression string) symptom {
		return symptom{obstacle, regexp.MustCompile(`(?is)` + expression)}
	}
	const full = `(?:no space left|min-free-space)`
	return []symptom{
		of(BootFull, `(?:installing kernel|bootloader|/boot\b).*`+full),
		of(RootFull, full),
		of(NotFinalized, `possible root cause: `),
		of(ArgumentGone, `no (?:key|karg) '([^']+)' found`),
		of(InactiveRequest, `"([^"]+)" is already provided by|no packages in transaction`),
		of(InactiveRequest, `package/capability '([^']+)' is already requested`),
		of(NotRequested, `package/capability '([^']+)' is not currently requested`),
		of(Packages, `packages not found: ([\w.+, -]+)`),
		of(Packages, `no enabled repositories|could not depsolve|nothing provides|conflicting requests|rpm-md repo|`+
			`cannot update repo|base packages would be|checkout \S+: hardlinking`),
		of(RPMOSTreeBusy, `transaction in progress|rpm-ostreed\.service|projectatomic\.rpmostree1|bus owner changed|`+
			`rpm-ostree .*(?:timeout was reached|transport endpoint is not connected)`),
		of(RPMOSTreeBusy, `error running rpm-ostree (?:cleanup|status)\b`), // these take nothing from a config
		of(UnitAbsent, `unit (?:file )?(\S+) does not exist`),
		of(UnitMasked, `unit (?:file )?(\S+) is masked`),
		of(UnitFailed, `(?:reloading|restarting) (\S+) (?:configuration|service) failed`),
		of(ReadOnly, `read-only file system`),
		of(Immutable, `(/[^\s:"]+): operation not permitted`),
	}
})

// ObstacleIn returns the obstacle that a message shows, or "", and its subject if the message names one.
func ObstacleIn(text string) (obstacle Obstacle, subject string) {
	for _, s := range symptoms() {
		if groups := s.FindStringSubmatch(text); groups != nil {
			return s.obstacle, strings.TrimSpace(strings.Join(groups[1:], ""))
		}
	}
	return "", ""
}

// Mentions reports whether a text has a name as a whole: "a.service" is not in "data.service", nor "/a" in "/a/b".
func Mentions(text, name string) bool {
	for at := 0; name != ""; at++ {
		next := strings.Index(text[at:], name)
		if next < 0 {
			break
		}
		at += next
		before, after := text[:at], strings.TrimPrefix(text[at+len(name):], ".")
		continuesBefore := before != "" && isInName(before[len(before)-1])
		continuesAfter := after != "" && (isInName(after[0]) || after[0] == '/')
		if !continuesBefore && !continuesAfter {
			return true
		}
	}
	return false
}

func isInName(b byte) bool {
	isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
	return isLetter || '0' <= b && b <= '9' || b == '_' || b == '-' || b == '.'
}

var pulledImage = lazily(`docker://` + imageName)

// PulledImage returns the image that an error of podman names, or "".
func PulledImage(text string) string { return nameIn(text, pulledImage()) }
