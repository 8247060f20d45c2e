package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

func (c *cluster) failedPull(image, why string, nodes []*node) Trouble {
	first, what := nodes[0], "the OS image"
	if first.failsFirstPull() {
		what = "the daemon's image at first boot"
	}
	summary := fmt.Sprintf("%s cannot pull %s", report.Count(len(nodes), "node"), what)
	t := troubleOf(PullFailed, nodes, summary+": "+cmp.Or(why, "see the message"))
	c.noteLoggedError(&t, first)
	source := image
	if image != "" {
		t.notef("The image is %s.", image)
		source = cmp.Or(c.noteMirrors(&t, image), image)
	}
	u := c.updateOf(first)
	suspects := u.where(func(p part) bool { return p.isTouched() && p.isUsers() && p.Name == fileBehind(why) })
	for _, file := range suspects {
		t.notef("This update %s %s, which pulls use, by %s.", file.change.Action, file.Name, file.input.name)
	}
	p := c.poolOrStandIn(first.poolName())
	owner := c.imageOverride(p, image)
	if owner != "" {
		t.notef("MachineConfig %s names it in place of the release's own.", owner)
	}
	if why == "" {
		t.mend("Read the log for the cause", daemonLog(first))
	}
	changesConfig := mendPull(&t, first, source, why) || c.takeBack(&t, u, suspects)
	if owner != "" {
		t.mend("If the name is wrong, correct it; "+rollsOut, oc("edit", "machineconfig", owner))
	}
	if changesConfig || owner != "" {
		resend(&t, first, p)
	}
	if image != "" {
		t.mend("Try the pull on the node, which takes disk space; once that works, the node continues by itself",
			onNode(first, "podman", "pull", "--authfile", names.PullSecretPath, "--", image))
	}
	return t
}

// fileBehind returns the file of a config that can make a pull fail for a reason, or "".
// The daemon's update writes the files before it pulls the OS image.
func fileBehind(why string) string {
	switch why {
	case message.Unauthorized:
		return names.PullSecretPath
	case message.Unsigned:
		return names.PolicyPath
	case message.Absent, message.Unresolved, message.Unreachable, message.Untrusted:
		return names.RegistriesPath
	}
	return ""
}

// mendPull is given the image, or its mirror. It reports whether its remedy gives the pool a new config.
func mendPull(t *Trouble, n *node, source, why string) (changesConfig bool) {
	switch {
	case n.host != nil && (why == message.Unauthorized || why == message.Untrusted):
		t.mend("Correct pullSecret or additionalTrustBundle in install-config.yaml, and install again from the start")
	case why == message.Unauthorized:
		// oc set data replaces the whole secret, so the file has to start as a copy of it.
		registry, _, _ := strings.Cut(source, "/")
		t.mend("Save the cluster's pull secret, which has its other logins too, as .dockerconfigjson",
			command("oc", "extract", "secret/pull-secret", "--namespace=openshift-config", "--to=."))
		t.mend("Add a login that the registry accepts, put the file back, and then delete it; no node reboots for this",
			command("podman", "login", "--authfile=.dockerconfigjson", "--", registry)+" && "+setPullSecret())
		return true
	case why == message.Untrusted: // the daemon's syncControllerConfigHandler writes it, with no new config
		t.mend("Add the registry's CA to the ConfigMap that additionalTrustedCA names; no node reboots for this",
			imageInput().edit)
	case why == message.Unsigned:
		t.mend("See which signatures the node's policy asks for, and which mirror it uses",
			onNode(n, "cat", names.PolicyPath, names.RegistriesPath))
		t.mend("If the image comes from a mirror, mirror it again with oc-mirror v2, and have that copy the signatures")
	case why == message.Absent:
		t.mend("See which mirrors the node uses, and copy the image to one", onNode(n, "cat", names.RegistriesPath))
	case why == message.DiskFull:
		freeSpace(t, n)
	case why == message.Throttled:
		t.mend("Wait, or raise the registry's limit")
	case why == message.Unresolved, why == message.Unreachable:
		t.mend("Check the node's DNS, proxy and mirrors",
			onNode(n, "cat", "/etc/resolv.conf", proxyPath, names.RegistriesPath))
	}
	return false
}

// noteMirrors returns the first of an image's mirrors, or "".
func (c *cluster) noteMirrors(t *Trouble, image string) (first string) {
	for _, set := range c.objects.MirrorSets {
		entries := slices.Concat(set.Spec.ImageDigestMirrors, set.Spec.ImageTagMirrors,
			set.Spec.RepositoryDigestMirrors)
		for _, entry := range entries {
			rest, isBelow := strings.CutPrefix(image, entry.Source)
			if isBelow && strings.IndexAny(rest, "/@:") == 0 && len(entry.Mirrors) > 0 {
				t.notef("%s has nodes pull it from the mirror %s.", set.At("").Object, c.quote(inWords(entry.Mirrors)))
				first = cmp.Or(first, c.quote(entry.Mirrors[0]))
			}
		}
	}
	return first
}

// imageOverride returns the user's MachineConfig that gives a pool this OS image, or "".
func (c *cluster) imageOverride(p *pool, image string) string {
	for _, f := range slices.Backward(c.selected(p)) {
		isNamed := f.Spec.OSImageURL == image || f.Spec.BaseOSExtensionsContainerImage == image
		if image != "" && isNamed && !isGenerated(f) {
			return f.Name
		}
	}
	return ""
}
