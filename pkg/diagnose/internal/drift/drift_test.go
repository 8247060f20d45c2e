package drift_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/drift"
)

type disk = fstest.MapFS

func text(content string) *fstest.MapFile { return withMode(content, 0o644) }
func link(target string) *fstest.MapFile  { return withMode(target, fs.ModeSymlink|0o777) }

func withMode(content string, mode fs.FileMode) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(content), Mode: mode}
}

func pointer[T any](value T) *T { return &value }

func file(path, content string, mode int) ignition.Config {
	f := types.File{Node: types.Node{Path: path}}
	f.Contents.Source, f.Mode = pointer("data:,"+content), &mode
	return ignition.Config{Storage: types.Storage{Files: []types.File{f}}}
}

func unit(u types.Unit) ignition.Config {
	u.Name = "a.service"
	return ignition.Config{Systemd: types.Systemd{Units: []types.Unit{u}}}
}

// outcome words a result as "same", "unseen: REASON" or "differs: DETAILS".
func outcome(r drift.Result) string {
	switch {
	case len(r.Mismatches) > 0:
		m := r.Mismatches[0]
		flags := map[bool]string{true: "deleted "}[m.Deleted] + map[bool]string{true: "content "}[m.Have != nil]
		return strings.TrimSpace("differs: " + flags + strings.Join(m.Details, "; "))
	case len(r.Unseen) > 0:
		return "unseen: " + r.Unseen[0]
	}
	return "same"
}

const (
	whole, sos = "run/ostree-booted", "sos_commands/host/hostname"
	unitPath   = "etc/systemd/system/a.service"
	wanted     = "[Install]\nWantedBy=multi-user.target\n"
)

func TestRulesForFilesAndUnits(t *testing.T) {
	plain, yes := file("/etc/a", "key=x", 0o644), pointer(true)
	enabled := unit(types.Unit{Contents: pointer(wanted), Enabled: yes})
	masked := unit(types.Unit{Contents: pointer("x"), Mask: yes})
	emptyDropin := unit(types.Unit{Dropins: []types.Dropin{{Name: "b.conf"}}})
	for _, rule := range []struct {
		says   string
		config ignition.Config
		disk   disk
		want   string
	}{
		{"a file has the config's bytes and mode", plain, disk{"etc/a": text("key=x")}, "same"},
		{"a last newline counts", plain, disk{"etc/a": text("key=x\n")}, "differs: content"},
		{"the mode counts", plain, disk{"etc/a": withMode("key=x", 0o600)}, "differs: mode changed from 0644 to 0600"},
		{"a link to the right bytes is no file", plain, disk{"etc/a": link("b"), "etc/b": text("key=x")},
			"differs: it is a link to b"},
		{"a folder on the way may be a link", plain, disk{"etc": link("var/etc"), "var/etc/a": text("key=x")}, "same"},
		{"setuid can never be validated", file("/etc/a", "x", 0o4755),
			disk{"etc/a": withMode("x", fs.ModeSetuid|0o755)},
			"differs: the config asks for mode 4755"},
		{"what a whole root lacks is deleted", plain, disk{whole: text(""), "etc/b": text("")}, "differs: deleted"},
		{"what a copy lacks was not collected", plain, disk{"etc/b": text("")}, "unseen: /etc/a: not collected"},
		{"the kubelet's CA rotates", file("/etc/kubernetes/kubelet-ca.crt", "old", 0o644),
			disk{"etc/kubernetes/kubelet-ca.crt": text("new")}, "same"},
		{"sos masks with three asterisks", plain, disk{sos: text(""), "etc/a": text("key=***")}, "unseen: /etc/a: sos"},
		{"or with more", plain, disk{sos: text(""), "etc/a": text("key=*********")}, "unseen: /etc/a: sos"},
		{"but not with two", plain, disk{sos: text(""), "etc/a": text("key=**")}, "differs: content"},
		{"the config's own asterisks are no mask", file("/etc/a", "***a", 0o644),
			disk{sos: text(""), "etc/a": text("***b")}, "differs: content"},
		{"only sos masks", plain, disk{"etc/a": text("key=***")}, "differs: content"},
		{"a masked unit links to /dev/null", masked, disk{unitPath: link("/dev/null")}, "same"},
		{"and is no file", masked, disk{unitPath: text("x")}, "differs: the config masks it"},
		{"a unit that the OS ships is not checked", unit(types.Unit{Enabled: yes}), disk{whole: text("")}, "same"},
		{"an empty drop-in may be absent", emptyDropin, disk{whole: text(""), "etc/b": text("")}, "same"},
		{"but not full", emptyDropin, disk{unitPath + ".d/b.conf": text("x")}, "differs: content"},
		{"an enabled unit is linked from a target", enabled, disk{
			whole: text(""), unitPath: text(wanted),
			"etc/systemd/system/b.target.wants/a.service": link("/" + unitPath),
		}, "same"},
		{"and is disabled without that", enabled, disk{whole: text(""), unitPath: text(wanted)},
			"differs: the config says enabled: true"},
	} {
		got := outcome(drift.Compare(drift.NewRoot(rule.disk), &rule.config, nil, release.For("4.22")))
		if !strings.HasPrefix(got, rule.want) {
			t.Errorf("%s: want %q, got %q", rule.says, rule.want, got)
		}
	}
}

func TestRulesForKernelArguments(t *testing.T) {
	const booted, printed = "proc/cmdline", "sos_commands/rpmostree/rpm-ostree_kargs"
	entries := func(older, newer string) disk {
		return disk{
			"etc/a": text(""), booted: text(older), "boot/loader": link("loader.1"),
			"boot/loader.1/entries/ostree-9.conf":  text("version 9\noptions ostree=/a " + older + "\n"),
			"boot/loader.1/entries/ostree-10.conf": text("version 10\noptions ostree=/b " + newer + "\n"),
		}
	}
	for _, rule := range []struct {
		says string
		disk disk
		want string
	}{
		{"further arguments do no harm", disk{"etc/a": text(""), booted: text("quiet nosmt\n")}, "same"},
		{"rpm-ostree's word counts", disk{booted: text("quiet"), printed: text("ostree=/a nosmt\n")}, "same"},
		{"also against the booted line", disk{booted: text("nosmt"), printed: text("ostree=/a\n")}, "differs: deleted"},
		{"its error is no list", disk{booted: text("nosmt"), printed: text("error: no bus\n")}, "same"},
		{"the newest boot entry counts", entries("quiet", "nosmt"), "same"},
		{"and no older one", entries("nosmt", "quiet"), "differs: deleted"},
		{"the booted line is owned up to", disk{"etc/a": text(""), booted: text("nosmt=force")},
			"differs: deleted this goes by /proc/cmdline"},
		{"with no source nothing is claimed", disk{"etc/a": text("")}, "unseen: "},
	} {
		got := outcome(drift.Compare(drift.NewRoot(rule.disk), &ignition.Config{}, []string{"nosmt"},
			release.For("4.22")))
		if !strings.HasPrefix(got, rule.want) {
			t.Errorf("%s: want %q, got %q", rule.says, rule.want, got)
		}
	}
}
