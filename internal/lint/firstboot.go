package lint

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkFirstBoot reports the sections that only Ignition acts on, and a running node does not.
func (c *configCheck) checkFirstBoot(config *ignition.Config) {
	const (
		refused   = "this applies at first boot only; a running node refuses a change to it, and degrades"
		ignored   = "this applies at first boot only; a running node ignores it"
		otherUser = "a running node manages only the user core, and degrades on a change to any other"
		atInstall = "set it at install and leave it, or give new nodes a pool of their own"
	)
	say := func(when bool, field, message, remedy string) {
		if when {
			c.report(finding.CodeFirstBootOnly, field, message, remedy)
		}
	}
	storage, kernel, remote := config.Storage, config.KernelArguments, config.Ignition.Config
	say(len(kernel.ShouldExist)+len(kernel.ShouldNotExist) > 0, "kernelArguments", refused, "use spec.kernelArguments")
	say(len(storage.Links) > 0, "storage.links", refused, "make links from a unit or a tmpfiles.d file")
	say(len(storage.Directories) > 0, "storage.directories", refused, "make directories from a tmpfiles.d file")
	say(len(storage.Disks) > 0, "storage.disks", refused, atInstall)
	say(len(storage.Filesystems) > 0, "storage.filesystems", refused, atInstall)
	say(len(storage.Raid) > 0, "storage.raid", refused, atInstall)
	say(len(storage.Luks) > 0, "storage.luks", ignored, atInstall)
	say(len(config.Passwd.Groups) > 0, "passwd.groups", refused, "make groups from a sysusers.d file")
	isRemote := len(remote.Merge) > 0 || remote.Replace.Source != nil
	say(isRemote, "ignition.config", ignored, "put that content in the MachineConfig itself")

	for i, user := range config.Passwd.Users {
		field := doc.Index("passwd.users", i)
		if user.Name != "core" {
			c.report(finding.CodeFirstBootOnly, field+".name", otherUser, "use core")
		} else if extra := reconcilable.UnmanagedFields(user); len(extra) > 0 {
			const remedy = "set only sshAuthorizedKeys and passwordHash"
			c.report(finding.CodeFirstBootOnly, field+"."+extra[0].Key, refused, remedy)
		}
	}
}
