package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// stockFiles are the files below /etc that the OS image ships and that people replace.
const stockFiles = "chrony.conf sysconfig/chronyd hosts motd issue issue.net fstab environment profile bashrc " +
	"sudoers " +
	"nsswitch.conf login.defs logrotate.conf kdump.conf sysconfig/kdump sysconfig/irqbalance sysconfig/sshd " +
	"ssh/sshd_config ssh/ssh_config audit/auditd.conf audit/rules.d/audit.rules NetworkManager/NetworkManager.conf " +
	"systemd/journald.conf systemd/system.conf systemd/logind.conf systemd/coredump.conf sysctl.conf selinux/config " +
	"security/limits.conf security/pwquality.conf security/faillock.conf security/access.conf pam.d/sshd " +
	"pam.d/system-auth pam.d/password-auth lvm/lvm.conf iscsi/iscsid.conf nfs.conf nfsmount.conf idmapd.conf " +
	"krb5.conf crypto-policies/config containers/registries.conf containers/storage.conf containers/policy.json " +
	"crio/crio.conf"

// checkOverwrite knows that the daemon writes a file whatever overwrite says, and that Ignition does not.
func (n *node) checkOverwrite(f *file) {
	name, isInEtc := strings.CutPrefix(f.Path, "/etc/")
	if f.Overwrite == nil || *f.Overwrite || f.Contents.Source == nil || !isInEtc {
		return
	}
	if slices.Contains(strings.Fields(stockFiles), name) {
		message := f.Path + " is in the OS image, so with overwrite: false every new node fails in Ignition, " +
			"though running nodes take the file"
		n.report(finding.CodeOddContent, f.origin, "overwrite", message, "write overwrite: true")
	}
}

// extensionOf returns the extension whose packages ship a unit, or "".
func extensionOf(unit string) string {
	switch unit {
	case "usbguard.service":
		return "usbguard"
	case "ipsec.service":
		return "ipsec"
	case "sysstat.service", "sysstat-collect.timer", "sysstat-summary.timer":
		return "sysstat"
	case "pacemaker.service", "pcsd.service", "corosync.service":
		return "two-node-ha"
	}
	return ""
}

// checkExtensionUnits finds a unit that is enabled, and that nothing puts on the node.
func (n *node) checkExtensionUnits() {
	hasOwnImage := func(f *merge.Fragment) bool { return isUsers(f) && f.Spec.OSImageURL != "" }
	if len(n.in.MachineOSConfigs) > 0 || slices.ContainsFunc(n.Fragments, hasOwnImage) {
		return
	}
	// The network operator asks for the extension itself.
	hasIPsec := slices.ContainsFunc(n.in.Foreign, func(o manifests.Object) bool { return o.Kind == "Network" })
	for _, u := range n.Config.Systemd.Units {
		extension, from := extensionOf(u.Name), n.lastOrigin(merge.Item{Kind: merge.Unit, Name: u.Name})
		isThere := optional.Value(u.Contents) != "" || n.byPath["/etc/systemd/system/"+u.Name] != nil ||
			slices.Contains(n.Spec.Extensions, extension) || (extension == "ipsec" && hasIPsec)
		if extension == "" || isThere || !optional.Value(u.Enabled) || !isUsers(from.writer) {
			continue
		}
		message := fmt.Sprintf("%s comes with the extension %s, which no MachineConfig of the pool asks for, "+
			"so a node degrades or skips the unit", u.Name, extension)
		n.report(finding.CodeOddContent, from, "enabled", message, "add "+extension+" to spec.extensions")
	}
}
