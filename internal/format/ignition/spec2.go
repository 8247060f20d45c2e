package ignition

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	old "github.com/coreos/ignition/config/v2_2/types"
	oldvalidate "github.com/coreos/ignition/config/validate"
	v30 "github.com/coreos/ignition/v2/config/v3_0/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

const rewrite = "write the config in spec 3.2.0 or later"

// readSpec2 converts as github.com/coreos/ign-converter does, which upstream
// uses. Linking that brings every old spec, and 0.7 MB; a test compares the two.
func (r *Report) readSpec2(version string) *Config {
	var config old.Config
	if !decodeAs(r, &config) {
		return nil
	}
	if config.Ignition.Version = "2.2.0"; version == "2.1.0" {
		fillModes(&config.Storage)
	}
	r.validateSpec2(config)
	config.Storage.Files = lastFiles(config.Storage.Files)
	config.Systemd.Units = lastUnits(config.Systemd.Units)
	config.Passwd.Users = oneUser(config.Passwd.Users)
	converted := r.toSpec3(config)
	r.refuseOwnLinks(converted.Storage)
	if r.validate(converted); len(r.Errors) > 0 {
		return nil
	}
	r.Warnings = nil // their indexes are of the converted lists
	upgraded := from30(converted)
	return &upgraded
}

// fillModes applies spec 2.1's rule that no mode means 0.
func fillModes(storage *old.Storage) {
	for i, f := range storage.Files {
		storage.Files[i].Mode = Ptr(Value(f.Mode))
	}
	for i, d := range storage.Directories {
		storage.Directories[i].Mode = Ptr(Value(d.Mode))
	}
}

func (r *Report) validateSpec2(config old.Config) {
	for _, entry := range oldvalidate.ValidateWithoutSource(reflect.ValueOf(config)).Entries {
		if kind := entry.Kind.String(); kind == "error" || kind == "deprecated" {
			r.fail("", "Ignition says: "+unquoted(entry.Message), rewrite)
		}
	}
	lacks := func(when bool, field string) {
		if when {
			r.fail(field, "this has no equal in spec 3, which upstream converts to", rewrite)
		}
	}
	lacks(len(config.Networkd.Units) > 0, "networkd")
	lacks(slices.ContainsFunc(config.Storage.Filesystems, func(f old.Filesystem) bool { return f.Name != "root" }), "storage.filesystems")
	for i, disk := range config.Storage.Disks {
		lacks(len(disk.Partitions) > 0, doc.Index("storage.disks", i)+".partitions")
	}
	for i, f := range config.Storage.Files {
		r.checkMode(i, f.Mode)
	}
	for i, user := range config.Passwd.Users {
		if user.Name != "core" {
			r.fail(doc.Index("passwd.users", i)+".name", "in spec 2, upstream accepts only the user core", "remove the user")
		}
	}
}

// toSpec3 carries over the fields that kept their names, where an empty value
// of spec 2 is an absent one of spec 3, and then mends the rest.
func (r *Report) toSpec3(config old.Config) v30.Config {
	var c v30.Config
	doc.Decode(doc.Encode(config), &c, doc.Exact) // what does not fit is mended here
	doc.Decode(doc.Encode(config.Ignition.Config.Append), &c.Ignition.Config.Merge, doc.Exact)
	c.Ignition.Version, c.Storage.Filesystems = "3.0.0", nil
	for i, u := range config.Systemd.Units {
		if u.Enable && u.Enabled == nil {
			c.Systemd.Units[i].Enabled = Ptr(true)
		}
	}
	for i, f := range config.Storage.Files {
		file := &c.Storage.Files[i]
		file.Path, file.Contents.Source = path.Join("/", f.Path), Ptr(f.Contents.Source)
		if file.Overwrite = Ptr(!f.Append && (f.Overwrite == nil || *f.Overwrite)); f.Append {
			file.Append, file.Contents = []v30.FileContents{file.Contents}, v30.FileContents{}
		}
	}
	for i, d := range config.Storage.Directories {
		c.Storage.Directories[i].Path = path.Join("/", d.Path)
	}
	for i, l := range config.Storage.Links {
		c.Storage.Links[i].Path = path.Join("/", l.Path)
	}
	return c
}

// refuseOwnLinks has the converter's rule: no path may merely start as a link's does.
func (r *Report) refuseOwnLinks(storage v30.Storage) {
	if len(storage.Links) == 0 {
		return
	}
	links := map[string]bool{}
	for _, l := range storage.Links {
		links[l.Path] = true
	}
	written := doc.Encode(storage)
	for _, entry := range slices.Concat(written.Each("files"), written.Each("directories"), written.Each("links")) {
		name := entry.Str("path")
		for end := range len(name) {
			if links[name[:end]] {
				r.fail("storage.links", fmt.Sprintf("%q goes through the link %q", name, name[:end]), "write to the link's target")
			}
		}
	}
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
