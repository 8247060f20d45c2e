package diagnose_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestTroublesFromPublicReports(t *testing.T) {
	// Each row is the kinds, and then the phrases to expect.
	for name, row := range map[string][]string{
		"boot-full": {
			"update-failed upgrading updating", "/boot is full", "Only when /boot has room",
		},
		"drain-terminating-pod": {"drain-failed updating", "finalizers", "!udget"},
		"enable-absent-unit": {
			"update-failed updating", "inventory.service, which this update added, by MachineConfig 70-agent",
		},
		"extension-not-found": {
			"update-failed updating", "extension usbguard", "oc delete machineconfig/80-device-policy",
		},
		"image-build-failed": {
			"build-failed", "MachineOSConfig worker", "oc logs job/build-worker-1a1a",
		},
		"inactive-request": {
			"update-failed updating", "InactiveRequests", "uninstall", "!The error is about", "!oc delete",
		},
		"karg-already-gone": {
			"update-failed updating", "55-latency", "--append-if-missing=skew_tick=1\n", "!oc adm drain",
		},
		"kubelet-certs-expired": {
			"certificates", "approve -- csr-aaaa0 csr-aaaa1 csr-aaaa2",
		},
		"layered-package": {
			"update-failed upgrading updating", "LayeredPackages", "!podman pull",
		},
		"lost-config-named-on-disk": {
			"config-pruned updating", "/etc/machine-config-daemon/currentconfig", "!desiredConfig",
		},
		"mirror-conflict-in-cluster": {
			"config-failed", "old-mirrors", "mirrorSourcePolicy",
		},
		"mirror-lacks-signatures": {
			"pull-failed upgrading updating", "ImageDigestMirrorSet release", "oc-mirror v2",
		},
		"pinned-images-failed": {
			"pull-failed", "PinnedImageSet shop-images", "worker-0",
		},
		"reserved-cpus-absent": {
			"update-failed updating", "has only CPUs 0-7", `"paused":true`, "!maxUnavailable",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dump := strings.NewReader(fixture.Text("testdata", "troubles", name+".yaml"))
			expect(t, diagnose.Input{Stream: dump, StreamName: "dump"}, row[0], row[1:]...)
		})
	}
}
