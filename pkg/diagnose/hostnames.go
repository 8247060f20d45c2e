package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// isLocalhost reports whether a name is the one that a machine has when neither DHCP nor DNS gave it any.
func isLocalhost(name string) bool {
	return name == "localhost" || strings.HasPrefix(name, "localhost.")
}

func internalIP(object *doc.Node) string {
	addresses := object.Each("status", "addresses")
	i := slices.IndexFunc(addresses, func(a doc.Node) bool { return a.Str("type") == "InternalIP" })
	if i < 0 {
		return ""
	}
	return addresses[i].Str("address")
}

// markSuccessors finds the silent nodes whose address now reports under another name.
func (c *cluster) markSuccessors() {
	reporting := map[string]*node{}
	for _, n := range c.nodes {
		if !n.silent && n.address != "" {
			reporting[n.address] = n
		}
	}
	for _, n := range c.nodes {
		if n.silent && !n.awaitsCertificate {
			n.successor = reporting[n.address]
		}
	}
}

// hostnameTroubles has the machines that are two Nodes, since a kubelet registers under its hostname.
func (c *cluster) hostnameTroubles() []Trouble {
	var troubles []Trouble
	for _, old := range where(c.nodes, func(n *node) bool { return n.successor != nil }) {
		current := old.successor
		t := troubleOf(NotReady, []*node{old}, fmt.Sprintf("%s is not ready, and its address, %s, now reports as %s",
			old.name, old.address, current.name))
		t.notef("The machine's hostname has changed, or another machine has taken its address.")
		if old.poolName() == names.Master {
			t.notef("etcd knows its members by these names: back it up before you delete either Node.")
		}
		if !isLocalhost(current.name) {
			t.mend("If "+current.name+" is the right name, delete the old Node; its pods are then started elsewhere",
				oc("delete", "node", old.name))
		}
		if !isLocalhost(old.name) {
			const certificates = "/var/lib/kubelet/pki/kubelet-"
			t.mend("To give the machine its old name back, drain it ("+drains+"), and reboot it with that name",
				drain(current),
				overSSH(old.address, "hostnamectl", "set-hostname", "--", old.name),
				overSSH(old.address, "rm", "-f", certificates+"client-current.pem", certificates+"server-current.pem"),
				overSSH(old.address, "systemctl", "reboot"))
			t.mend("Then delete the other Node, and approve the machine's new certificate requests",
				oc("delete", "node", current.name), command("oc", "get", "csr"))
		}
		troubles = append(troubles, t)
	}
	return troubles
}

// namelessMachine is about requests from localhost. Upstream's node-valid-hostname.service waits five minutes
// for a hostname, and then lets the kubelet start without one.
func (c *cluster) namelessMachine(r request) Trouble {
	t := Trouble{Kind: Certificates, Summary: "a machine has no hostname, and asks to join as " + r.node}
	t.notef("Do not approve %s: the machine would become a Node of that name.", r.name)
	if silent := c.unexplainedSilence(); silent != "" {
		t.notef("It may be one that has stopped reporting: %s.", silent)
	}
	t.mend("Give the machine its name, by DHCP, reverse DNS or hostnamectl set-hostname, and reboot it, " +
		"which stops its pods")
	t.mend("Then delete the request, and approve any that comes under the right name",
		oc("delete", "csr", r.name), command("oc", "get", "csr"))
	return t
}

// unexplainedSilence names the nodes that may have come back under another hostname.
func (c *cluster) unexplainedSilence() string {
	return inWords(namesOf(where(c.nodes, func(n *node) bool { return n.silent && !n.hasKnownOutage() })))
}
