package reconcilable_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func configOf(t *testing.T, text string) reconcilable.Config {
	t.Helper()
	var c reconcilable.Config
	if err := json.Unmarshal([]byte(text), &c.Ignition); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRefusals(t *testing.T) {
	const (
		link      = `{"storage": {"links": [{"path": "/a"}]}}`
		disk      = `{"storage": {"disks": [{"device": "/dev/a"}]}}`
		appending = `{"storage": {"files": [{"path": "/a", "append": [{}]}]}}`
		stranger  = `{"passwd": {"users": [{"name": "other"}]}}`
	)
	for _, c := range []struct{ from, to, override, want string }{
		{`{}`, link, "", "spec.config.storage.links"},
		{link, `{}`, "", ""},
		{`{}`, disk, "Raid", "spec.config.storage.disks"},
		{`{}`, disk, "Disks", ""},
		{`{}`, `{"storage": {"disks": []}}`, "", ""},
		{appending, appending, "", "/a"},
		{stranger, stranger, "", ""},
		{`{}`, stranger, "", "spec.config.passwd.users[other]"},
		{`{}`, `{"passwd": {"users": [{"name": "core", "sshAuthorizedKeys": ["a"]}]}}`, "", ""},
		{`{}`, `{"passwd": {"users": [{"name": "core"}]}}`, "", "spec.config.passwd.users[core]"},
		{`{}`, `{"kernelArguments": {"shouldExist": ["a"]}}`, "", "spec.config.kernelArguments"},
	} {
		var fields []string
		for _, r := range reconcilable.Refusals(configOf(t, c.from), configOf(t, c.to), []string{c.override}) {
			fields = append(fields, r.Field)
		}
		if got := strings.Join(fields, " "); got != c.want {
			t.Errorf("from %s to %s refuses %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestOverridesNeedTheirGate(t *testing.T) {
	var settings manifests.MachineConfiguration
	settings.Spec.IrreconcilableValidationOverrides.Storage = []string{"Disks"}
	for isOn, want := range map[bool]int{true: 1, false: 0} {
		got := reconcilable.Overrides(&settings, map[string]bool{"IrreconcilableMachineConfig": isOn})
		if len(got) != want {
			t.Errorf("with the gate %t, the overrides are %v", isOn, got)
		}
	}
}
