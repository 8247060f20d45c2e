package lint

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// rootLinks are the symbolic links by which an OSTree system leads into /usr and /var.
var rootLinks = [...]struct{ link, target string }{
	{"/bin", "/usr/bin"}, {"/sbin", "/usr/sbin"}, {"/lib", "/usr/lib"}, {"/lib64", "/usr/lib64"},
	{"/usr/local", "/var/usrlocal"}, {"/usr/tmp", "/var/tmp"}, {"/home", "/var/home"}, {"/media", "/run/media"},
	{"/mnt", "/var/mnt"}, {"/opt", "/var/opt"}, {"/root", "/var/roothome"}, {"/srv", "/var/srv"},
}

// realPath follows the links of the OS image.
func realPath(name string) string {
	for _, l := range rootLinks {
		if isBelow(name, l.link) {
			return l.target + name[len(l.link):]
		}
	}
	return name
}

func (n *node) checkFileSystem() {
	for _, f := range n.files {
		n.checkWritable(f.origin)
		n.checkOwners(f.origin, f.Node)
		n.checkHook(f)
	}
	check := func(kind string, entry types.Node) {
		if from := n.lastOrigin(merge.Item{Kind: kind, Name: entry.Path}); isUsers(from.writer) {
			n.checkWritable(from)
			n.checkOwners(from, entry)
		}
	}
	for _, d := range n.Config.Storage.Directories {
		check(merge.Directory, d.Node)
	}
	for _, l := range n.Config.Storage.Links {
		check(merge.Link, l.Node)
	}
}

// checkWritable knows that only /etc and /var are both writable and kept.
func (n *node) checkWritable(o origin) {
	name := o.item.Name
	resolved := realPath(name)
	top, _, _ := strings.Cut(strings.TrimPrefix(resolved, "/"), "/")
	switch {
	case top == "etc" || top == "var" || name == names.ForcePath:
	case top == "run" || top == "tmp" || top == "dev":
		const message = "%s is held in memory, so after a reboot the node finds it missing, and degrades"
		if o.item.Kind == merge.File {
			n.report(finding.CodeOddContent, o, "path", fmt.Sprintf(message, name),
				"put it under /etc or /var, or make it from a file in /etc/tmpfiles.d")
		}
	case !n.isOnOwnFileSystem(name):
		message := fmt.Sprintf("%s cannot be written, and the node degrades: %s", name, whyReadOnly(top))
		n.report(finding.CodeReadOnlyPath, o, "path", message, writableRemedy(resolved))
	}
}

func whyReadOnly(top string) string {
	switch top {
	case "usr", "boot", "sysroot", "ostree":
		return "/" + top + " is read-only"
	case "proc", "sys":
		return "/" + top + " is the kernel's, and holds no files"
	}
	return "the root folder is read-only, and has no /" + top
}

// isOnOwnFileSystem reports whether the pool mounts something over a folder that holds the path.
func (n *node) isOnOwnFileSystem(name string) bool {
	byName := func(u *systemdUnit, name string) int { return strings.Compare(u.name, name) }
	for folder := range foldersOf(name + "/") {
		if _, found := slices.BinarySearchFunc(n.units, unit.UnitNamePathEscape(folder)+".mount", byName); found {
			return true
		}
	}
	return false
}

// writableRemedy names the writable place in which the same program looks.
func writableRemedy(resolved string) string {
	for _, move := range [...]struct{ from, to string }{
		{"/usr/bin", "/usr/local/bin"}, {"/usr/sbin", "/usr/local/sbin"}, {"/usr/libexec", "/usr/local/libexec"},
		{"/usr/lib/systemd/system", "/etc/systemd/system"}, {"/usr/lib/sysctl.d", "/etc/sysctl.d"},
		{"/usr/lib/udev/rules.d", "/etc/udev/rules.d"}, {"/usr/lib/tmpfiles.d", "/etc/tmpfiles.d"},
		{"/usr/lib/modprobe.d", "/etc/modprobe.d"}, {"/usr/lib/modules-load.d", "/etc/modules-load.d"},
		{"/usr/lib/sysusers.d", "/etc/sysusers.d"}, {"/usr/lib/NetworkManager", "/etc/NetworkManager"},
		{"/usr/lib/tuned", "/etc/tuned"}, {"/usr/share/containers/oci", "/etc/containers/oci"},
		{"/usr/share/pki/ca-trust-source", "/etc/pki/ca-trust/source"},
	} {
		if isBelow(resolved, move.from) {
			return "write it to " + move.to + resolved[len(move.from):]
		}
	}
	switch {
	case isBelow(resolved, "/proc/sys"):
		return "set the value from a file in /etc/sysctl.d"
	case isBelow(resolved, "/sys"):
		return `write the value with a "w" line of a file in /etc/tmpfiles.d`
	case isBelow(resolved, "/boot"):
		return "use spec.kernelArguments for boot options, and /etc or /var for anything else"
	}
	return "put it under /etc, /var or /usr/local, or build it into the OS image"
}

// The accounts of the OS image and of its extensions.
const (
	usersAndGroups = "root core bin daemon adm lp mail games ftp rpcuser rpc tcpdump tss sshd dbus nobody ceph " +
		"avahi-autoipd containers systemd-journal-remote dnsmasq clevis gluster systemd-coredump systemd-oom " +
		"unbound openvswitch chrony sssd kube dockerroot etcd polkitd nfsnobody qemu"
	stockUsers  = usersAndGroups + " sync shutdown halt operator hacluster"
	stockGroups = usersAndGroups + " sys tty disk mem kmem wheel cdrom man sudo dialout floppy utmp tape utempter " +
		"video dip lock audio users input systemd-journal printadmin render hugetlbfs cgred ssh_keys kvm sgx haclient"
)

func (n *node) checkOwners(o origin, entry types.Node) {
	if entry.User.ID == nil {
		n.checkOwner(o, "user", optional.Value(entry.User.Name), stockUsers)
	}
	if entry.Group.ID == nil {
		n.checkOwner(o, "group", optional.Value(entry.Group.Name), stockGroups)
	}
}

func (n *node) checkOwner(o origin, kind, name, stock string) {
	if name == "" || slices.Contains(strings.Fields(stock), name) || n.makesAccount(name) {
		return
	}
	const message = "%s belongs to the %s %q, which the stock OS image lacks; the node degrades unless it exists"
	remedy := "give a numeric id in place of the name"
	if _, err := strconv.Atoi(name); err == nil {
		remedy = "write id: " + name + " in place of the name"
	} else if near, ok := suggest.Close(name, strings.Fields(stock)); ok {
		remedy = fmt.Sprintf("did you mean %q? If not, %s", near, remedy)
	}
	n.report(finding.CodeUnknownOwner, o, kind+".name", fmt.Sprintf(message, o.item.Name, kind, name), remedy)
}

// makesAccount reports whether the pool makes a user or a group, through Ignition or systemd-sysusers.
func (n *node) makesAccount(name string) bool {
	if n.accounts == nil {
		n.accounts = n.ownAccounts()
	}
	return n.accounts[name]
}

func (n *node) ownAccounts() map[string]bool {
	accounts := map[string]bool{}
	for _, user := range n.Config.Passwd.Users {
		accounts[user.Name] = true
	}
	for _, group := range n.Config.Passwd.Groups {
		accounts[group.Name] = true
	}
	for _, f := range n.files {
		if path.Dir(f.Path) != "/etc/sysusers.d" {
			continue
		}
		text, _ := n.read(f)
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); len(words) > 1 && !isComment(line) {
				accounts[words[1]] = true
			}
		}
	}
	return accounts
}
