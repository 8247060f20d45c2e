package gitops

import (
	"bytes"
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

// applications accounts for what a folder's Argo CD Applications deploy to nodes from elsewhere in the repository.
// That is not built, so a change to it must not pass for one that reaches no node.
type applications struct {
	Folder
	collection *manifests.Collection
	// seen are the folders and files that are accounted for.
	seen map[string]bool
}

func newApplications(c *manifests.Collection, f Folder) *applications {
	return &applications{Folder: f, collection: c, seen: map[string]bool{absolute(f.Path): true}}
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
		a.noteIn(kustomize.Input{Path: line.Path()}.Read())
	}
}

// noteIn takes the Applications and ApplicationSets from the text of some manifests.
func (a *applications) noteIn(text []byte) {
	if a.Top == "" || !bytes.Contains(text, []byte(argoAPI)) {
		return
	}
	documents, _ := doc.Parse(text) // what does not parse deploys nothing
	for _, d := range documents {
		for _, object := range append([]doc.Node{d.Root}, d.Root.Each("items")...) {
			isArgos := strings.HasPrefix(object.Str("apiVersion"), argoAPI)
			if isArgos && strings.HasPrefix(object.Str("kind"), "Application") {
				a.noteSources(object)
			}
		}
	}
}

// parameter is what an ApplicationSet fills in.
var parameter = regexp.MustCompile(`{{.*?}}`)

// noteSources takes each path of a source or a generator, at any depth.
func (a *applications) noteSources(n doc.Node) {
	for _, item := range n.Items {
		a.noteSources(item)
	}
	glob := path.Clean(parameter.ReplaceAllString(n.Text, "*"))
	namesNothing := strings.Trim(glob, "*./") == ""
	if n.Key != "path" || namesNothing {
		return
	}
	// The path starts at the repository's top, which is Top or a folder between that and this one.
	for root := filepath.Clean(a.Path); ; root = filepath.Join(root, "..") {
		for _, name := range kustomize.Folders(root, glob) {
			a.noteDeployed(filepath.Join(root, name), name)
		}
		if at := absolute(root); at == a.Top || at == filepath.Dir(at) {
			return
		}
	}
}

// noteDeployed accounts for a folder's objects for nodes and, if it has any, for all that can patch them.
func (a *applications) noteDeployed(dir, name string) {
	if a.seen[absolute(dir)] {
		return
	}
	a.seen[absolute(dir)] = true
	var bearing []kustomize.Input
	reachesNodes := false
	for _, input := range kustomize.InputsOrFiles(dir) {
		text := input.Read()
		isOwn := isForNodes(input, text)
		reachesNodes = reachesNodes || isOwn
		if isOwn || !input.IsResource {
			bearing = append(bearing, input)
		}
		a.noteIn(text)
	}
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
