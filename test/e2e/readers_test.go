//go:build e2e

package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// asker runs the real program on a case, whose files are in the folder root.
type asker func(t *testing.T, c fixture.ReaderCase, root string) (refused bool, said string)

// agree puts each case of a reader to the real program, which must refuse it if and only if we want one of the codes.
func agree(t *testing.T, reader string, codes []string, ask asker) {
	for _, c := range fixture.ReaderCases(reader) {
		if c.Unlike != "" {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			files := fixture.With(nil, "etc/.keep", "")
			for name, text := range c.Files {
				files = fixture.With(files, strings.TrimPrefix(name, "/"), text)
			}
			refused, said := ask(t, c, fixture.Save(files, t.TempDir()))
			if refused != slices.Contains(codes, c.Want) {
				t.Errorf("we want %q, and the program's refusal is %t:\n%s", c.Want, refused, said)
			}
		})
	}
}

func TestSystemdAgreesWithCheck(t *testing.T) {
	ask := func(_ *testing.T, c fixture.ReaderCase, root string) (bool, string) {
		args := []string{"systemd-analyze", "verify", "--man=no"}
		for name := range c.Files {
			unitName, _, _ := strings.Cut(strings.TrimPrefix(name, "/etc/systemd/system/"), ".d/")
			args = append(args, unitName)
		}
		// The closing colon keeps the system's own folders, for the units that these depend on.
		env := []string{"SYSTEMD_UNIT_PATH=" + filepath.Join(root, "etc/systemd/system") + ":"}
		said, _ := command(root, env, args...).CombinedOutput()
		return strings.Contains(string(said), "bad unit file setting"), string(said)
	}
	agree(t, "systemd", []string{finding.CodeRefusedUnit}, ask)
}

func TestPodmanAgreesWithCheck(t *testing.T) {
	// The folder is mounted over /etc/containers, where alone podman looks for drop-ins.
	const script = `mount --bind "$PWD/etc/containers" /etc/containers && mount -t tmpfs none /run &&
		podman --root "$PWD/store" --runroot /run/store --storage-driver vfs info`
	ask := func(_ *testing.T, _ fixture.ReaderCase, root string) (bool, string) {
		said, err := command(root, nil, "unshare", "--mount", "--net", "sh", "-c", script).CombinedOutput()
		return err != nil, string(said)
	}
	agree(t, "registries", []string{finding.CodeUnloadableConfig}, ask)
}

func TestNetworkManagerAgreesWithCheck(t *testing.T) {
	ask := func(_ *testing.T, c fixture.ReaderCase, root string) (bool, string) {
		cmd := command(root, nil, "nmcli", "--offline", "connection", "modify", "connection.autoconnect", "yes")
		cmd.Stdin = strings.NewReader(c.Files["/etc/NetworkManager/system-connections/a.nmconnection"])
		said, err := cmd.CombinedOutput()
		return err != nil, string(said)
	}
	agree(t, "networkmanager", []string{finding.CodeIgnoredKeyfile}, ask)
}
