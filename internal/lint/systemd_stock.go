package lint

// stockSettings returns what matters of a service that the OS image or the templates bring, or nil.
func stockSettings(name string) []setting {
	var serviceType string
	switch templateOf(name) {
	case "kubelet.service", "crio.service", "sshd.service", "multipathd.service", "iscsid.service",
		"rpcbind.service", "sssd.service", "ipsec.service", "dbus-broker.service", "systemd-journald.service",
		"systemd-logind.service", "systemd-udevd.service":
		serviceType = "notify"
	case "NetworkManager.service", "NetworkManager-dispatcher.service", "polkit.service", "rpm-ostreed.service":
		serviceType = "dbus"
	case "chronyd.service", "auditd.service", "ovs-vswitchd.service", "ovsdb-server.service", "rpc-statd.service",
		"gssproxy.service", "usbguard.service":
		serviceType = "forking"
	case "irqbalance.service":
		serviceType = "simple"
	case "getty@.service", "serial-getty@.service":
		serviceType = "idle"
	default:
		return nil
	}
	return []setting{
		{section: "Service", key: "Type", value: serviceType},
		{section: "Service", key: "ExecStart", value: "/" + name},
	}
}

// isVital tells the units without which a node is not ready.
func isVital(name string) bool {
	switch name {
	case "kubelet.service", "crio.service", "NetworkManager.service", "ovs-vswitchd.service", "ovsdb-server.service",
		"dbus-broker.service", "systemd-udevd.service":
		return true
	}
	return false
}
