package release

import (
	"strings"
	"testing"
)

func TestAStampGivesTheVersionAndTheCommit(t *testing.T) {
	const (
		whole     = "afed09939d80d86cafd38e9f733cc49000000000"
		released  = "v4.20.0-202508142125.p2.g03a3677.assembly.stream.el9"
		described = "machine-config-daemon-4.6.0-202006240615.p0.git-2488-gafed0993-dirty"
	)
	for text, want := range map[string][2]string{
		"":               {"", ""},
		whole:            {"", whole},
		released:         {released, "03a3677"},
		described:        {described, "afed0993"},
		"afed0993-dirty": {"afed0993-dirty", "afed0993"},
		"v4.20.0":        {"v4.20.0", ""},
		Unstamped:        {Unstamped, ""},

		"MachineConfigOperator " + released + "-" + whole + "\n":           {released, whole},
		"MachineConfigController afed0993-" + whole:                        {"afed0993", whole},
		"MachineConfigController " + Unstamped + "-was-not-built-properly": {Unstamped, ""},
	} {
		if version, commit := ParseStamp(text); [2]string{version, commit} != want {
			t.Errorf("%q: got %q and %q", text, version, commit)
		}
	}
}

func FuzzAStampsPartsAreOfIt(f *testing.F) {
	f.Add("MachineConfigOperator v4.20.0-1-gafed0993-dirty")
	f.Fuzz(func(t *testing.T, text string) {
		version, commit := ParseStamp(text)
		if !strings.Contains(text, version) || !strings.Contains(text, commit) || (commit != "" && !isCommit(commit)) {
			t.Errorf("got %q and %q", version, commit)
		}
	})
}
