package diagnose

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
)

const operatorNamespace = "openshift-machine-config-operator"

func command(words ...string) string { return terminal.Command(words...) }

// oc names an object as KIND/NAME, in which a name cannot pass for a flag.
func oc(verb, kind, name string, more ...string) string {
	return command(append([]string{"oc", verb, kind + "/" + name}, more...)...)
}

// onNode returns a command that runs another on a node, as root. For a node with no name, it is to be run there.
func onNode(n *node, words ...string) string {
	switch {
	case n.host != nil: // it is no Node yet
		return overSSH(n.host.Address, words...)
	case n.name == "":
		return command(words...)
	}
	return oc("debug", "node", n.name, append([]string{"-q", "--", "chroot", "/host"}, words...)...)
}

// overSSH quotes twice, since ssh hands the words to a second shell.
func overSSH(address string, words ...string) string {
	return command("ssh", "core@"+address, command(append([]string{"sudo"}, words...)...))
}

func daemonPod(verb string, n *node, more ...string) string {
	selectors := []string{"-l", "k8s-app=machine-config-daemon", "--field-selector", "spec.nodeName=" + n.name}
	return command(append(append([]string{"oc", "-n", operatorNamespace, verb, "pods"}, selectors...), more...)...)
}

func daemonLog(n *node) string {
	if n.host != nil {
		return onNode(n, "journalctl", "-b", "-u", "machine-config-daemon-*", "-u", "kubelet")
	}
	logs := command("oc", "-n", operatorNamespace, "logs", "-c", "machine-config-daemon")
	return logs + ` "$(` + daemonPod("get", n, "-o", "name") + `)"`
}

func controllerLog() string {
	const controller = "machine-config-controller"
	return command("oc", "-n", operatorNamespace, "logs", "deployment/"+controller, "-c", controller)
}

func patchPool(p *pool, spec string) string {
	return oc("patch", "machineconfigpool", p.Name, "--type=merge", "-p", `{"spec":{`+spec+`}}`)
}

// setPullSecret replaces the cluster's whole pull secret with the file .dockerconfigjson.
func setPullSecret() string {
	return command("oc", "set", "data", "secret/pull-secret", "--namespace=openshift-config",
		"--from-file=.dockerconfigjson")
}
