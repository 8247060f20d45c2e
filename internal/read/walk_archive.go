package read

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/host/spool"
)

// archiveWalk visits an archive's files as they stream past. A link's target may have gone by before
// the link comes, so what links lead to is visited in a second pass, as in the folder that was packed.
type archiveWalk struct {
	*container
	visitor
	// files and folders are the archive's own paths, and links has each link's target.
	files, folders []string
	links          map[string]string
	// aliases has, for a file, the other paths under which links show it.
	aliases map[string][]string
	linked  map[string]bool
	failed  []entry
}

func (w *archiveWalk) sourceOf(name string) Source { return Source{Dir: w.source.Path(), File: name} }

// entersAll asks about each folder on a path, as a walk of folders would.
func (w *archiveWalk) entersAll(name string) bool {
	for end := range len(name) {
		if name[end] == '/' && !w.enters(w.sourceOf(name[:end])) {
			return false
		}
	}
	return w.enters(w.sourceOf(name))
}

func (w *archiveWalk) offer(e entry) error {
	w.sees(e.File)
	if !w.visit(e) {
		return fs.SkipAll
	}
	return nil
}

func (w *archiveWalk) visitFiles(stream *archive.Stream) error {
	w.links = map[string]string{}
	return stream.Walk(func(member archive.Entry) error {
		switch {
		case member.Link != "":
			w.links[member.Name] = member.Link
			return nil
		case member.Mode.IsDir():
			w.folders = append(w.folders, member.Name)
			return nil
		}
		w.files = append(w.files, member.Name)
		if !w.entersAll(member.Name) {
			return nil
		}
		return w.offer(entry{Source: w.sourceOf(member.Name), size: member.Size, open: opened(member)})
	})
}

func (w *archiveWalk) visitLinks() error {
	if len(w.links) == 0 {
		return nil
	}
	w.aliases, w.linked = map[string][]string{}, map[string]bool{}
	slices.Sort(w.files)
	links := slices.Sorted(maps.Keys(w.links))
	for _, link := range slices.SortedFunc(slices.Values(links), comparePaths) {
		w.follow(link, link, links, nil)
	}
	for _, e := range w.failed {
		if err := w.offer(e); err != nil {
			return err
		}
	}
	if len(w.aliases) == 0 {
		return nil
	}
	return w.withStream(func(stream *archive.Stream) error { return stream.Walk(w.visitAliases) })
}

func (w *archiveWalk) visitAliases(member archive.Entry) error {
	names := w.aliases[member.Name]
	open := opened(member)
	if len(names) > 1 {
		kept := spool.New(member)
		open = func() (io.ReadCloser, error) {
			content, err := kept.Open()
			return io.NopCloser(content), err
		}
	}
	for _, name := range names {
		if err := w.offer(entry{Source: w.sourceOf(name), size: member.Size, open: open}); err != nil {
			return err
		}
	}
	return nil
}

// follow shows under a name what a link leads to. through is the links that have led here.
func (w *archiveWalk) follow(name, link string, links, through []string) {
	if !w.entersAll(name) {
		return
	}
	through = append(through, link)
	target, err := w.resolve(link)
	_, isFile := slices.BinarySearch(w.files, target)
	holdsLink := func(link string) bool { return target == "." || strings.HasPrefix(link, target+"/") }
	switch {
	case err != nil:
	case isFile:
		w.aliases[target] = append(w.aliases[target], name)
		return
	case slices.ContainsFunc(through, holdsLink):
		err = errLinkLoop
	case w.linked[target]:
		err = errLinkedOnce
	case len(through) > maxFolderDepth:
		err = errTooDeep
	case len(below(w.files, target))+len(below(links, target)) == 0 && !slices.Contains(w.folders, target):
		err = w.whyAbsent(target)
	}
	if err != nil {
		w.failed = append(w.failed, entry{Source: w.sourceOf(name), err: err})
		return
	}
	w.linked[target] = true
	for _, file := range below(w.files, target) {
		if alias := name + strings.TrimPrefix(file, target); w.entersAll(alias) {
			w.aliases[file] = append(w.aliases[file], alias)
		}
	}
	for _, inner := range below(links, target) {
		w.follow(name+strings.TrimPrefix(inner, target), inner, links, through)
	}
}

// whyAbsent tells a target that was never there from one that was not packed, by whether its folder is there.
func (w *archiveWalk) whyAbsent(target string) error {
	folder := path.Dir(target)
	if len(below(w.files, folder)) > 0 || slices.Contains(w.folders, folder) {
		return errLinkBroken
	}
	return errLinkOut
}

// resolve follows the links in a path, in any of its elements.
func (w *archiveWalk) resolve(name string) (string, error) {
	const longestChain = 40 // as in Linux
	for range longestChain {
		if !fs.ValidPath(name) {
			return "", errLinkOut
		}
		link := name
		for link != "." && w.links[link] == "" {
			link = path.Dir(link)
		}
		if link == "." {
			return name, nil
		}
		name = path.Join(w.links[link], strings.TrimPrefix(name, link))
	}
	return "", errLinkBroken
}

// below returns those of some sorted paths that lie in a folder.
func below(paths []string, folder string) []string {
	first, _ := slices.BinarySearch(paths, folder+"/")
	end, _ := slices.BinarySearch(paths, folder+string('/'+1))
	return paths[first:end]
}

// comparePaths gives the order of a walk of folders.
func comparePaths(a, b string) int {
	return strings.Compare(strings.ReplaceAll(a, "/", "\x00"), strings.ReplaceAll(b, "/", "\x00"))
}
