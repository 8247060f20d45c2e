package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/live"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const stdinName = "standard input"

// clusterFlags name a cluster.
type clusterFlags struct{ path, kubeconfig string }

func (f *clusterFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.path, "cluster", "",
		"read a dump of the cluster from `PATH`: a must-gather, oc get -o yaml output, a folder, an archive, or "+
			"- for standard input")
	flags.StringVar(&f.kubeconfig, "kubeconfig", "",
		"read the live cluster of the kubeconfig `FILE`, with oc or kubectl")
}

func (f *clusterFlags) collect(c *console) (*manifests.Collection, error) {
	if (f.path == "") == (f.kubeconfig == "") {
		return nil, usageError("give one of --cluster and --kubeconfig: a must-gather or other dump, or a live cluster")
	}
	if f.kubeconfig != "" {
		return live.Read(context.Background(), f.kubeconfig)
	}
	return c.collect(f.path), nil
}

// readFlags say how manifests are read.
type readFlags struct {
	filesDir     string
	exclude      []string
	openInstalls bool
}

func (f *readFlags) declareFilesDir(flags *pflag.FlagSet) {
	flags.StringVar(&f.filesDir, "files-dir", "", "look in `DIR` for the local files of Butane configs")
}

func (f *readFlags) declareExclude(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.exclude, "exclude", nil, "skip the paths that match `GLOB`; may be repeated")
}

// collect reads files, folders and archives, and standard input for "-".
func (c *console) collect(paths ...string) *manifests.Collection {
	return readFlags{}.collect(c, paths...)
}

// collect is the console's, with these settings.
func (f readFlags) collect(c *console, paths ...string) *manifests.Collection {
	collection := manifests.Collection{FilesDir: f.filesDir, Exclude: f.exclude, OpenInstalls: f.openInstalls}
	c.addTo(&collection, paths...)
	return &collection
}

func (c *console) addTo(collection *manifests.Collection, paths ...string) {
	for _, path := range paths {
		if path == "-" {
			collection.AddStream(stdinName, c.stdin)
		} else {
			collection.Add(manifests.Locate(path))
		}
	}
}
