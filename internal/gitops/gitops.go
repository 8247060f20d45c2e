// Package gitops reads a folder of a git repository as the tool that deploys it would: through a build command,
// through kustomize, or file by file.
package gitops

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/host/kustomize"
	"github.com/bootstrap-render/bootstrap-render/internal/host/program"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// BuiltSuffix follows a folder's path where a finding is about what the folder builds to.
const BuiltSuffix = " (built)"

// Folder is what is read.
type Folder struct {
	Path string
	// Top is the absolute path of the highest folder that may be the top of its repository.
	// Without it, Argo CD's Applications are not looked into.
	Top string
}

// Add reads a folder into a collection. It builds one that has a kustomization, unless the collection excludes that.
func Add(ctx context.Context, c *manifests.Collection, folder Folder) {
	dir := folder.Path
	own := kustomize.FileIn(dir)
	if dir == "" || own == "" || isExcluded(c, dir, filepath.Base(own)) {
		c.Add(manifests.Locate(dir))
		noteInputs(c, dir)
		newApplications(c, folder).noteInFiles()
		return
	}
	output, err := kustomize.Build(ctx, dir)
	notBuilt := func(remedy string) {
		c.Add(manifests.Locate(dir))
		message := "the kustomization is not built, because " + err.Error()
		why := read.Reason{Code: finding.CodeIncompleteInput, Message: message, Remedy: remedy}
		// What is said of the folder's other kustomizations and patches would only repeat this.
		hidden.In(c).Account = nil
		addGap(c, own, why)
	}
	switch {
	case errors.Is(err, kustomize.ErrNoProgram):
		notBuilt("install one of them, or give your own build command with --build")
	case errors.Is(err, kustomize.ErrNeedsPlugin):
		if !addWithoutGenerators(ctx, c, folder) {
			notBuilt(read.BuildWithPlugins)
		}
	case errors.Is(err, kustomize.ErrNeedsHelm):
		notBuilt("give --build 'kustomize build --enable-helm .'")
	case err != nil:
		fail(c, own, "kustomize build", err)
	default:
		addOutput(c, folder, output)
	}
}

// addWithoutGenerators reads what can be built with no plugin, and reports whether that is anything.
func addWithoutGenerators(ctx context.Context, c *manifests.Collection, folder Folder) bool {
	dir := folder.Path
	output, err := kustomize.BuildWithoutGenerators(ctx, dir)
	if err != nil || len(output) == 0 {
		return false
	}
	addOutput(c, folder, output)
	why := read.Reason{
		Code: finding.CodeIncompleteInput, Remedy: read.BuildWithPlugins,
		Message: "this may change what a kustomize plugin generates, and plugins are not run by default",
	}
	bearing := kustomize.BearingOnGenerated(dir)
	for _, path := range slices.Sorted(maps.Keys(bearing)) {
		addUnseen(c, dir, path, bearing[path], why)
	}
	return true
}

// AddBuilt runs a shell command in a folder, and reads what it prints into a collection.
func AddBuilt(ctx context.Context, c *manifests.Collection, folder Folder, command string) {
	dir := folder.Path
	if at := manifests.Locate(dir); at.Name != "." { // only a folder is its own top
		why := read.Reason{Code: finding.CodeUnreadable, Remedy: "give the folder in which to run the command"}
		why.Message = "--build needs a folder, and this is not one"
		c.Findings = append(c.Findings, addGap(c, dir, why).Finding())
		return
	}
	output, err := program.Output(ctx, dir, nil, "sh", "-c", command)
	if err != nil {
		fail(c, dir, "the command of --build", err)
		return
	}
	addOutput(c, folder, output)
}

func fail(c *manifests.Collection, path, what string, err error) {
	why := read.Reason{
		Code: finding.CodeBuildFailed, Message: what + " fails: " + strings.TrimPrefix(err.Error(), "Error: "),
		Remedy: "run it in this folder, and fix what it reports",
	}
	if errors.Is(err, program.ErrTooMuch) {
		why.Code, why.Remedy = finding.CodeLimit, "build a smaller part of the tree"
	}
	c.Findings = append(c.Findings, addGap(c, path, why).Finding())
}

// addGap accounts for a folder that was not built. It has no sum, so every change touches it.
func addGap(c *manifests.Collection, path string, why read.Reason) read.Gap {
	source := read.Source{File: path}
	gap := read.Gap{At: source.Place(), Reason: why}
	store := hidden.In(c)
	store.Account = append(store.Account, &read.Line{Source: source, Gaps: []read.Gap{gap}})
	return gap
}

func addOutput(c *manifests.Collection, folder Folder, output []byte) {
	c.AddStream(folder.Path+BuiltSuffix, bytes.NewReader(output))
	store := hidden.In(c)
	store.Findings = c.Findings
	store.Trace(newSources(folder.Path).find)
	c.Findings = store.Findings
	newApplications(c, folder).noteIn(folder.Path+BuiltSuffix, output)
}

// noteInputs accounts for what the kustomizations below a folder draw on, where that was not read as manifests:
// a base outside the folder, or a generator's data.
func noteInputs(c *manifests.Collection, dir string) {
	store := hidden.In(c)
	var folders []string
	for _, line := range store.Account {
		if folder := filepath.Dir(line.Path()); line.Sum != "" && kustomize.FileIn(folder) == line.Path() {
			folders = append(folders, folder)
		}
	}
	why := read.Reason{
		Code: finding.CodeIncompleteInput, Remedy: read.BuildKustomization,
		Message: "this file is part of a kustomization in a subfolder, which is not built",
	}
	for _, input := range kustomize.Inputs(folders...) {
		if name, _ := filepath.Rel(dir, input.Path); !input.IsResource || !filepath.IsLocal(name) {
			addUnseen(c, dir, input.Path, input.Read(), why)
		}
	}
}

// addUnseen accounts for a file that was found from a folder, and that counts only if its content changes.
func addUnseen(c *manifests.Collection, dir, path string, content []byte, why read.Reason) {
	name, _ := filepath.Rel(dir, path) // both are relative, or neither is
	if isExcluded(c, dir, name) {
		return
	}
	source, sum := read.Source{Dir: dir, File: filepath.ToSlash(name)}, sha256.Sum256(content)
	unseen := read.Unseen{Gap: read.Gap{At: source.Place(), Reason: why}, Sum: name + string(sum[:])}
	store := hidden.In(c)
	store.Account = append(store.Account, &read.Line{Source: source, Unseen: []read.Unseen{unseen}})
}

func isExcluded(c *manifests.Collection, dir, name string) bool {
	settings := read.Set{Settings: read.Settings{Exclude: c.Exclude}}
	return settings.Excludes(dir, name)
}
