package tuning

import (
	"fmt"
	"strings"
)

// oneShot is a unit that runs one command. The order of its options reaches the hash.
type oneShot struct {
	description string
	// order has the other options of [Unit].
	order []string
	// before and after are the options of [Service] on either side of Type= and ExecStart=.
	before, after []string
	remains       bool
	command       string
	// wantedBy is empty for a unit that udev starts.
	wantedBy string
}

const (
	beforeKubelet = "Before=kubelet.service"
	multiUser     = "multi-user.target"
)

func (u oneShot) String() string {
	lines := append([]string{"[Unit]", "Description=" + u.description}, u.order...)
	lines = append(lines, "", "[Service]")
	lines = append(lines, u.before...)
	lines = append(lines, "Type=oneshot")
	if u.remains {
		lines = append(lines, "RemainAfterExit=true")
	}
	lines = append(lines, "ExecStart="+u.command)
	lines = append(lines, u.after...)
	if u.wantedBy != "" {
		lines = append(lines, "", "[Install]", "WantedBy="+u.wantedBy)
	}
	return strings.Join(lines, "\n") + "\n"
}

// atBoot returns a unit that runs a script once, before the kubelet starts.
func atBoot(name, description string) oneShot {
	return oneShot{
		description: description, order: []string{beforeKubelet},
		remains: true, command: script(name).path, wantedBy: multiUser,
	}
}

func environment[T string | int32 | int64](name string, value T) string {
	return fmt.Sprintf("Environment=%s=%v", name, value)
}
