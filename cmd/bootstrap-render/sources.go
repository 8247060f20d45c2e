package main

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// sourceFlags say how existing renders are read.
type sourceFlags struct{ reading readFlags }

func (f *sourceFlags) declare(flags *pflag.FlagSet) { f.reading.declareFilesDir(flags) }

// open reads each argument as an existing render, and prints the findings.
func (f *sourceFlags) open(c *console, sources ...string) ([]*render.Result, error) {
	if err := readsStdinOnce(sources...); err != nil {
		return nil, err
	}
	results, errs := make([]*render.Result, len(sources)), make([]error, len(sources))
	parallel.Each(len(sources), func(i int) { results[i], errs[i] = f.openOne(c, sources[i]) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	var findings finding.List
	for _, result := range results {
		for _, found := range result.Findings {
			if !slices.Contains(findings, found) {
				findings = append(findings, found)
			}
		}
	}
	return results, c.accept(findings)
}

func (f *sourceFlags) openOne(c *console, source string) (*render.Result, error) {
	path, name := splitSource(source)
	reader := inspect.Reader{Config: name, FilesDir: f.reading.filesDir}
	if path == "-" {
		return reader.Read(stdinName, c.stdin)
	}
	return reader.Open(manifests.Locate(path))
}

// splitSource parts PATH#NAME, unless the whole of it is a file's name.
func splitSource(source string) (path, name string) {
	i := strings.LastIndex(source, "#")
	if _, err := os.Lstat(source); err == nil || i <= 0 || strings.Contains(source[i:], "/") {
		return source, ""
	}
	return source[:i], source[i+1:]
}

// readsStdinOnce refuses a second "-", which would find standard input empty.
func readsStdinOnce(paths ...string) error {
	if first := slices.Index(paths, "-"); first >= 0 && slices.Contains(paths[first+1:], "-") {
		return usageError("standard input can be read only once; give a path for the other")
	}
	return nil
}
