package ignition

import (
	"slices"
	"strings"

	"github.com/coreos/ign-converter/translate/v23tov30"
	v22 "github.com/coreos/ignition/config/v2_2"
	old "github.com/coreos/ignition/config/v2_2/types"
	v23 "github.com/coreos/ignition/config/v2_3"
	up31 "github.com/coreos/ignition/v2/config/v3_1/translate"
	up32 "github.com/coreos/ignition/v2/config/v3_2/translate"

	"github.com/bootstrap-render/bootstrap-render/internal/doc"
)

func (r *Report) readSpec2(raw []byte) *Config {
	if !decodeAs(r, new(old.Config)) {
		return nil
	}
	config, said, err := v22.Parse(raw)
	if err != nil || said.IsFatal() {
		for _, entry := range said.Entries {
			if entry.Kind.String() == "error" {
				r.fail("", "Ignition says: "+unquoted(entry.Message), "see the specification of Ignition 2.2")
			}
		}
		if len(r.Errors) == 0 {
			r.fail("", "this is not a valid config of spec 2", "see the specification of Ignition 2.2")
		}
		return nil
	}
	for i, f := range config.Storage.Files {
		r.checkMode(i, f.Mode)
	}
	for i, user := range config.Passwd.Users {
		if user.Name != "core" {
			r.fail(doc.Index("passwd.users", i)+".name", "in spec 2, upstream accepts only the user core", "remove the user")
		}
	}
	config.Storage.Files = lastFiles(config.Storage.Files)
	config.Systemd.Units = lastUnits(config.Systemd.Units)
	config.Passwd.Users = oneUser(config.Passwd.Users)
	converted, err := v23tov30.Translate(v23.Translate(config), map[string]string{"root": "/"})
	if err != nil {
		r.fail("", "it has no equal in spec 3: "+unquoted(err.Error()), "write it in spec 3.2.0 or later")
		return nil
	}
	upgraded := from32(up32.Translate(up31.Translate(converted)))
	return &upgraded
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
