package render_test

import (
	"slices"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func TestABuildIsNeverGuessedInSilence(t *testing.T) {
	const unknown = "0123456789abcdef"
	codes := []string{finding.CodeUnsettledBuild, finding.CodeUnreadBuild, finding.CodeUnpromisedRelease}
	for name, c := range map[string]struct{ release, commit, date, want string }{
		"a known commit":           {"4.20", "0a8e1230d", "2027-01-01T00:00:00Z", ""},
		"a date that settles it":   {"4.20", unknown, "2026-03-01T00:00:00Z", ""},
		"a date just after":        {"4.20", unknown, "2025-11-21T00:00:00Z", finding.CodeUnsettledBuild},
		"only a version":           {"4.20", "", "", finding.CodeUnsettledBuild},
		"no change that matters":   {"4.19", "", "", ""},
		"later than the history":   {"4.19", unknown, "2026-12-01T00:00:00Z", finding.CodeUnreadBuild},
		"another release's commit": {"4.20", "1a6905d98", "", finding.CodeUnsettledBuild},
	} {
		in := plain(c.release)
		in.Payload.ControllerVersion, in.Payload.Created = c.commit, c.date
		findings := mustRender(t, in, probe()).Findings
		for _, code := range codes {
			if hasCode(findings, code) != (code == c.want) {
				t.Errorf("%s: want %q, got:\n%v", name, c.want, findings)
			}
		}
	}
}

func TestARefusalOfANewerBuildDoesNotAskForACrossCheck(t *testing.T) {
	in := plain("4.20")
	in.Payload.ControllerVersion, in.Payload.Created = "0123456789abcdef", "2031-01-01T00:00:00Z"
	in.Network.Spec.ServiceNetwork = nil
	findings, _ := findingsOf(in, probe())
	wantFinding(t, findings, "[unread-build]", "if this build accepts what is refused here")
}

func hasCode(findings finding.List, code string) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == code })
}

func TestThePayloadSaysWhichBuildItIs(t *testing.T) {
	payload, err := manifests.ReadPayload(payloadOf("4.20"))
	if err != nil {
		t.Fatal(err)
	}
	if payload.ControllerVersion[:9] != "afed09939" || payload.Created != "2026-08-18T23:59:59Z" {
		t.Errorf("got the commit %q and the date %q", payload.ControllerVersion, payload.Created)
	}
}

func TestAFunctionThatTheBuildLacksIsRefused(t *testing.T) {
	findings, refused := findingsOf(plain("4.16"), probe())
	wantFinding(t, findings, `function "join" not defined`)
	if !refused {
		t.Error("4.16 renders the probe templates")
	}
}
