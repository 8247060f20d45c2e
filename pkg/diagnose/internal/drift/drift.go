// Package drift compares a node's disk with its config, by the rules of upstream's daemon.
//
// The daemon stops at the first difference; [Compare] goes on to the last.
package drift

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// Mismatch is one thing that is not as the config says.
type Mismatch struct {
	merge.Item
	// Path is where the item lies on the node. A kernel argument has none.
	Path string
	// Deleted is set if the node lacks the item.
	Deleted bool
	Details []string
	// Want and Have are set if the content differs.
	Want, Have []byte
	// Mode is the one that the config asks for, and OnlyMode is set if nothing else differs.
	Mode     int
	OnlyMode bool
}

// Result is a comparison's outcome.
type Result struct {
	// Compared counts the files, units and kernel arguments that could be compared.
	Compared   int
	Mismatches []Mismatch
	// Unseen are the paths that could not, each with the reason.
	Unseen []string
}

// defaultMode is that of units, drop-ins, and files that name none.
const defaultMode = 0o644

type comparison struct {
	Result
	root *Root
}

// Compare checks each file, unit, drop-in and kernel argument of a rendered config.
func Compare(root *Root, config *ignition.Config, kernelArguments []string, rules release.Rules) Result {
	c := &comparison{root: root}
	for _, file := range config.Storage.Files {
		c.file(file)
	}
	for _, unit := range config.Systemd.Units {
		c.unit(unit, rules)
	}
	c.kernelArguments(kernelArguments)
	return c.Result
}

// isRotated knows the files that the daemon rewrites by itself, and so does not validate.
func isRotated(path string) bool {
	return slices.Contains([]string{
		"/etc/kubernetes/kubelet-ca.crt",
		"/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem",
		"/etc/mco/internal-registry-pull-secret.json",
	}, path)
}

func (c *comparison) file(file types.File) {
	if isRotated(file.Path) {
		return
	}
	m := Mismatch{Item: merge.Item{Kind: merge.File, Name: file.Path}, Path: file.Path, Mode: defaultMode}
	if file.Mode != nil {
		m.Mode = *file.Mode
	}
	want, err := ignition.Decode(file.Contents)
	switch {
	case len(file.Append) > 0:
		c.mismatch(m, "the config appends to it, which the daemon does not accept")
	case err != nil:
		c.mismatch(m, "the daemon cannot read it from the config: "+err.Error())
	default:
		c.contentAndMode(m, want)
	}
}

func (c *comparison) mismatch(m Mismatch, details ...string) {
	m.Details = append(m.Details, details...)
	c.Compared++
	c.Mismatches = append(c.Mismatches, m)
}

func (c *comparison) unseen(path, reason string) { c.Unseen = append(c.Unseen, path+": "+reason) }

// find locates an item without following its last link, as the daemon does. It accounts for one that is not there.
func (c *comparison) find(m Mismatch) (string, fs.FileMode, bool) {
	name, info, err := c.root.locate(m.Path, false)
	switch {
	case err == nil:
		return name, info.Mode(), true
	case isAbsent(err) && c.root.whole:
		m.Deleted = true
		c.mismatch(m)
	default:
		c.unseen(m.Path, reasonOf(err))
	}
	return "", 0, false
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func reasonOf(err error) string {
	var pathErr *fs.PathError
	switch {
	case isAbsent(err):
		return "not collected"
	case errors.As(err, &pathErr):
		return pathErr.Err.Error()
	}
	return err.Error()
}

func (c *comparison) contentAndMode(m Mismatch, want []byte) {
	name, mode, found := c.find(m)
	if !found {
		return
	}
	if !mode.IsRegular() {
		c.mismatch(m, "it is "+c.describe(name, mode)+", and the daemon wants a regular file")
		return
	}
	have, err := c.root.ReadFile(m.Path)
	switch {
	case err != nil:
		c.unseen(m.Path, reasonOf(err))
		return
	case c.root.sos && isScrubbed(have, want):
		c.unseen(m.Path, "sos has blanked a secret in it")
		return
	}
	m.Details = modeDetails(m.Mode, mode)
	switch {
	case !bytes.Equal(have, want):
		m.Want, m.Have = want, have
		c.mismatch(m)
	case len(m.Details) > 0:
		m.OnlyMode = true
		c.mismatch(m)
	default:
		c.Compared++
	}
}

func (c *comparison) describe(name string, mode fs.FileMode) string {
	if mode.IsDir() {
		return "a folder"
	}
	if target, err := fs.ReadLink(c.root.fsys, name); err == nil {
		return "a link to " + target
	}
	return "a pipe, socket or device"
}

// HasSpecialBits reports whether a mode has setuid, setgid or sticky. The daemon takes the number
// for a Go file mode, where these bits lie elsewhere, so no file on disk ever has such a mode.
func HasSpecialBits(mode int) bool { return mode&^int(fs.ModePerm) != 0 }

func modeDetails(want int, have fs.FileMode) []string {
	if HasSpecialBits(want) {
		return []string{fmt.Sprintf("the config asks for mode %04o, which the daemon can never validate", want)}
	}
	bits := int(have.Perm())
	for flag, bit := range map[fs.FileMode]int{fs.ModeSetuid: 0o4000, fs.ModeSetgid: 0o2000, fs.ModeSticky: 0o1000} {
		if have&flag != 0 {
			bits |= bit
		}
	}
	if bits == want {
		return nil
	}
	return []string{fmt.Sprintf("mode changed from %04o to %04o", want, bits)}
}
