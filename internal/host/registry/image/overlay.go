package image

import (
	"path"
	"strings"
)

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// overlay is the file system that layers make. They are added from the top down.
type overlay struct {
	scope   scope
	entries map[string]entry
	// children has the paths in each folder.
	children map[string][]string
	// removed has the paths at and below which lower layers do not show, and emptied those below which.
	removed, emptied map[string]bool
	// appended becomes Files.Appended.
	appended bool
}

func newOverlay(wanted scope) *overlay {
	return &overlay{
		scope: wanted, entries: map[string]entry{}, children: map[string][]string{},
		removed: map[string]bool{}, emptied: map[string]bool{},
	}
}

func (o *overlay) addBelow(l *layer) {
	for name, e := range l.entries {
		if _, taken := o.entries[name]; !taken && !o.removed[name] && !o.isSealed(path.Dir(name)) {
			o.entries[name] = e
			o.children[path.Dir(name)] = append(o.children[path.Dir(name)], name)
		}
	}
	for name, e := range l.entries {
		if e.kind != directory {
			o.removed[name] = true
		}
	}
	for _, name := range l.removed {
		o.removed[name] = true
	}
	for _, dir := range l.emptied {
		o.emptied[dir] = true
	}
}

// isSealed reports whether no lower layer can change what is at name.
func (o *overlay) isSealed(name string) bool {
	if o.removed[name] || o.emptied[name] {
		return true
	}
	return name != "/" && o.isSealed(path.Dir(name))
}

// outOfScope is a path that a link leads to, and that was not read from the layers.
type outOfScope string

func (p outOfScope) Error() string {
	return "too many links lead out of the folder, one to " + string(p)
}

// resolve follows the links in a path, within the image. It returns "" if nothing is there.
func (o *overlay) resolve(name string) (string, error) {
	here, ahead := "/", strings.Split(name, "/")
	for links := 0; len(ahead) > 0; {
		next := path.Join(here, ahead[0])
		ahead = ahead[1:]
		e, exists := o.entries[next]
		switch {
		case !o.scope.has(next):
			return "", outOfScope(path.Join(next, path.Join(ahead...)))
		case !exists && next != "/":
			return "", nil
		case e.kind != link:
			here = next
			continue
		case links == maxLinks:
			return "", unusable("the links at %q form a loop", name)
		case path.IsAbs(e.target):
			here = "/"
		}
		links++
		ahead = append(strings.Split(e.target, "/"), ahead...)
	}
	if !o.scope.covers(here) {
		return "", outOfScope(here)
	}
	return here, nil
}
