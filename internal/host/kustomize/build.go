// Package kustomize builds a folder with the user's own kustomize, oc or kubectl, and finds the files behind a build.
package kustomize

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/program"
)

// Why a folder is not built, though nothing may be wrong with it.
var (
	ErrNoProgram   = errors.New("none of kustomize, oc and kubectl is on the PATH")
	ErrNeedsPlugin = errors.New("it needs a kustomize plugin, and plugins are not run by default")
	ErrNeedsHelm   = errors.New("it needs Helm, which is not run by default")
)

// FileIn returns the path of a folder's kustomization, or "".
func FileIn(dir string) string {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// Build returns a folder's manifests. It enables no plugin. The program fetches any remote base.
func Build(ctx context.Context, dir string) ([]byte, error) {
	for _, command := range [][2]string{{"kustomize", "build"}, {"oc", "kustomize"}, {"kubectl", "kustomize"}} {
		if path, err := exec.LookPath(command[0]); err == nil {
			out, err := program.Output(ctx, dir, nil, path, command[1], ".")
			return out, explained(err)
		}
	}
	return nil, ErrNoProgram
}

func explained(err error) error {
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "external plugins disabled"):
		return ErrNeedsPlugin
	case strings.Contains(err.Error(), "must specify --enable-helm"):
		return ErrNeedsHelm
	}
	return err
}
