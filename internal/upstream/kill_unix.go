//go:build unix

package upstream

import (
	"os/exec"
	"syscall"
)

// killWithChildren has the time limit stop all that a program has started, since it may be a script around another.
func killWithChildren(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}
