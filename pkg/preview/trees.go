package preview

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/gitops"
	"github.com/bootstrap-render/bootstrap-render/internal/host/git"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Trees names the two states of a tree on disk, and says how to read them. A folder with a kustomization is built
// by the kustomize, oc or kubectl on the PATH, which fetches any remote base.
type Trees struct {
	// From and To are the folder, archive or file before and after the change. With Stdin, one may be "-".
	From, To string
	// Base is a git revision. If it is set, the old side is To as it was then, and the checkout is left alone.
	Base string
	// Build is a shell command. If it is set, it is run in each folder, and what it prints is read.
	Build string
	// FilesDir and Exclude are those of a [manifests.Collection]. FilesDir is looked for in each tree first.
	FilesDir string
	Exclude  []string
	Stdin    io.Reader

	// exported is the copy of the repository at Base.
	exported string
}

// Preview reads the trees, and calls [Change]. A build that fails is in the report. It also fails if git does.
func (t Trees) Preview(ctx context.Context, opts Options) (*Report, error) {
	done, err := t.export(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	// A change may add the folder or remove it, but a path that neither side has is a mistake.
	if t.Base != "" && !exists(t.From) && !exists(t.To) {
		return nil, finding.List{report.New(finding.CodeUnreadable, finding.Place{File: t.To},
			"this is neither in the checkout nor in "+t.Base, "check the path of --to")}
	}
	return t.preview(ctx, "", t.Base != "", opts)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// export sets From to a copy of the old side, if that is in git. It returns what removes the copy.
func (t *Trees) export(ctx context.Context) (done func(), err error) {
	if t.Base == "" {
		return func() {}, nil
	}
	scratch, err := os.MkdirTemp("", "bootstrap-render-")
	if err != nil {
		return nil, err
	}
	done = func() { _ = os.RemoveAll(scratch) } // the system clears what stays
	top, inside, err := git.Export(ctx, t.To, t.Base, scratch)
	if err != nil {
		done()
		return nil, err
	}
	t.exported, t.From = top, filepath.Join(top, inside)
	return done, nil
}

// preview compares the folders at a path below each tree, or the trees themselves for "".
func (t *Trees) preview(ctx context.Context, below string, mayBeAbsent bool, opts Options) (*Report, error) {
	var sides [2]*manifests.Collection
	var group sync.WaitGroup
	for i, path := range []string{t.From, t.To} {
		if below != "" {
			path = filepath.Join(path, below)
		}
		if !mayBeAbsent || exists(path) {
			group.Go(func() { sides[i] = t.read(ctx, path, i == 0) })
		}
	}
	group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r, err := Change(sides[0], sides[1], opts)
	var refusal finding.List
	if errors.As(err, &refusal) {
		t.spellBase(refusal)
	}
	isNew, isGone := sides[0] == nil, sides[1] == nil
	for each := r; each != nil; each = each.IfEnforced {
		if (isNew || isGone) && len(each.Pools) > 0 {
			each.Assumed = inOrder(append(each.Assumed, oneSided(isNew)))
			// A dump shows which of a new folder's objects the cluster has, and an update reboots in any case.
			each.isOneSided = (isGone || opts.Cluster == nil) && !each.isGo
		}
		t.spellBase(each.Findings, each.Unread, each.Assumed)
	}
	return r, err
}

// oneSided tells of a folder that only one side has, since a move costs nothing and looks the same.
func oneSided(isNew bool) finding.Finding {
	message := "the change removes this folder, so all of its objects count as deleted"
	if isNew {
		message = "the change adds this folder, so all of its objects count as new"
	}
	const remedy = "if it was only moved, compare its two places with --from and --to"
	return report.New(finding.CodeIncompleteInput, finding.Place{}, message, remedy)
}

func (t *Trees) read(ctx context.Context, path string, isOld bool) *manifests.Collection {
	c := &manifests.Collection{FilesDir: t.filesDirFor(path, isOld), Exclude: t.Exclude}
	folder := gitops.Folder{Path: path, Top: topOf(t.To, t.From)}
	if isOld {
		folder.Top = topOf(t.From, t.To)
	}
	switch {
	case t.Build != "":
		gitops.AddBuilt(ctx, c, folder, t.Build)
	case path == "-" && t.Stdin != nil:
		c.AddStream("standard input", t.Stdin)
	default:
		gitops.Add(ctx, c, folder)
	}
	return c
}

// topOf returns the folder above a tree at which its path parts from the other tree's.
func topOf(tree, other string) string {
	tree, _ = filepath.Abs(tree) // without a working folder there is no top
	other, _ = filepath.Abs(other)
	for tree != other && filepath.Base(tree) == filepath.Base(other) {
		tree, other = filepath.Dir(tree), filepath.Dir(other)
	}
	return tree
}

// filesDirFor gives each tree its own local files, since a change may be to those alone.
func (t *Trees) filesDirFor(tree string, isOld bool) string {
	if t.FilesDir == "" {
		return ""
	}
	var candidates []string
	if !filepath.IsAbs(t.FilesDir) {
		candidates = append(candidates, filepath.Join(tree, t.FilesDir))
	}
	// A folder of the checkout has its old state at the same place in the copy.
	to, _ := filepath.Abs(t.To) // without a working folder there is no such place
	files, _ := filepath.Abs(t.FilesDir)
	if relative, err := filepath.Rel(to, files); err == nil && isOld && t.exported != "" {
		if old := filepath.Join(t.From, relative); strings.HasPrefix(old+"/", t.exported+"/") {
			candidates = append(candidates, old)
		}
	}
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	return t.FilesDir
}

// spellBase names the old side's files as git does, as REVISION:PATH. The copy is gone when the report is read.
func (t *Trees) spellBase(lists ...finding.List) {
	if t.exported == "" {
		return
	}
	spelling := strings.NewReplacer(t.exported+string(filepath.Separator), t.Base+":", t.exported, t.Base+":")
	for _, list := range lists {
		for i := range list {
			f := &list[i]
			f.File = spelling.Replace(f.File)
			f.Message, f.Remedy = spelling.Replace(f.Message), spelling.Replace(f.Remedy)
		}
	}
}
