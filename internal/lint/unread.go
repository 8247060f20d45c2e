package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const kubeletDropinDir = "/etc/openshift/kubelet.conf.d"

// dropinFolder says which program reads a folder, and the endings of the names that it takes there.
type dropinFolder struct {
	reader  string
	endings []string
}

func dropinFolderAt(folder string) (dropinFolder, bool) {
	reads := func(reader string, endings ...string) (dropinFolder, bool) {
		return dropinFolder{reader, endings}, true
	}
	switch folder {
	case "/etc/containers/registries.d":
		return reads("CRI-O", ".yaml")
	case "/etc/containers/registries.conf.d":
		return reads("CRI-O", ".conf")
	case "/etc/containers/oci/hooks.d":
		return reads("CRI-O", ".json")
	case "/etc/containers/containers.conf.d":
		return reads("podman", ".conf")
	case "/etc/sysctl.d", "/etc/modules-load.d", "/etc/tmpfiles.d", "/etc/sysusers.d", "/etc/binfmt.d":
		return reads("systemd", ".conf")
	case "/etc/systemd/network":
		return reads("systemd", ".link", ".network", ".netdev")
	case "/etc/modprobe.d":
		return reads("modprobe", ".conf", ".alias")
	case "/etc/udev/rules.d":
		return reads("udev", ".rules")
	case "/etc/udev/hwdb.d":
		return reads("udev", ".hwdb")
	case networkConfigDir:
		return reads("NetworkManager", ".conf")
	case "/etc/ssh/sshd_config.d", "/etc/ssh/ssh_config.d":
		return reads("OpenSSH", ".conf")
	case "/etc/security/limits.d":
		return reads("PAM", ".conf")
	case "/etc/audit/rules.d":
		return reads("augenrules", ".rules")
	case "/etc/multipath/conf.d":
		return reads("multipathd", ".conf")
	case "/etc/ld.so.conf.d":
		return reads("ldconfig", ".conf")
	case "/etc/dracut.conf.d":
		return reads("dracut", ".conf")
	case "/etc/yum.repos.d":
		return reads("rpm-ostree", ".repo")
	case "/etc/profile.d":
		return reads("a login shell", ".sh", ".csh", "sh.local")
	}
	switch parent := path.Dir(folder); {
	case parent == "/etc/containers/certs.d" || parent == "/etc/docker/certs.d":
		return reads("CRI-O", ".crt", ".cert", ".key")
	case parent == "/etc/systemd" && strings.HasSuffix(folder, ".conf.d"):
		return reads("systemd", ".conf")
	case parent+"/" == names.UnitDir && strings.HasSuffix(folder, ".d"):
		return reads("systemd", ".conf")
	}
	return dropinFolder{}, false
}

// meantFolder knows the folders that people take for a drop-in folder, and returns the real one.
func meantFolder(folder string) string {
	switch folder {
	case "/etc/crio.conf.d", "/etc/crio/conf.d", "/etc/crio/crio.d", "/etc/containers/crio.conf.d":
		return crioDropinDir
	case "/etc/registries.conf.d", "/etc/containers/registry.conf.d", "/etc/crio/registries.conf.d":
		return "/etc/containers/registries.conf.d"
	case "/etc/sysctl.conf.d", "/etc/systemd/sysctl.d":
		return "/etc/sysctl.d"
	case "/etc/modprobe.conf.d":
		return "/etc/modprobe.d"
	case "/etc/modules.d", "/etc/modules-load.conf.d", "/etc/module-load.d":
		return "/etc/modules-load.d"
	case "/etc/udev/rules", "/etc/udev.d":
		return "/etc/udev/rules.d"
	case "/etc/NetworkManager/NetworkManager.conf.d", "/etc/networkmanager/conf.d":
		return networkConfigDir
	case "/etc/ssh/sshd.conf.d", "/etc/ssh/sshd_config.conf.d":
		return "/etc/ssh/sshd_config.d"
	case "/etc/systemd/journald.d", "/etc/systemd/journal.conf.d", "/etc/journald.conf.d":
		return "/etc/systemd/journald.conf.d"
	}
	parent, base := path.Split(folder)
	name, isDropins := strings.CutSuffix(base, ".d")
	switch {
	case isDropins && parent == names.UnitDir && !isUnitName(name) && !isUnitName("."+name):
		return parent + name + ".service.d"
	case isDropins && parent == "/etc/systemd/" && isUnitName(name):
		return names.UnitDir + base
	}
	return ""
}

// isSetAside tells a name that is meant not to be read.
func isSetAside(name string) bool {
	base := strings.ToLower(path.Base(name))
	endings := []string{".bak", ".disabled", ".example", ".md", ".off", ".orig", ".rpmnew", ".rpmsave", ".sample"}
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "readme") || strings.HasSuffix(base, "~") ||
		slices.Contains(endings, path.Ext(base))
}

// checkIsRead reports a drop-in that the program it is meant for passes over.
func (n *node) checkIsRead(f *file) {
	reason, remedy := n.whyUnread(f.Path)
	if reason != "" && !isSetAside(f.Path) && !n.isMentioned(f.Path) {
		n.report(finding.CodeUnreadFile, f.origin, "path", "nothing reads "+f.Path+": "+reason, remedy)
	}
}

func (n *node) whyUnread(name string) (reason, remedy string) {
	folder, base := path.Dir(name), path.Base(name)
	isKeyfile := path.Ext(base) == ".nmconnection" && isBelow(folder, "/etc/NetworkManager")
	if isKeyfile && folder != keyfileDir && !n.isMentioned(folder) {
		return "NetworkManager looks for connections in " + keyfileDir, "move it there, with mode 0600"
	}
	if meant := meantFolder(folder); meant != "" && !n.isMentioned(folder) {
		return "no program reads the folder " + folder, "move it to " + meant
	}
	if known, ok := dropinFolderAt(folder); ok {
		return known.whyUnread(folder, base)
	}
	if known, ok := dropinFolderAt(path.Dir(folder)); ok && path.Ext(folder) != ".d" && !n.isMentioned(folder) {
		return known.reader + " does not look into folders below " + path.Dir(folder), "move it one folder up"
	}
	switch {
	case folder == "/etc/sudoers.d" && strings.Contains(base, "."):
		return "sudo ignores a file name with a dot", "rename it to " + strings.ReplaceAll(base, ".", "-")
	case folder == "/etc/systemd" && isUnitName(base):
		return "systemd looks for units in " + names.UnitDir, "move it there, or list it under systemd.units"
	case folder == "/etc/crio" && path.Ext(base) == ".conf" && base != "crio.conf":
		return "CRI-O reads only crio.conf in that folder", "move it to " + crioDropinDir
	case isChronyFolder(folder) && !n.isMentioned(folder):
		return "chronyd reads only /etc/chrony.conf", "write that file, with the settings or a line confdir " + folder
	case folder == "/etc/containers/storage.conf.d" && !n.isMentioned(folder):
		return "CRI-O reads only storage.conf", "use a ContainerRuntimeConfig, or a file in " + crioDropinDir
	case folder == "/etc/kubernetes/kubelet.conf.d" || folder == kubeletDropinDir:
		return n.whyKubeletSkips(folder, base)
	}
	return "", ""
}

// isChronyFolder knows the drop-in folders that chrony has on other systems.
func isChronyFolder(folder string) bool {
	return folder == "/etc/chrony.d" || folder == "/etc/chrony.conf.d" || folder == "/etc/chrony/conf.d"
}

func (d dropinFolder) whyUnread(folder, base string) (reason, remedy string) {
	if slices.ContainsFunc(d.endings, func(ending string) bool { return strings.HasSuffix(base, ending) }) {
		return "", ""
	}
	reason = fmt.Sprintf("in that folder %s reads only *%s", d.reader, strings.Join(d.endings, ", *"))
	ending := path.Ext(base)
	switch {
	case folder == "/etc/containers/registries.d" && (ending == ".conf" || ending == ".toml"):
		return reason, "TOML belongs in /etc/containers/registries.conf.d/" + strings.TrimSuffix(base, ending) + ".conf"
	case folder == "/etc/containers/registries.conf.d" && (ending == ".yaml" || ending == ".yml"):
		return reason, "YAML belongs in /etc/containers/registries.d/" + strings.TrimSuffix(base, ending) + ".yaml"
	}
	return reason, "rename it to " + strings.TrimSuffix(base, ending) + d.endings[0]
}

func (n *node) whyKubeletSkips(folder, base string) (reason, remedy string) {
	if !n.kubeletReads(folder) {
		const reason = "in release %s this role's kubelet is not given that folder"
		return fmt.Sprintf(reason, n.rules.Name()), "put the settings in a KubeletConfig"
	}
	return dropinFolder{"the kubelet", []string{".conf"}}.whyUnread(folder, base)
}

// kubeletReads reports whether the pool's kubelet is given a folder of drop-ins, by the release or by a user.
func (n *node) kubeletReads(folder string) bool {
	isWorker := n.Pool.Name != names.Master && n.Pool.Name != names.Arbiter
	hasDropins := n.rules.ReservesThroughDropin() || (isWorker && n.rules.HasWorkerKubeletDropins())
	return (hasDropins && folder == kubeletDropinDir) || n.isMentioned(folder)
}
