//go:build unix

package crosscheck_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/bootstrap-render/bootstrap-render/pkg/crosscheck"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func ExampleRun() {
	assets := manifests.Assets("../../examples/install/assets")
	in, err := manifests.Read(manifests.Dir("../../examples/install/release-manifests"), assets)
	if err != nil {
		log.Fatal(err)
	}
	// releaseimage.SavePrograms fills such a folder with a release's own two programs.
	programs, err := standIns(in)
	if err != nil {
		log.Fatal(err)
	}
	report, err := crosscheck.Run(context.Background(), in, crosscheck.Options{Programs: programs, Assets: assets})
	if err := errors.Join(err, os.RemoveAll(programs)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("the programs agree:", report.Agrees)
	// Output: the programs agree: true
}

// standIns returns a new folder with two scripts that answer with a stored render of the input.
func standIns(in *manifests.Input) (string, error) {
	result, err := render.Render(in, render.Options{})
	if err != nil {
		return "", err
	}
	files, err := result.Files()
	if err != nil {
		return "", err
	}
	const script = "#!/bin/sh\ncp -R \"${0%%/*}/%s\" \"$(printf '%%s\\n' \"$@\" | sed -n 's/^--dest-dir=//p')\"\n"
	files = append(files,
		render.File{Path: "machine-config-operator", Data: fmt.Appendf(nil, script, ".")},
		render.File{Path: "machine-config-controller", Data: fmt.Appendf(nil, script, "mcs")})
	dir, err := os.MkdirTemp("", "programs-")
	if err != nil {
		return "", err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Data, 0o700))
	}
	return dir, err
}
