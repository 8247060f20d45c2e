package main

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

func TestPreviewsExitStatus(t *testing.T) {
	before, after := fixture.Path("examples", "tree", "before"), fixture.Path("examples", "tree", "after")
	broken := fixture.Save(fixture.With(nil, "a.yaml",
		fixture.MachineConfig("50-a", "worker", fixture.OneFile("etc/relative", "data:,"))), t.TempDir())
	preview := func(from, to string, more ...string) outcome {
		return call(append([]string{"preview", "--from", from, "--to", to}, more...)...)
	}
	preview(after, after).want(t, exitDone, "no node changes")
	preview(before, after, fixture.Path("examples", "must-gather")).want(t, exitDiffers, "-> rendered-worker-")
	preview(before, after, "--allow-changes", "-o", "json").want(t, exitDone, `"sound": true`, `"changes": [`)
	preview(before, broken, "--allow-changes").want(t, exitDiffers, "Not sound: 1 error")
	const archived = `tar cf a.tar -C "$TREE" .
bootstrap-render preview --from a.tar --to a.tar --files-dir .`
	script(t, t.TempDir(), archived, "TREE="+after)
	unread := fixture.Save(fixture.With(nil, "a.yaml.j2", "{{ a }}"), t.TempDir())
	preview(before, unread).want(t, exitDiffers, "Unknown: ")
	preview(before, unread, "--allow-changes").want(t, exitDone, "Unknown: ")
	preview(before, unread, "--allow-changes", "--strict").want(t, exitDiffers, "Unknown: ")
	preview(before, after, "--base=HEAD").want(t, exitBadInput, "one of --from and --base")
	call("check", "--build=cat a.yaml", broken).want(t, exitDiffers, broken+"/a.yaml:")
	call("check", "--build=echo oh >&2; false", broken).want(t, exitDiffers, "fails: oh")
	preview("-", "-").want(t, exitBadInput, "only once")
	preview(before, after, "dump.yaml", "--payload-version=4.18").want(t, exitBadInput, "--payload-version")
	preview(before, "absent").want(t, exitBadInput, "absent")
}

func TestPreviewOfAnUpdateNeedsNoTree(t *testing.T) {
	p := publish(t, "")
	update := func() outcome {
		return call(append([]string{"preview", fixture.Path("examples", "must-gather")}, p.imageFlags(t)...)...)
	}
	update().want(t, exitBadInput, "already")
	next := oci.Payload("4.21", p.registry.Host, map[string]string{"machine-config-operator": p.Operator()})
	p.pullSpec = p.registry.Host + "/ocp/release@" + p.Release(next, "amd64")
	update().want(t, exitDiffers, "Sound: go for the update to "+fixture.Version("4.21"),
		"a reboot in master and worker")
	extracted := []string{
		"preview", fixture.Path("examples", "must-gather"), "--release-manifests", fixture.PayloadDir("4.21"),
	}
	call(extracted...).want(t, exitDiffers, "Sound: go for the update to "+fixture.Version("4.21"))
	call(append(extracted, "--release=cluster")...).want(t, exitBadInput, "only one of")
}
