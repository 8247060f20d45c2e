package diagnose_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	currentConfig = "etc/machine-config-daemon/currentconfig"
	units         = "etc/systemd/system/"
	unitText      = "[Install]\nWantedBy=multi-user.target\n"
)

// nodeRoot writes files of mode 0644, given by name and text. A text that starts with "-> " makes a link.
func nodeRoot(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	root := t.TempDir()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		name := filepath.Join(root, pair[0])
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.RemoveAll(name))
		if target, isLink := strings.CutPrefix(pair[1], "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(pair[1]), 0o644), os.Chmod(name, 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func nodeConfig(version string) string {
	storage := strings.Join([]string{
		file("/etc/chrony.conf", "pool a.example.com\nrtcsync\n"), file("/usr/local/bin/x", "x"),
		file("/etc/kubernetes/kubelet-ca.crt", "old"), file("/etc/iscsi.conf", "password=old\n"),
	}, ", ")
	systemd := "{name: a.service, enabled: true, contents: " + asJSON(unitText) + "}, " +
		"{name: masked.service, mask: true, contents: x}, " +
		"{name: crio.service, dropins: [{name: empty.conf}, {name: b.conf, contents: b}]}"
	spec := fixture.Ignition("storage: {files: ["+storage+"]}, systemd: {units: ["+systemd+"]}") +
		"\n  kernelArguments: ['nosmt a=\"b c\"']"
	return asJSON(rendered(workerConfig, spec).Set(version, "metadata", "annotations", domain+"release-image-version"))
}

// soundNode has all that nodeConfig asks for, laid out as on CoreOS.
func soundNode(changes ...string) []string {
	return append([]string{
		currentConfig, nodeConfig("4.22"), "run/ostree-booted", "", "proc/cmdline", "root=x nosmt \"a=b c\"\n",
		"etc/chrony.conf", "pool a.example.com\nrtcsync\n", "etc/iscsi.conf", "password=old\n",
		"etc/kubernetes/kubelet-ca.crt", "rotated",
		"usr/local", "-> ../var/usrlocal", "var/usrlocal/bin/x", "x",
		units + "a.service", unitText, units + "multi-user.target.wants/a.service", "-> /" + units + "a.service",
		units + "masked.service", "-> /dev/null", units + "crio.service.d/b.conf", "b",
	}, changes...)
}

func disk(t *testing.T, namesAndTexts ...string) diagnose.Input {
	t.Helper()
	return diagnose.Input{NodeRoot: nodeRoot(t, namesAndTexts...)}
}

func remove(t *testing.T, in diagnose.Input, names ...string) {
	t.Helper()
	for _, name := range names {
		if err := os.Remove(filepath.Join(in.NodeRoot, name)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestASoundNodeTakesOneLine(t *testing.T) {
	expect(t, disk(t, soundNode()...), "", "healthy: 8 of a node's files, units and kernel arguments\n")
}

func TestEveryDifferenceOnDiskIsListed(t *testing.T) {
	in := disk(t, soundNode("etc/chrony.conf", "pool b.example.com\nrtcsync\n", "etc/iscsi.conf", "password=hunter2\n",
		units+"masked.service", "x", units+"crio.service.d/empty.conf", "full\n", "proc/cmdline", `a="b c"`)...)
	remove(t, in, units+"crio.service.d/b.conf", units+"multi-user.target.wants/a.service")
	if err := os.Chmod(filepath.Join(in.NodeRoot, "var/usrlocal/bin/x"), 0o755); err != nil {
		t.Fatal(err)
	}
	expect(t, in, "drift", "in 8 places", "-pool a.example.com\n", "+pool b.example.com\n",
		"a secret value changed", "!hunter2", "mode changed from 0644 to 0755", "no link to /dev/null", "+full",
		"dropin crio.service.d/b.conf: deleted", "enabled: true, and it is disabled", "kernelArgument nosmt: deleted",
		"as root there:\n    $ touch /run/machine-config-daemon-force\n    $ sh -c 'crictl stop",
		"$ chmod 0644 -- /usr/local/bin/x", "$ rpm-ostree kargs --reboot --append-if-missing=nosmt")
}

func TestEnablementCountsOnlyWhereTheDaemonChecksIt(t *testing.T) {
	in := disk(t, soundNode(currentConfig, nodeConfig("4.17"))...)
	remove(t, in, units+"multi-user.target.wants/a.service")
	expect(t, in, "")
}

func TestAPartialCopyLacksFilesWithoutFault(t *testing.T) {
	in := disk(t, currentConfig, nodeConfig("4.22"), units+"a.service", unitText)
	report := expect(t, in, "not-collected", "/etc/chrony.conf: not collected", "/proc/cmdline", "!deleted")
	if !report.Healthy {
		t.Error("what was not collected is no fault")
	}
}

func TestLinksStayInsideTheRoot(t *testing.T) {
	outside := nodeRoot(t, "bin/x", "of the host", "chrony.conf", "of the host")
	climbing := strings.Repeat("../", 30) + outside
	for _, target := range []string{outside, climbing} {
		in := disk(t, soundNode("usr/local", "-> "+target, "etc/chrony.conf", "-> "+target+"/chrony.conf")...)
		expect(t, in, "drift", "/usr/local/bin/x: deleted", "it is a link to "+target, "!of the host")
	}
	expect(t, disk(t, soundNode("usr/local", "-> /var/usrlocal")...), "")
	expect(t, disk(t, soundNode("usr/local", "-> /../../var/usrlocal")...), "")
	expect(t, disk(t, soundNode("usr/local", "-> local")...), "not-collected", "too many levels")
}

func TestADumpGivesTheConfigAndTheOwner(t *testing.T) {
	in := healthy().input()
	in.NodeRoot = nodeRoot(t, "etc/hostname", "worker-1\n", "etc/mco/proxy.env", "edited\n")
	expect(t, in, "drift", "Pool worker: worker-1", "proxy.env: changed (MachineConfig 00-worker)",
		"oc debug node/worker-1", "delete pods") // a daemon that is Done looks for the force file only as it starts
}

func TestAHyperShiftNode(t *testing.T) {
	hosted := strings.Replace(nodeConfig("4.22"), workerConfig, "1a2b3c4d", 1)
	expect(t, disk(t, soundNode(currentConfig, "", "etc/mcd-currentconfig.json", hosted)...), "", "healthy")
	neverUpdated := soundNode(currentConfig, "", "etc/mcs-machine-config-content.json", nodeConfig("4.22"))
	expect(t, disk(t, neverUpdated...), "", "healthy", "!warning")
	expect(t, disk(t, append(neverUpdated, "etc/chrony.conf", "")...), "drift", "NodePool", "!daemon-force")
}

func TestSosreport(t *testing.T) {
	const top = "sosreport-worker-1-2026-01-05-abcdefg/"
	entries := soundNode("etc/chrony.conf", "pool b.example.com\nrtcsync\n", "etc/iscsi.conf", "password=********\n",
		units+"masked.service", "-> ../../../dev/null", "sos_commands/host/hostname", "worker-1\n",
		"sos_commands/systemd/systemctl_list-unit-files", "UNIT FILE STATE\na.service disabled disabled\n")
	entries = slices.DeleteFunc(entries, func(text string) bool { return text == "var/usrlocal/bin/x" || text == "x" })
	for i := 0; i < len(entries); i += 2 {
		entries[i] = top + entries[i]
	}
	unpacked := nodeRoot(t, entries...)
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	archive := filepath.Join(t.TempDir(), "sosreport.tar")
	err := errors.Join(writer.AddFS(os.DirFS(unpacked)), writer.Close(), os.WriteFile(archive, packed.Bytes(), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range []string{unpacked, filepath.Join(unpacked, top), archive} {
		expect(t, diagnose.Input{NodeRoot: root}, "drift not-collected", "Pool worker: worker-1", "in 2 places",
			"+pool b.example.com", "it is disabled", "/usr/local/bin/x: not collected", "iscsi.conf: sos has blanked")
	}
}

func TestARootThatCannotBeComparedIsRefused(t *testing.T) {
	for root, want := range map[string]string{
		nodeRoot(t, "etc/motd", ""):           "current config is not here",
		nodeRoot(t, currentConfig, `{"a":`):   "currentconfig cannot be read: line 1",
		filepath.Join(t.TempDir(), "nowhere"): "no such file",
		fixture.Path("LICENSE"):               "neither a folder nor",
	} {
		_, err := diagnose.Run(diagnose.Input{NodeRoot: root}, diagnose.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
