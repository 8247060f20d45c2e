// Command release builds the release archives and their checksums. Run it from the root:
//
//	go run ./tools/release -version v1.0.0 [-dist DIR] [OS/ARCH...]
//
// The same source, version and Go toolchain give the same bytes on any machine.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const allTargets = "linux/amd64 linux/arm64 linux/ppc64le linux/s390x darwin/amd64 darwin/arm64 windows/amd64"

const maxBinary = 30_000_000

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

func main() {
	version := flag.String("version", "", "the release's version, such as v1.0.0")
	dist := flag.String("dist", "dist", "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if *version == "" {
		log.Fatal("-version is required")
	}
	targets := flag.Args()
	if len(targets) == 0 {
		targets = strings.Fields(allTargets)
	}
	if err := release(*version, *dist, targets); err != nil {
		log.Fatal(err)
	}
}

func release(version, dist string, targets []string) error {
	shared, err := readAll("LICENSE", "README.md", "docs", "examples")
	if err := errors.Join(err, os.MkdirAll(dist, 0o755)); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		binary, err := build(version, system, arch)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if len(binary.data) > maxBinary {
			return fmt.Errorf("%s: the binary has %d bytes, past the limit of %d", target, len(binary.data), maxBinary)
		}
		folder := "bootstrap-render_" + version + "_" + system + "_" + arch
		pack, name := packTar, folder+".tar.gz"
		if system == "windows" {
			pack, name, binary.name = packZip, folder+".zip", binary.name+".exe"
		}
		data, err := pack(folder, append([]entry{binary}, shared...))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name), data, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Printf("%s: a binary of %d bytes\n", name, len(binary.data))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o644)
}

func readAll(roots ...string) (entries []entry, err error) {
	for _, root := range roots {
		err = errors.Join(err, filepath.WalkDir(root, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			data, err := os.ReadFile(name)
			entries = append(entries, entry{filepath.ToSlash(name), 0o644, data})
			return err
		}))
	}
	return entries, err
}

func build(version, system, arch string) (entry, error) {
	dir, err := os.MkdirTemp("", "release-")
	if err != nil {
		return entry{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "binary")
	// Inlining takes a tenth of the size. It is kept where a render is on an install's path: on Linux, outside Butane.
	notInlined := "all"
	if system == "linux" {
		notInlined = "github.com/coreos/butane/..."
	}
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-gcflags="+notInlined+"=-l",
		"-ldflags=-s -w -buildid= -X main.version="+version, "-o", file, "./cmd/bootstrap-render")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := cmd.Run(); err != nil {
		return entry{}, err
	}
	data, err := os.ReadFile(file)
	return entry{"bootstrap-render", 0o755, data}, err
}

// epoch dates every entry; zip has no earlier time.
func epoch() time.Time { return time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) }

func packTar(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, e := range entries {
		header := &tar.Header{Name: folder + "/" + e.name, Mode: int64(e.mode), Size: int64(len(e.data))}
		header.ModTime = epoch()
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func packZip(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: folder + "/" + e.name, Method: zip.Deflate, Modified: epoch()}
		header.SetMode(e.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(e.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
