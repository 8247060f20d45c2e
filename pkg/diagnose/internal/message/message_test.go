package message_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]message.Message{
		"":                      {},
		`secrets "a" not found`: {},
		`could not stat file "/a": lstat /a: permission denied`: {},
		`content mismatch for file "/etc/a \"b\""`:              {Kind: message.ContentMismatch, Subject: `/etc/a "b"`},
		`mode mismatch for file: "/a"; exp`:                     {Kind: message.ModeMismatch, Subject: "/a"},
		`state validation: invalid unit masked setting. path: "/a"; expected: /dev/null; received: /a`: {
			Kind: message.NotMasked, Subject: "/a",
		},
		"missing expected kernel arguments: [a b=[::1]]; possible root cause: [x]": {
			Kind: message.MissingKernelArguments, Subject: "a b=[::1]",
		},
		`reconciliation failed between current config "a" and base config "b": ` +
			"ignition raid section contains changes": {
			Kind: message.Unreconcilable, Subject: "spec.config.storage.raid",
		},
		"ignoring controller config generated from v1 (my version: v2)": {Kind: message.VersionSkew},
	} {
		if got := message.Parse(text); got != want {
			t.Errorf("%s: want %+v, got %+v", text, want, got)
		}
	}
}

func TestStuckPods(t *testing.T) {
	got := message.StuckPods(`[error when evicting pods/"a" -n "x": global timeout reached: 1m30s, ` +
		`error when waiting for pod "b" in namespace "y" to terminate: global timeout reached, ` +
		`error when evicting pods/"a" -n "x": again, error when evicting pod "c": admission webhook "w" denied it, ` +
		`error when evicting pods/"d" -n "x": This pod has more than one PodDisruptionBudget]`)
	want := []message.Pod{
		{Namespace: "x", Name: "a", Hold: message.Refused}, {Namespace: "y", Name: "b", Hold: message.Terminating},
		{Name: "c", Hold: message.Webhook}, {Namespace: "x", Name: "d", Hold: message.TwoBudgets},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// FuzzMessages holds that what upstream quotes comes back whole.
func FuzzMessages(f *testing.F) {
	f.Add("/etc/a \"b\"\n, Node c is reporting: ")
	f.Fuzz(func(t *testing.T, text string) {
		reason := fmt.Sprintf("content mismatch for file %q", text)
		isOtherMessage := message.Parse(text).Kind != message.Unknown || strings.Contains(text, "MachineConfig")
		if got := message.Parse(reason); got.Subject != text && !isOtherMessage {
			t.Errorf("%s gives %+v", reason, got)
		}
		message.ObstacleIn(text)
		message.StuckPods(text)
		if inner := message.Innermost(text); !strings.Contains(text, inner) {
			t.Errorf("%q is not in %q", inner, text)
		}
		if text != "" && !message.Mentions(`"`+text+`"`, text) {
			t.Errorf("%q is not found in quotes", text)
		}
		got := message.NodeReasons(fmt.Sprintf("Node a is reporting: %q", reason))
		if !slices.Equal(got, []message.NodeReason{{Node: "a", Reason: reason}}) {
			t.Errorf("%s gives %+v", reason, got)
		}
	})
}

func TestMaskHidesValuesAndKeepsErrors(t *testing.T) {
	for _, text := range []string{
		"could not get kubelet config key: max number of supported kubelet config (10) has been reached",
		"failed to merge global pull secret:  illegal base64 data at input byte 4",
		"A signature was required, but no signature exists",
		"invalid passwd change(s): ignition passwd user section contains unsupported changes: non-core user",
		"ignition Passwd Groups section contains changes", "SSH keys and password hash are not reconcilable",
		"unable to retrieve a token: invalid username/password: unauthorized: Please login",
	} {
		if got := message.Mask(text); got != text {
			t.Errorf("got %s", got)
		}
	}
	for _, text := range []string{
		"bad password: hunter2: could not log in", "proxy http://me:hunter2@p: no route", `"data:;base64,hunter2"`,
	} {
		if got := message.Mask(text); strings.Contains(got, "hunter2") {
			t.Errorf("got %s", got)
		}
	}
}

func TestANameIsMentionedOnlyAsAWhole(t *testing.T) {
	for text, want := range map[string]bool{
		"a.service": true, "unit a.service.": true, "/etc/systemd/system/a.service: x": true,
		"data.service, a.service": true,
		"data.service":            false, "a.service.d/b": false, "a.service-2": false, "a.service/b": false,
	} {
		if message.Mentions(text, "a.service") != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}
