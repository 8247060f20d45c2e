package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// enabledUnits takes names and contents in turn. A "|" in contents ends a line.
func enabledUnits(namesAndContents ...string) string {
	var units []string
	for i := 0; i < len(namesAndContents); i += 2 {
		contents := strings.ReplaceAll(namesAndContents[i+1]+"|[Install]|WantedBy=multi-user.target|", "|", "\n")
		units = append(units, fmt.Sprintf("{name: %s, enabled: true, contents: %q}", namesAndContents[i], contents))
	}
	return fixture.MachineConfig("50-a", "worker",
		fixture.Ignition("systemd: {units: ["+strings.Join(units, ", ")+"]}"))
}

func TestOrderingAndSpecifiers(t *testing.T) {
	const run, mount = "|[Service]|ExecStart=/usr/bin/true", "|[Mount]|What=/dev/sdb|Where=/var/a"
	service := func(unit string) string { return enabledUnits("a.service", "[Unit]|"+unit+run) }
	command := func(line string) string { return enabledUnits("a.service", "[Service]|ExecStart="+line) }
	for name, c := range map[string]struct{ text, want string }{
		"two that wait for each other": {
			enabledUnits("a.service", "[Unit]|After=b.service"+run, "b.service", "[Unit]|After=a.service"+run), "cycle",
		},
		"after the kubelet, before CRI-O": {service("After=kubelet.service|Before=crio.service"), "cycle"},
		"before the file systems":         {service("Before=local-fs.target"), "DefaultDependencies=no"},
		"early on purpose":                {service("DefaultDependencies=no|Before=local-fs.target"), ""},
		"after its own target":            {service("After=multi-user.target"), ""},
		"a mount after a service": {
			enabledUnits("a.service", "[Unit]"+run, "var-a.mount", "[Unit]|After=a.service"+mount), "cycle",
		},
		"a mount that may fail": {
			enabledUnits("a.service", "[Unit]"+run, "var-a.mount", "[Unit]|After=a.service"+mount+"|Options=nofail"),
			"",
		},
		"an unknown specifier": {command("/usr/bin/date +%F"), "refused-unit"},
		"a date's format":      {command("/usr/bin/date +%s"), "replaces a %"},
		"real specifiers":      {command("/usr/bin/podman rm %n %t/%N.id 100% +%%s"), ""},
	} {
		said := findingsIn(c.text).Error()
		if (c.want == "") != (said == "") || !strings.Contains(said, c.want) {
			t.Errorf("%s: want %q, got %s", name, c.want, said)
		}
	}
}

func TestAMessageNamesTheValueAtFault(t *testing.T) {
	const kubelet = "apiVersion: machineconfiguration.openshift.io/v1\nkind: KubeletConfig\nmetadata: {name: a}\n" +
		"spec: {machineConfigPoolSelector: {matchLabels: {size: large}}, kubeletConfig: {maxPods: 300}}\n"
	const empty = "data:;base64,H4sIAAAAAAAAAwMAAAAAAAAAAAA="
	worker := func(spec string) string { return fixture.MachineConfig("50-a", "worker", spec) }
	for want, text := range map[string]string{
		"size=large":                       kubelet,
		"rol=worker":                       strings.Replace(worker("fips: false"), "/role", "/rol", 1),
		"/run/machine-config-daemon-force": worker(fixture.OneFile("/run/machine-config-daemon-force", "data:,")),
		"without decompressing": worker(fixture.Ignition(
			"storage: {files: [{path: /etc/containers/registries.conf, contents: {compression: gzip, source: '" +
				empty + "'}}]}")),
	} {
		if said := findingsIn(text).Error(); !strings.Contains(said, want) {
			t.Errorf("want %q, got %s", want, said)
		}
	}
}
