package preview

import (
	"context"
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
// A glob of [Trees.Exclude] that matches such a folder only takes it off the list of clusters.
//
// Dumps is a folder, or empty. What it has under a name that starts with that of a cluster's folder is that cluster's
// dump, in place of [Options.Cluster]. [Options.Release] is called for each cluster, from several goroutines.
// It may give them all one payload, which none changes.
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
	if folders = t.withoutExcluded(folders); len(folders) == 0 {
		return nil, fmt.Errorf("--exclude leaves out every folder that --each %q matches; exclude less", glob)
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
				"there is no dump of this cluster here, so a new cluster is assumed",
				"add a must-gather whose name starts with the name of the cluster's folder"))
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return fleet, nil
}

// matching returns the folders that a glob matches in either tree, but for hidden ones.
func (t *Trees) matching(glob string) ([]string, error) {
	found := map[string]bool{}
	for _, tree := range []string{t.From, t.To} {
		if info, err := os.Stat(tree); (err != nil || !info.IsDir()) && t.Base == "" {
			return nil, fmt.Errorf("%s is not a folder; with --each, give the folder that holds the clusters", tree)
		}
		matches, err := fs.Glob(os.DirFS(tree), path.Clean(filepath.ToSlash(glob)))
		if err != nil {
			return nil, fmt.Errorf("--each %q is not a valid glob; write one such as 'clusters/*'", glob)
		}
		for _, name := range matches {
			info, err := os.Stat(filepath.Join(tree, name))
			isHidden := name != "." && strings.HasPrefix(path.Base(name), ".")
			if err == nil && info.IsDir() && !isHidden {
				found[name] = true
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("--each %q matches no folder in either tree; write it relative to %s", glob, t.To)
	}
	return slices.Sorted(maps.Keys(found)), nil
}

// withoutExcluded spends each glob of Exclude that names one of the folders. Such a folder is no cluster, but the
// clusters may well build on it, and a change to it must still show there.
func (t *Trees) withoutExcluded(folders []string) []string {
	kept, unspent := slices.Clone(folders), []string{}
	for _, glob := range t.Exclude {
		settings := read.Set{Settings: read.Settings{Exclude: []string{glob}}}
		isExcluded := func(folder string) bool { return settings.Excludes("", folder) }
		kept = slices.DeleteFunc(kept, isExcluded)
		if !slices.ContainsFunc(folders, isExcluded) {
			unspent = append(unspent, glob)
		}
	}
	t.Exclude = unspent
	return kept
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
			return nil, fmt.Errorf("%s and %s have the same name, so --clusters cannot tell their dumps apart; "+
				"preview each alone with --cluster", other, folder)
		}
		byName[path.Base(folder)] = folder
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the folder of --clusters: %w", err)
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
