package diagnose_test

import "testing"

func TestARequestFromAMachineThatLostItsName(t *testing.T) {
	c := healthy()
	c.silence("worker-0")
	nameless := requestFrom(t, "csr-a", "localhost.localdomain")
	expect(t, c.beside(nameless), "certificates not-ready", "Do not approve csr-a", "stopped reporting: worker-0",
		"!certificate approve")
	expect(t, c.beside(nameless, requestFrom(t, "csr-b", "worker-0")), "certificates certificates",
		"approve -- csr-b\n", "!stopped reporting")

	renamed := requestFrom(t, "csr-c", "dhcp-17")
	expect(t, c.beside(renamed), "certificates not-ready", "really worker-0 with a changed hostname")
	expect(t, healthy().beside(renamed), "behind", "!hostname")
}

func TestAMachineThatIsTwoNodes(t *testing.T) {
	twins := func(silent, reporting string) cluster {
		c := healthy()
		for _, name := range []string{silent, reporting} {
			c.addNode(name, "worker", workerConfig)
			c.node(name).Set([]any{map[string]any{"type": "InternalIP", "address": "10.0.0.7"}}, "status", "addresses")
		}
		c.silence(silent)
		return c
	}
	expect(t, twins("worker-0", "localhost").input(), "not-ready", "10.0.0.7, now reports as localhost",
		"set-hostname -- worker-0", "delete node/localhost", "!delete node/worker-0")
	expect(t, twins("localhost", "worker-0").input(), "not-ready",
		"delete node/localhost", "!delete node/worker-0", "!set-hostname")

	// The reboot of an update changed the name, and nothing in the update is to blame.
	c := twins("worker-0", "dhcp-17")
	c.roll("60-new", "kernelArguments: [quiet]")
	c.annotate("worker-0", "desiredConfig", nextWorker, "state", "Working")
	expect(t, c.input(), "not-ready updating", "If dhcp-17 is the right name", "set-hostname", "!machineconfig/60-new")
}
