package lint

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	// maxRead is the largest file whose content is checked. No real config file comes near it.
	maxRead = 4 << 20
	// defaultMode is the mode of a file that states none.
	defaultMode = 0o644
)

// node is what a node of one pool holds. One goroutine uses it.
type node struct {
	*cluster
	*merge.Merged
	// files are the users' files that reach the node, and byPath finds them by their real paths.
	files  []*file
	byPath map[string]*file
	// units are those in which a user has a hand, in order of name.
	units []*systemdUnit
	// mentioned and accounts are filled when they are first needed.
	mentioned, accounts map[string]bool
}

// file is a user's file, as the merge leaves it.
type file struct {
	*types.File
	origin
	// isInterpreterChecked spares decoding a program once for each command that runs it.
	isInterpreterChecked bool
}

func (f *file) mode() int {
	if f.Mode == nil {
		return defaultMode
	}
	return *f.Mode
}

// shownMode spells the mode for a message.
func (f *file) shownMode() string {
	if f.Mode == nil {
		return fmt.Sprintf("the default mode %#o", defaultMode)
	}
	return fmt.Sprintf("mode %#o", *f.Mode)
}

// isRoots reports whether root owns the file. An ID wins over a name.
func (f *file) isRoots() bool {
	if f.User.ID != nil {
		return *f.User.ID == 0
	}
	return cmp.Or(optional.Value(f.User.Name), "root") == "root"
}

// isPrivate reports whether others cannot read the file, whose lines must then stay out of messages.
func (f *file) isPrivate() bool { return f.mode()&0o004 == 0 }

// nodeOf finds the users' files and units in a merge, and reports those that meet a generated one.
func (c *cluster) nodeOf(m *merge.Merged) *node {
	n := &node{cluster: c, Merged: m, byPath: map[string]*file{}}
	for i := range m.Config.Storage.Files {
		merged := &m.Config.Storage.Files[i]
		from, reaches := n.checkRivals(merge.Item{Kind: merge.File, Name: merged.Path})
		if reaches {
			f := &file{File: merged, origin: from}
			n.files = append(n.files, f)
			n.byPath[realPath(f.Path)] = f
		}
	}
	n.units = n.loadUnits()
	return n
}

// decode returns a file's content, unless that is too large or does not decode, which has a finding of its own.
func (f *file) decode() (text string, tooLarge, ok bool) {
	data, err := ignition.Decode(f.Contents)
	if len(data) > maxRead {
		return "", true, false
	}
	return string(data), false, err == nil && f.Contents.Source != nil
}

// read returns the content of a config file, and says so if it is too large to check.
func (n *node) read(f *file) (string, bool) {
	text, tooLarge, ok := f.decode()
	if tooLarge {
		n.reportUnchecked(f.origin, fmt.Sprintf("it is larger than %d MiB", maxRead>>20))
	}
	return text, ok
}

func (n *node) reportUnchecked(o origin, reason string) {
	message := fmt.Sprintf("the content of %s is not checked: %s", o.item.Name, reason)
	n.report(finding.CodeUncheckedFile, o, "contents", message, "try it on one node first")
}

// reportContent records a finding about what a file says.
func (n *node) reportContent(code string, f *file, message, remedy string) {
	n.report(code, f.origin, "contents", f.Path+": "+message, remedy)
}

// isMentioned reports whether a user's unit or another file names a path, and so may read it in its own way.
func (n *node) isMentioned(name string) bool {
	if n.mentioned == nil {
		n.mentioned = map[string]bool{}
		for _, f := range n.files {
			text, _, _ := f.decode()
			n.noteMentions(text, f.Path)
		}
		for _, u := range n.Config.Systemd.Units {
			n.noteMentions(optional.Value(u.Contents), "")
			for _, d := range u.Dropins {
				n.noteMentions(optional.Value(d.Contents), "")
			}
		}
	}
	return n.mentioned[name]
}

func (n *node) noteMentions(text, ownPath string) {
	for line := range strings.Lines(text) {
		if isComment(line) {
			continue
		}
		for _, name := range pathsIn(line) {
			if name != ownPath {
				n.mentioned[name] = true
			}
		}
	}
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";")
}

// pathsIn returns the absolute paths in a line of a script, a unit or a config file.
func pathsIn(line string) []string {
	isBetweenPaths := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'=:,;*<>()[]|&`, r) }
	var found []string
	for word := range strings.FieldsFuncSeq(line, isBetweenPaths) {
		word = strings.TrimLeft(word, execPrefixes)
		if strings.HasPrefix(word, "/") {
			found = append(found, path.Clean(word))
		}
	}
	return found
}

// isBelow reports whether a path is a folder, or inside it.
func isBelow(name, folder string) bool {
	rest, found := strings.CutPrefix(name, folder)
	return found && (rest == "" || rest[0] == '/')
}
