package read

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// localFiles looks at the files that a Butane config names, before Butane reads them with no care of its own.
// The config may come from a stranger's pull request, and what it embeds is printed in a comment.
type localFiles struct {
	dir      fs.FS
	size     int64
	problems []butane.Problem
}

var errLocalTooBig = fmt.Errorf("with it the local files are past the limit of %d MiB", doc.MaxSize>>20)

// checkLocalFiles leaves it to Butane to complain of a config that names a file where there is no folder.
func checkLocalFiles(config *doc.Node, filesDir string) []butane.Problem {
	if filesDir == "" {
		return nil
	}
	root, err := os.OpenRoot(filesDir)
	if err != nil {
		return []butane.Problem{{Message: "the folder of local files cannot be opened", Remedy: "check --files-dir",
			Fatal: true}}
	}
	defer func() { _ = root.Close() }() // it was only read
	l := localFiles{dir: root.FS()}
	l.search(config, "", false)
	return l.problems
}

func (l *localFiles) search(n *doc.Node, field string, isPath bool) {
	isPath = isPath || n.Key == "local" || strings.HasSuffix(n.Key, "_local")
	for i := range n.Items {
		inner := doc.Join(field, n.Items[i].Key)
		if n.Kind == doc.List {
			inner = doc.Index(field, i)
		}
		l.search(&n.Items[i], inner, isPath)
	}
	if !isPath || n.Text == "" || strings.HasPrefix(field, "metadata") {
		return
	}
	err := errors.New("YAML does not read it as text; put it in quotes")
	if n.Kind == doc.String {
		err = l.check(path.Join(".", filepath.ToSlash(n.Text)))
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		l.problems = append(l.problems, butane.Problem{
			Field: field, Line: int(n.Line), Fatal: true,
			Message: fmt.Sprintf("the local file %q cannot be used: %v", n.Text, err),
			Remedy:  "name a regular file within the folder of --files-dir",
		})
	}
}

// check takes a file or a tree. Butane copies a link within a tree as a link, and does not follow it.
func (l *localFiles) check(name string) error {
	if !fs.ValidPath(name) {
		return errors.New("it is outside the folder")
	}
	return fs.WalkDir(l.dir, name, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return errors.New("it is a pipe, socket or device")
		}
		l.size += info.Size()
		if l.size > doc.MaxSize {
			return errLocalTooBig
		}
		return nil
	})
}
