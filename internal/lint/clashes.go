package lint

import (
	"fmt"
	"iter"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkPathClashes finds a file where a unit is written, and a file where a folder must be.
func (n *node) checkPathClashes() {
	const (
		asUnit   = "%s is written both as a file and as a unit, here and in %s, and Ignition refuses the result"
		asFolder = "%s is both a file and the folder of another file, here and in %s"
	)
	files := make(map[string]bool, len(n.Config.Storage.Files))
	for _, f := range n.Config.Storage.Files {
		files[f.Path] = true
	}
	for _, u := range n.Config.Systemd.Units {
		if optional.Value(u.Contents) != "" && files[names.UnitDir+u.Name] {
			n.reportClash(names.UnitDir+u.Name, merge.Item{Kind: merge.Unit, Name: u.Name}, asUnit)
		}
		for _, d := range u.Dropins {
			name := u.Name + ".d/" + d.Name
			if optional.Value(d.Contents) != "" && files[names.UnitDir+name] {
				n.reportClash(names.UnitDir+name, merge.Item{Kind: merge.Dropin, Name: name}, asUnit)
			}
		}
	}
	for _, f := range n.Config.Storage.Files {
		for folder := range foldersOf(f.Path) {
			if files[folder] {
				n.reportClash(folder, merge.Item{Kind: merge.File, Name: f.Path}, asFolder)
			}
		}
	}
}

// foldersOf yields the folders that hold a path, the nearest first, and not the root.
func foldersOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			if !yield(name[:end]) {
				return
			}
		}
	}
}

// reportClash blames the writer of the file, unless that is generated.
func (n *node) reportClash(filePath string, other merge.Item, message string) {
	blamed := n.lastOrigin(merge.Item{Kind: merge.File, Name: filePath})
	rival := n.lastOrigin(other)
	if blamed.writer == nil || rival.writer == nil {
		return
	}
	if blamed.writer.Generated {
		blamed, rival = rival, blamed
	}
	message = fmt.Sprintf(message, filePath, rival.writer.Name)
	n.report(finding.CodePathClash, blamed, "", message, "keep one of the two")
}
