package templates

import (
	"io/fs"
	"path"
	"strings"
	"testing/fstest"
)

// Folder returns the set as upstream's controller reads it, and so without the templates that it has built in.
func Folder(set *Set) fs.FS {
	folder := fstest.MapFS{}
	for role, configs := range set.configs {
		for _, name := range configs {
			folder[path.Join(role, name)] = &fstest.MapFile{Mode: fs.ModeDir}
		}
	}
	for overlay, files := range set.overlays {
		if strings.HasPrefix(overlay, internalRegistryDir) {
			continue
		}
		for _, f := range files {
			folder[f.path] = &fstest.MapFile{Data: f.text}
		}
	}
	return folder
}
