package tuning

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	// assetsDir is the part of the image's /root/assets from which MachineConfigs are made.
	assetsDir    = "performanceprofile"
	maxAssets    = 200
	maxAssetSize = 1 << 20

	assetsRemedy = "give a copy of /root/assets from the release's cluster-node-tuning-operator image"
)

// Assets are the operator's scripts and config templates.
type Assets struct {
	// dir is what findings call the folder.
	dir string
	// texts are by path below assetsDir, such as "configs/ovs.slice".
	texts map[string]string
	// made stands in for texts where there are none. It has the files and units that were made of them.
	made map[string]string
}

// LoadAssets reads a copy of the image's /root/assets into memory. The error is a finding.List.
func LoadAssets(fsys fs.FS) (*Assets, error) {
	assets := &Assets{texts: map[string]string{}}
	if named, ok := fsys.(fmt.Stringer); ok {
		assets.dir = named.String()
	}
	var log report.Log
	assets.loadFolder(fsys, "configs", &log)
	if !log.Refused() {
		assets.loadFolder(fsys, "scripts", &log)
	}
	if err := log.Err(); err != nil {
		return nil, err
	}
	return assets, nil
}

func (a *Assets) loadFolder(fsys fs.FS, folder string, log *report.Log) {
	var entries []fs.DirEntry
	if fsys != nil {
		entries, _ = fs.ReadDir(fsys, path.Join(assetsDir, folder)) // an unreadable folder has no entries
	}
	switch {
	case len(entries) == 0:
		log.Add(finding.CodeMissingInput, finding.Place{File: a.dir}, "the Node Tuning Operator's assets are not "+
			"here: "+path.Join(assetsDir, folder)+" is missing, empty or unreadable", assetsRemedy)
		return
	case len(entries) > maxAssets:
		log.Add(finding.CodeLimit, a.place(folder), fmt.Sprintf("there are more than %d files", maxAssets),
			assetsRemedy)
		return
	}
	for _, entry := range entries {
		// What a file manager or an editor leaves behind must not change the fingerprint.
		if strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(entry.Name(), "~") {
			continue
		}
		name := path.Join(folder, entry.Name())
		text, err := readAsset(fsys, path.Join(assetsDir, name))
		if err != nil {
			log.Add(finding.CodeUnreadable, a.place(name), err.Error(), assetsRemedy)
		}
		// None of the operator's files has a carriage return, so one comes from a checkout on Windows.
		a.texts[name] = strings.ReplaceAll(text, "\r\n", "\n")
	}
}

func readAsset(fsys fs.FS, name string) (string, error) {
	// Stat comes first: opening a pipe blocks.
	info, err := fs.Stat(fsys, name)
	if err != nil || info.IsDir() {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxAssetSize {
		return "", fmt.Errorf("this is not a regular file of at most %d MiB", maxAssetSize>>20)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, maxAssetSize))
	return string(data), err
}

// areWhole is false for nil, and for what is only known from a cluster.
func (a *Assets) areWhole() bool { return a != nil && a.texts != nil }

func (a *Assets) place(name string) finding.Place {
	return finding.Place{File: path.Join(a.dir, assetsDir, name)}
}
