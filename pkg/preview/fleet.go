package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Fleet is what a change does to each of several clusters.
type Fleet struct {
	// Clusters are in order of name.
	Clusters []Cluster `json:"clusters"`
}

// Cluster is one cluster of a fleet.
type Cluster struct {
	// Name is the path of its folder below the trees.
	Name string `json:"name"`
	// Report is nil if the cluster could not be previewed, and Error then says why.
	Report *Report `json:"report"`
	Error  string  `json:"error,omitempty"`
}

// Each previews every folder that a glob matches, in either tree, as one cluster. One that fails stops no other.
//
// Dumps is a folder, or empty. What it has under a name that starts with that of a cluster's folder is that cluster's
// dump, in place of [Options.Cluster]. [Options.Release] is called for each cluster, from several goroutines.
// Each fails if git does, if the dumps cannot be listed, or if the glob matches no folder.
func (t Trees) Each(ctx context.Context, glob, dumps string, opts Options) (*Fleet, error) {
	done, err := t.export(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	folders, err := t.matching(glob)
	if err != nil {
		return nil, err
	}
	dumpsOf, err := assignDumps(dumps, folders)
	if err != nil {
		return nil, err
	}
	fleet := &Fleet{Clusters: make([]Cluster, len(folders))}
	parallel.Limited(runtime.GOMAXPROCS(0), len(folders), func(i int) {
		name, own := folders[i], opts
		if dumps != "" {
			own.Cluster = readDump(dumpsOf[name])
		}
		r, err := t.preview(ctx, filepath.FromSlash(name), true, own)
		fleet.Clusters[i] = Cluster{Name: name, Report: r}
		if err != nil {
			fleet.Clusters[i].Error = err.Error()
		} else if dumps != "" && own.Cluster == nil {
			r.Assumed = append(r.Assumed, report.New(finding.CodeIncompleteInput, finding.Place{File: dumps},
				"there is no dump of this cluster here", "add one whose name starts with that of the cluster's folder"))
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return fleet, nil
}

// matching returns the folders that a glob matches in either tree, but for hidden and excluded ones.
func (t *Trees) matching(glob string) ([]string, error) {
	found, settings := map[string]bool{}, read.Set{Settings: read.Settings{Exclude: t.Exclude}}
	for _, tree := range []string{t.From, t.To} {
		if info, err := os.Stat(tree); (err != nil || !info.IsDir()) && t.Base == "" {
			return nil, fmt.Errorf("%s is no folder, and so has no clusters' folders", tree)
		}
		matches, err := fs.Glob(os.DirFS(tree), path.Clean(filepath.ToSlash(glob)))
		if err != nil {
			return nil, fmt.Errorf("%q is no glob; write one such as 'clusters/*'", glob)
		}
		for _, name := range matches {
			info, err := os.Stat(filepath.Join(tree, name))
			isHidden := name != "." && strings.HasPrefix(path.Base(name), ".")
			if err == nil && info.IsDir() && !isHidden && !settings.Excludes("", name) {
				found[name] = true
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%q matches no folder in either tree; write it relative to %s", glob, t.To)
	}
	return slices.Sorted(maps.Keys(found)), nil
}

// assignDumps gives each entry of a folder to the cluster with the longest name that it starts with,
// so that prod-2.yaml is not also prod's. A name that ends in a digit does not go on with another.
func assignDumps(dir string, folders []string) (map[string][]string, error) {
	if dir == "" {
		return nil, nil
	}
	byName := map[string]string{}
	for _, folder := range folders {
		if other, isTaken := byName[path.Base(folder)]; isTaken {
			return nil, errors.New(other + " and " + folder + " would have the same dump; preview each alone")
		}
		byName[path.Base(folder)] = folder
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the clusters' dumps cannot be listed: %w", err)
	}
	dumps := map[string][]string{}
	for _, entry := range entries {
		file := entry.Name()
		for end := len(file); end > 0; end-- {
			splitsNumber := end < len(file) && strings.Trim(file[end-1:end+1], "0123456789") == ""
			if folder, isCluster := byName[file[:end]]; isCluster && !splitsNumber {
				dumps[folder] = append(dumps[folder], filepath.Join(dir, file))
				break
			}
		}
	}
	return dumps, nil
}

// readDump returns nil for no paths.
func readDump(paths []string) *manifests.Collection {
	if len(paths) == 0 {
		return nil
	}
	var dump manifests.Collection
	for _, path := range paths {
		dump.Add(manifests.Locate(path))
	}
	return &dump
}
