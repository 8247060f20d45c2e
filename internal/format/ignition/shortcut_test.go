package ignition

import (
	"reflect"
	"testing"

	up35 "github.com/coreos/ignition/v2/config/v3_5/translate"
)

func TestTheShortcutGivesWhatIgnitionsTranslatorsDo(t *testing.T) {
	for _, sections := range []string{
		`"storage": {"files": [{"path": "/a", "mode": 420, "user": {"name": "core"}, "append": [],
			"contents": {"source": "data:,a", "compression": "", "verification": {}}}],
			"directories": [{"path": "/b", "mode": 1023, "overwrite": false}], "links": []}`,
		`"storage": {"files": [{"path": "/a", "mode": 2541, "overwrite": true, "contents": {"source": "data:,a"}}]}`,
		`"passwd": {"users": [{"name": "a", "uid": 0, "shouldExist": false}], "groups": [{"name": "b", "gid": 7}]}`,
		`"Systemd": {"units": [{"name": "a.service", "enabled": true, "dropins": [{"name": "a.conf"}]}]}`,
		`"passwd": {"users": [{"name": "core", "sshAuthorizedKeys": ["a"], "groups": null}]}`,
		`"storage": {"disks": [{"device": "/dev/a", "partitions": [{"label": "a", "sizeMiB": 0}]}],
			"filesystems": [{"device": "/dev/b", "format": "xfs", "path": "/var/a", "mountOptions": ["ro"]}]}`,
		`"storage": {"links": [{"path": "/a", "target": "/b"}]}`,
		`"storage": {"raid": [{"name": "a", "level": "raid1", "devices": ["/dev/a", "/dev/b"]}]}`,
		`"storage": {"luks": [{"name": "a", "device": "/dev/a", "discard": true, "clevis": {"tpm2": true}}]}`,
		`"kernelArguments": {"shouldExist": ["a"]}`,
	} {
		for _, d := range []dialect{{spec: newestSpec}, {spec: newestSpec, dropsBits: true}} {
			for version, translated := range map[string]func(*Report) *Config{
				"3.2.0": func(r *Report) *Config { return readAs(r, d.from32) },
				"3.3.0": func(r *Report) *Config { return readAs(r, d.from33) },
				"3.4.0": func(r *Report) *Config { return readAs(r, up35.Translate) },
			} {
				got, r := read([]byte(`{"ignition": {"version": "`+version+`"}, `+sections+`}`), d)
				slow := Report{Root: r.Root}
				want := translated(&slow)
				isRefused := len(slow.Errors) > 0
				if !reflect.DeepEqual(r.Errors, slow.Errors) || (!isRefused && !reflect.DeepEqual(got, want)) {
					t.Errorf("spec %s, %s: %v\n got %+v\nwant %+v", version, sections, r.Errors, got, want)
				}
			}
		}
	}
}

func BenchmarkShortcut(b *testing.B) {
	d := dialect{spec: newestSpec}
	_, r := read([]byte(`{"ignition": {"version": "3.2.0"},
		"storage": {"files": [{"path": "/a", "mode": 420, "contents": {"source": "data:,a"}}]}}`), d)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			readAs(&r, shortcut(&r, d.from32, false))
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			readAs(&r, d.from32)
		}
	})
}
