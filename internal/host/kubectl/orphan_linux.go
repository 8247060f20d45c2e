package kubectl

import (
	"os/exec"
	"syscall"
)

// dieWithParent keeps a proxy, which holds the admin's credentials, from outliving a killed run.
func dieWithParent(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
