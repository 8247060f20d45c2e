package ignition

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coreos/ign-converter/translate/v23tov30"
	v22 "github.com/coreos/ignition/config/v2_2"
	old "github.com/coreos/ignition/config/v2_2/types"
	v23 "github.com/coreos/ignition/config/v2_3"
	v30 "github.com/coreos/ignition/v2/config/v3_0/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

const rewrite = "write the config in spec 3.2.0 or later"

// readSpec2 reads a config of spec 2.0 to 2.2 into spec 3.0, with the converter that upstream uses.
func (r *Report) readSpec2(raw []byte) (v30.Config, bool) {
	if !decodeAs(r, &old.Config{}) {
		return v30.Config{}, false
	}
	config, said, err := v22.Parse(raw)
	for _, entry := range said.Entries {
		if entry.Kind.String() == "error" {
			r.fail("", "Ignition says: "+unquoted(entry.Message), rewrite)
		}
	}
	if err != nil && len(r.Errors) == 0 {
		r.fail("", "Ignition says: "+unquoted(err.Error()), rewrite)
	}
	r.checkSpec2(config)
	if len(r.Errors) > 0 {
		return v30.Config{}, false
	}
	config.Storage.Files = lastFiles(config.Storage.Files)
	config.Systemd.Units = lastUnits(config.Systemd.Units)
	config.Passwd.Users = oneUser(config.Passwd.Users)
	converted, err := v23tov30.Translate(v23.Translate(config), nil)
	if err != nil {
		r.fail("", "it does not convert to spec 3: "+conversionFault(err), rewrite)
		return v30.Config{}, false
	}
	r.take(validated(converted))
	r.Warnings = nil // their indexes are of the converted lists
	return converted, len(r.Errors) == 0
}

// checkSpec2 reports, by field, what upstream or its converter refuses.
func (r *Report) checkSpec2(config old.Config) {
	const noEqual = "this has no equivalent in spec 3, to which the Machine Config Operator converts it"
	if len(config.Networkd.Units) > 0 {
		r.fail("networkd", noEqual, rewrite)
	}
	if slices.ContainsFunc(config.Storage.Filesystems, func(f old.Filesystem) bool { return f.Name != "root" }) {
		r.fail("storage.filesystems", noEqual, rewrite)
	}
	for i, f := range config.Storage.Files {
		r.checkMode(i, f.Mode)
	}
	for i, user := range config.Passwd.Users {
		if user.Name != "core" {
			field := doc.Index("passwd.users", i) + ".name"
			r.fail(field, "in spec 2, the Machine Config Operator accepts only the user core", "remove the user")
		}
	}
}

// conversionFault returns the converter's complaint. Those of one line name paths and units, and quote no content.
func conversionFault(err error) string {
	if _, validation, ok := strings.Cut(err.Error(), "\n"); ok {
		kind, message, _ := strings.Cut(validation, ": ")
		return fmt.Sprintf("%s (%s)", unquoted(message), unquoted(kind))
	}
	return err.Error()
}

// unquoted cuts a library's message before it starts to quote the config.
func unquoted(message string) string {
	if end := strings.IndexAny(message, ":\"'\n"); end >= 0 {
		return message[:end]
	}
	return message
}

// Spec 2 lets a later entry repeat an earlier one, and spec 3 does not. Upstream
// keeps the last of each, and in doing so reverses the lists; the hash depends on that.

func lastFiles(files []old.File) []old.File {
	var kept []old.File
	seen := map[string]bool{}
	for _, f := range slices.Backward(files) {
		if !seen[f.Path] {
			seen[f.Path] = true
			kept = append(kept, f)
		}
	}
	return kept
}

// lastUnits also gathers the drop-ins that only the earlier entries have.
func lastUnits(units []old.Unit) []old.Unit {
	var kept []old.Unit
	index := map[string]int{}
	for _, u := range slices.Backward(units) {
		i, seen := index[u.Name]
		if !seen {
			index[u.Name] = len(kept)
			kept = append(kept, u)
			continue
		}
		for _, dropin := range u.Dropins {
			if !slices.ContainsFunc(kept[i].Dropins, func(d old.SystemdDropin) bool { return d.Name == dropin.Name }) {
				kept[i].Dropins = append(kept[i].Dropins, dropin)
			}
		}
	}
	return kept
}

// oneUser keeps the last user, with everybody's keys.
func oneUser(users []old.PasswdUser) []old.PasswdUser {
	if len(users) == 0 {
		return nil
	}
	user := users[len(users)-1]
	user.SSHAuthorizedKeys = nil
	seen := map[old.SSHAuthorizedKey]bool{}
	for _, u := range slices.Backward(users) {
		for _, key := range u.SSHAuthorizedKeys {
			if !seen[key] {
				seen[key] = true
				user.SSHAuthorizedKeys = append(user.SSHAuthorizedKeys, key)
			}
		}
	}
	return []old.PasswdUser{user}
}
