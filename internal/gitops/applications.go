package gitops

import (
	"bytes"
	"crypto/sha256"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/host/kustomize"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const argoAPI = "argoproj.io/"

// applications accounts for what a folder's Argo CD Applications may deploy to nodes.
// That is not built, so a change to it must not pass for one that reaches no node.
type applications struct {
	Folder
	collection *manifests.Collection
	// seen are the files that are accounted for.
	seen map[string]bool
	// reachesNodes has the folders that were looked into.
	reachesNodes map[string]bool
}

func newApplications(c *manifests.Collection, f Folder) *applications {
	own := map[string]bool{absolute(f.Path): true}
	return &applications{Folder: f, collection: c, seen: map[string]bool{}, reachesNodes: own}
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // a relative path was read, so there is a working folder
	return path
}

// noteInFiles takes the Applications from the files that were read into the collection.
func (a *applications) noteInFiles() {
	isUnread := func(line *read.Line) bool { return line.Sum == "" && len(line.Unseen) == 0 }
	lines := slices.DeleteFunc(slices.Clone(hidden.In(a.collection).Account), isUnread)
	for _, line := range lines {
		a.seen[absolute(line.Path())] = true
	}
	for _, line := range lines {
		a.noteIn(line.Path(), kustomize.Input{Path: line.Path()}.Read())
	}
}

// noteIn takes the Applications and ApplicationSets from a file's text, and reports whether any may reach nodes.
func (a *applications) noteIn(file string, text []byte) (mayReachNodes bool) {
	if a.Top == "" || !bytes.Contains(text, []byte(argoAPI)) {
		return false
	}
	documents, _ := doc.Parse(text) // what does not parse deploys nothing
	for _, d := range documents {
		for _, object := range append([]doc.Node{d.Root}, d.Root.Each("items")...) {
			isArgos := strings.HasPrefix(object.Str("apiVersion"), argoAPI)
			if isArgos && strings.HasPrefix(object.Str("kind"), "Application") && a.noteSources(object) {
				a.noteApplication(file, object)
				mayReachNodes = true
			}
		}
	}
	return mayReachNodes
}

// noteApplication accounts for the spec itself, whose revision, values and patches decide what is deployed.
func (a *applications) noteApplication(file string, object doc.Node) {
	name := object.Str("kind") + " " + object.Str("metadata", "name")
	why := read.Reason{
		Code: finding.CodeIncompleteInput, Remedy: "preview what it deploys too",
		Message: "what Argo CD deploys for this is not built here, and may reach nodes",
	}
	deploys := object.Without("metadata", "status")
	sum := sha256.Sum256(deploys.JSON())
	unseen := read.Unseen{Gap: read.Gap{At: finding.Place{File: file, Object: name}, Reason: why}, Sum: string(sum[:])}
	store := hidden.In(a.collection)
	store.Account = append(store.Account, &read.Line{Source: read.Source{File: file}, Unseen: []read.Unseen{unseen}})
}

// parameter is what an ApplicationSet fills in.
var parameter = regexp.MustCompile(`{{.*?}}`)

// noteSources looks into an Application's folders. Only one that has nothing else is known to reach no node.
func (a *applications) noteSources(object doc.Node) (mayReachNodes bool) {
	globs, hasChart := sourcesIn(object.Without("status"))
	mayReachNodes = hasChart || len(globs) == 0
	for _, glob := range globs {
		mayReachNodes = a.noteFolders(glob) || mayReachNodes
	}
	return mayReachNodes
}

// sourcesIn finds each path of a source or a generator, at any depth. A path that is all parameters is a generator's.
func sourcesIn(n doc.Node) (globs []string, hasChart bool) {
	glob := path.Clean(parameter.ReplaceAllString(n.Text, "*"))
	if n.Key == "path" && strings.Trim(glob, "*./") != "" {
		return []string{glob}, false
	}
	hasChart = n.Key == "chart"
	for _, item := range n.Items {
		inner, innerHasChart := sourcesIn(item)
		globs, hasChart = append(globs, inner...), hasChart || innerHasChart
	}
	return globs, hasChart
}

// noteFolders takes a glob that matches no folder to be of another repository.
func (a *applications) noteFolders(glob string) (mayReachNodes bool) {
	isFound := false
	// The path starts at the repository's top, which is Top or a folder between that and this one.
	for root := filepath.Clean(a.Path); ; root = filepath.Join(root, "..") {
		for _, name := range kustomize.Folders(root, glob) {
			isFound = true
			mayReachNodes = a.noteDeployed(filepath.Join(root, name), name) || mayReachNodes
		}
		if at := absolute(root); at == a.Top || at == filepath.Dir(at) {
			return mayReachNodes || !isFound
		}
	}
}

// noteDeployed accounts for a folder's objects for nodes and, if it may deploy any, for all that can patch them.
func (a *applications) noteDeployed(dir, name string) (reachesNodes bool) {
	if known, isKnown := a.reachesNodes[absolute(dir)]; isKnown {
		return known
	}
	a.reachesNodes[absolute(dir)] = true // for an Application in the folder that names it again
	var bearing []kustomize.Input
	for _, input := range kustomize.InputsOrFiles(dir) {
		text := input.Read()
		isOwn := isForNodes(input, text)
		if isOwn || !input.IsResource {
			bearing = append(bearing, input)
		}
		reachesNodes = a.noteIn(input.Path, text) || isOwn || reachesNodes
	}
	a.reachesNodes[absolute(dir)] = reachesNodes
	why := read.Reason{
		Code: finding.CodeIncompleteInput, Remedy: "preview that folder too",
		Message: "this file is part of " + name + ", which an Argo CD Application deploys, and which is not read here",
	}
	for _, input := range bearing {
		if reachesNodes && !a.seen[absolute(input.Path)] {
			a.seen[absolute(input.Path)] = true
			addUnseen(a.collection, a.Path, input.Path, input.Read(), why)
		}
	}
	return reachesNodes
}

// isForNodes knows a file with an object that a preview reads or cannot judge, or with a template of a MachineConfig.
func isForNodes(input kustomize.Input, text []byte) bool {
	if !input.IsResource {
		return bytes.Contains(text, []byte(names.MachineAPI))
	}
	var c manifests.Collection
	c.AddStream(input.Path, bytes.NewReader(text))
	store := hidden.In(&c)
	isRendered := func(d read.Document) bool { return !d.IsStore() || d.Namespace == names.ConfigNamespace }
	return slices.ContainsFunc(store.Documents, isRendered) || len(read.Touched(nil, store.Account)) > 0
}
