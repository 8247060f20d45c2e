package manifests

import (
	"cmp"
	"io"
	"io/fs"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// A cluster keeps every config that it ever rendered, and only a few matter. Which ones
// is told by the pools and nodes, and those may come last. So rendered configs wait
// unparsed on a shelf, and are recalled when a call of Add ends.

// recentRendered is how many of each pool's newest rendered configs are kept.
const recentRendered = 3

// noteRenderedNames learns which rendered configs a pool or a node names.
func (c *Collection) noteRenderedNames(d document) {
	root := d.Source.root
	var named []string
	switch {
	case d.Kind == "MachineConfigPool":
		named = []string{root.Str("spec", "configuration", "name"), root.Str("status", "configuration", "name")}
	case d.isClusterNode():
		annotations := root.Get("metadata", "annotations")
		named = []string{annotations.Str(currentConfigAnnotation), annotations.Str(desiredConfigAnnotation)}
	}
	for _, name := range named {
		if c.inUse == nil {
			c.inUse = map[string]bool{}
		}
		c.inUse[name] = true
	}
}

func (c *Collection) wantsRendered(name string) bool {
	return c.inUse[name] || slices.Contains(c.KeepRendered, name)
}

func (f *contentReader) shelve(head document, piece doc.Piece) {
	f.isDump = true
	f.seen++
	f.objects++
	head.CreationTimestamp = head.Source.root.Str("metadata", "creationTimestamp")
	head.Source.root = &doc.Node{Line: head.Source.root.Line}
	f.shelf.put(&shelved{Object: head.Object, origin: f.origin}, piece)
}

// recallRendered takes from the shelf the configs that are wanted by name, and each pool's newest.
func (r *reading) recallRendered() {
	if len(r.shelf.configs) == 0 || r.full {
		return
	}
	recent := r.shelf.recent(r.documents)
	lost := map[string][]*shelved{}
	var origins []string
	for _, config := range r.shelf.remove(func(s *shelved) bool { return r.wantsRendered(s.Name) || recent[s.Name] }) {
		r.seen--
		r.objects--
		origin := config.origin.String()
		switch piece, isThere := r.shelf.takeText(config); {
		case isThere:
			file := contentReader{reading: r, source: config.Source}
			file.addParsed(piece)
		case config.origin.FS == nil:
			r.reportLost(config)
		default:
			origins = append(origins, origin)
			lost[origin] = append(lost[origin], config)
		}
	}
	slices.Sort(origins)
	for _, origin := range slices.Compact(origins) {
		r.readAgain(lost[origin])
	}
}

// readAgain fetches from one file or archive the configs that the shelf had no room for.
func (r *reading) readAgain(configs []*shelved) {
	var again Collection
	for _, config := range configs {
		again.KeepRendered = append(again.KeepRendered, config.Name)
	}
	origin := configs[0].origin
	if isArchive := configs[0].Source.path() != origin.String(); isArchive {
		again.Claim = func(entry string) func(io.Reader) {
			if slices.ContainsFunc(configs, func(s *shelved) bool { return s.Source.File == entry }) {
				return nil
			}
			return func(io.Reader) {}
		}
	}
	second := again.begin()
	const regularFile fs.FileMode = 0
	second.open(origin, regularFile, func(content io.Reader) { second.addNamed(origin.source(), content) })
	for _, config := range configs {
		d := again.find("MachineConfig", "", config.Name)
		if d == nil {
			r.reportLost(config)
			continue
		}
		r.take(*d, false)
	}
}

// reportLost puts the config back on the shelf, so that it is still known to exist.
func (r *reading) reportLost(config *shelved) {
	r.seen++
	r.objects++
	r.shelf.configs = append(r.shelf.configs, config)
	if r.wantsRendered(config.Name) && !config.isReported {
		config.isReported = true
		const message = "this config is in use, but had streamed past before that was known, and is left out"
		const remedy = "give the dump as a file, or dump the pools and nodes first: oc get mcp,nodes,mc"
		r.report(finding.CodeIncompleteInput, config.At(""), message, remedy)
	}
}

// recent returns the names of each pool's newest configs, on the shelf or kept already.
func (s *shelf) recent(kept []document) map[string]bool {
	var all []*Object
	for _, d := range kept {
		if d.isRendered() {
			d.CreationTimestamp = d.Source.root.Str("metadata", "creationTimestamp")
			all = append(all, &d.Object)
		}
	}
	for _, config := range s.configs {
		all = append(all, &config.Object)
	}
	slices.SortStableFunc(all, func(a, b *Object) int { return cmp.Compare(b.CreationTimestamp, a.CreationTimestamp) })
	recent := map[string]bool{}
	counts := map[string]int{}
	for _, config := range all {
		if pool := names.PoolOf(config.Name); counts[pool] < recentRendered && !recent[config.Name] {
			counts[pool]++
			recent[config.Name] = true
		}
	}
	return recent
}

// oldRendered returns what is left on the shelf, each name once.
func (s *shelf) oldRendered() []Object {
	var old []Object
	for _, config := range s.configs {
		old = append(old, config.Object)
	}
	slices.SortStableFunc(old, func(a, b Object) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(old, func(a, b Object) bool { return a.Name == b.Name })
}
