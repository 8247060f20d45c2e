// Package reconcilable holds upstream's rule for which changes a running cluster takes.
// Its render controller and the daemon on each node both apply it.
package reconcilable

import (
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const coreUser = "core"

// Config is the part of a rendered MachineConfig that the rule reads.
type Config struct {
	Ignition ignition.Config
	FIPS     bool
}

// Refusal is one change that a running cluster refuses.
type Refusal struct {
	// Field is a field of a MachineConfig, or the path of a file.
	Field string
	Why   string
}

// Overrides returns the storage sections that may change for new nodes. They count only while their gate is on.
func Overrides(settings *manifests.MachineConfiguration, gates map[string]bool) []string {
	if settings == nil || !gates["IrreconcilableMachineConfig"] {
		return nil
	}
	return settings.Spec.IrreconcilableValidationOverrides.Storage
}

// Refusals lists all that keeps a cluster from going from one config to the other.
func Refusals(from, to Config, overrides []string) []Refusal {
	var all []Refusal
	if from.FIPS != to.FIPS {
		all = append(all,
			Refusal{"spec.fips", "FIPS mode is chosen at install, and a running node refuses to change it"})
	}
	for _, section := range changedSections(&from.Ignition, &to.Ignition, overrides) {
		why := "a running node refuses this change; give new nodes a pool of their own"
		if section == "kernelArguments" {
			why = "a running node refuses this change; use spec.kernelArguments"
		}
		all = append(all, Refusal{"spec.config." + section, why})
	}
	if differ(from.Ignition.Passwd.Users, to.Ignition.Passwd.Users) {
		all = append(all, refusedUsers(to.Ignition.Passwd.Users)...)
	}
	return append(all, refusedFiles(to.Ignition.Storage.Files)...)
}

// changedSections lists the sections that differ, of those that only a first boot applies.
func changedSections(from, to *ignition.Config, overrides []string) []string {
	var changed []string
	add := func(section string, when bool) {
		if when {
			changed = append(changed, section)
		}
	}
	fixed := func(override string) bool { return !slices.Contains(overrides, override) }
	a, b := from.Storage, to.Storage
	add("storage.disks", fixed("Disks") && differ(a.Disks, b.Disks))
	add("storage.filesystems", fixed("FileSystems") && differ(a.Filesystems, b.Filesystems))
	add("storage.raid", fixed("Raid") && differ(a.Raid, b.Raid))
	add("storage.directories", differ(a.Directories, b.Directories))
	add("storage.links", len(b.Links) > 0 && differ(a.Links, b.Links))
	add("kernelArguments", !doc.Equal(from.KernelArguments, to.KernelArguments))
	add("passwd.groups", differ(from.Passwd.Groups, to.Passwd.Groups))
	return changed
}

// differ compares lists as they are written, so that an empty one equals an absent one.
func differ[T any](a, b []T) bool {
	return len(a)+len(b) > 0 && !doc.Equal(a, b)
}

func refusedUsers(users []types.PasswdUser) []Refusal {
	var all []Refusal
	for _, user := range users {
		hasLogin := len(user.SSHAuthorizedKeys) > 0 || user.PasswordHash != nil
		if user.Name != coreUser || !hasLogin || len(UnmanagedFields(user)) > 0 {
			const why = "a running node changes only the keys and the password of core"
			all = append(all, Refusal{"spec.config.passwd.users[" + user.Name + "]", why})
		}
	}
	return all
}

// UnmanagedFields returns the fields of a user that a running node cannot change.
func UnmanagedFields(user types.PasswdUser) []doc.Node {
	return doc.Encode(user).Without("name", "sshAuthorizedKeys", "passwordHash").Items
}

// refusedFiles are refused whether or not they change.
func refusedFiles(files []types.File) []Refusal {
	var all []Refusal
	for _, f := range files {
		if len(f.Append) > 0 {
			all = append(all, Refusal{f.Path, "a running node refuses a file with append"})
		}
		if f.Path == names.ForcePath {
			all = append(all, Refusal{f.Path, "a running node refuses to write this file"})
		}
	}
	return all
}
