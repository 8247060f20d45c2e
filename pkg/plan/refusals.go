package plan

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// refusals lists the changes that degrade a running node.
func (c *change) refusals() []string {
	var all []string
	refuse := func(when bool, field, why string) {
		if when {
			all = append(all, field+": "+why)
		}
	}
	const fixed = "a running node refuses this change; give new nodes a pool of their own"
	a, b := c.before.Config, c.after.Config
	allowed := ignition.Value(cmp.Or(c.wanted, c.current)).Spec.IrreconcilableValidationOverrides.Storage
	refuse(c.from.Config.Spec.FIPS != c.to.Config.Spec.FIPS, "spec.fips", "FIPS mode is chosen at install, and a running node refuses to change it")
	refuse(differ(a.Storage.Disks, b.Storage.Disks) && !slices.Contains(allowed, "Disks"), "spec.config.storage.disks", fixed)
	refuse(differ(a.Storage.Filesystems, b.Storage.Filesystems) && !slices.Contains(allowed, "FileSystems"), "spec.config.storage.filesystems", fixed)
	refuse(differ(a.Storage.Raid, b.Storage.Raid) && !slices.Contains(allowed, "Raid"), "spec.config.storage.raid", fixed)
	refuse(differ(a.Storage.Directories, b.Storage.Directories), "spec.config.storage.directories", fixed)
	refuse(differ(a.Storage.Links, b.Storage.Links) && len(b.Storage.Links) > 0, "spec.config.storage.links", fixed)
	refuse(differ(a.KernelArguments, b.KernelArguments), "spec.config.kernelArguments", "a running node refuses this change; use spec.kernelArguments")
	refuse(differ(a.Passwd.Groups, b.Passwd.Groups), "spec.config.passwd.groups", fixed)
	for _, user := range b.Passwd.Users {
		manageable := user.Name == "core" && len(lint.UnmanagedFields(user)) == 0 && (len(user.SSHAuthorizedKeys) > 0 || user.PasswordHash != nil)
		refuse(differ(a.Passwd.Users, b.Passwd.Users) && !manageable, "spec.config.passwd.users["+user.Name+"]", "a running node changes only the keys and the password of core")
	}
	for _, f := range b.Storage.Files {
		refuse(len(f.Append) > 0, f.Path, "a running node refuses a file with append")
		refuse(f.Path == names.ForcePath, f.Path, "a running node refuses to write this file")
	}
	for _, item := range c.items {
		if entry := c.after.Find(item); entry != nil {
			_, err := entry.Data()
			refuse(err != nil && !errors.Is(err, ignition.ErrTooBig), item.Name, "a running node reads only data URLs that decode")
		}
	}
	return all
}
