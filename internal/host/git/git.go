// Package git writes a revision's files to a folder by running the user's git. It leaves the checkout as it is.
package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/program"
)

// Export writes the whole repository that holds a path, as it is at a revision, below an empty folder.
// It returns the top of the copy, and the path's place below that. The path need not exist on either side.
func Export(ctx context.Context, path, revision, dest string) (top, inside string, err error) {
	dir, rest := existingFolder(path)
	prefix, err := run(ctx, dir, nil, "rev-parse", "--show-prefix")
	if err != nil {
		return "", "", fmt.Errorf("--base needs a git checkout, and git finds none that holds %s: %w; "+
			"to compare two folders, use --from", path, err)
	}
	checkout, err := run(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", "", err
	}
	tree, err := run(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return "", "", fmt.Errorf("git knows no revision %q; check --base, or git fetch it first", revision)
	}
	top, err = filepath.Abs(filepath.Join(dest, "tree"))
	if err != nil {
		return "", "", err
	}
	return top, filepath.Join(prefix, rest), checkOut(ctx, checkout, tree, top, filepath.Join(top, "..", "index"))
}

// existingFolder parts a path into the innermost folder that exists, and the rest.
func existingFolder(path string) (dir, rest string) {
	for dir = filepath.Clean(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		rest = filepath.Join(filepath.Base(dir), rest)
	}
	return dir, rest
}

// checkOut uses an index of its own. git archive would leave out the files that are marked export-ignore.
func checkOut(ctx context.Context, checkout, tree, dest, index string) error {
	if err := os.MkdirAll(dest, 0o700); err != nil {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + index}
	if _, err := run(ctx, checkout, env, "read-tree", tree); err != nil {
		return fmt.Errorf("git cannot read the old revision of %s: %w; run git fetch there", checkout, err)
	}
	if _, err := run(ctx, checkout, env, "checkout-index", "--all", "--prefix="+dest+"/"); err != nil {
		return fmt.Errorf("git cannot copy the old revision to a temporary folder: %w; "+
			"to compare two folders, use --from", err)
	}
	entries, err := run(ctx, checkout, env, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		const submoduleMode = "160000 "
		rest, isSubmodule := strings.CutPrefix(entry, submoduleMode)
		commit, _, _ := strings.Cut(rest, " ")
		_, name, _ := strings.Cut(rest, "\t")
		if !isSubmodule {
			continue
		}
		if _, err := os.Stat(filepath.Join(checkout, name, ".git")); err != nil {
			continue // it is not checked out, and so is empty on both sides
		}
		if err := checkOut(ctx, filepath.Join(checkout, name), commit, filepath.Join(dest, name), index); err != nil {
			return err
		}
	}
	return nil
}

func run(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	settings := []string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"}
	out, err := program.Output(ctx, dir, env, "git", append(settings, args...)...)
	return strings.TrimSuffix(string(out), "\n"), err
}
