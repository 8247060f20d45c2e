package main

import (
	"context"

	"github.com/bootstrap-render/bootstrap-render/internal/gitops"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// collectBuilt reads what a shell command prints in each folder.
func (f readFlags) collectBuilt(command string, dirs []string) *manifests.Collection {
	collection := &manifests.Collection{FilesDir: f.filesDir, Exclude: f.exclude}
	for _, dir := range dirs {
		gitops.AddBuilt(context.Background(), collection, gitops.Folder{Path: dir}, command)
	}
	return collection
}
