package read

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	// agentRoot is where an agent-based install's files are on its hosts.
	agentRoot = "/etc/assisted"
	// agentManifests, below that, has the files of the installer's openshift/.
	agentManifests = "extra-manifests"

	agentInstallFile = "agent-cluster-install.yaml"
	agentConfigImage = "agentconfig.noarch.iso"
)

func (s *Set) refuseAgentInstall(at finding.Place) {
	s.Report(finding.CodeAgentInstall, at,
		"this is an agent-based install: its manifests and certificates are made on the rendezvous host, "+
			"which adds MachineConfigs of its own, so the names cannot be known before it runs",
		"until then, run bootstrap-render check on it; afterwards, give that host's /opt/openshift as --assets "+
			"before it reboots, or give the cluster to bootstrap-render sync")
}

// RefuseAgentInstall reports the config of an agent-based install, and whether this is one.
func (c *Ignition) RefuseAgentInstall() bool {
	isAgents := c.writesBelow(agentRoot)
	if isAgents {
		c.set.refuseAgentInstall(c.file.Place())
	}
	return isAgents
}

// isAgentFolder knows the installer's folder at each stage of an agent-based install, and its cluster-manifests/.
func isAgentFolder(folder fs.FS) bool {
	marks := []string{"agent-config.yaml", agentInstallFile, "cluster-manifests", "agent*.iso", "rendezvousIP"}
	return slices.ContainsFunc(marks, func(mark string) bool {
		matches, _ := fs.Glob(folder, mark) // the patterns are valid
		return len(matches) > 0
	})
}

// isAgentImage is given a path on disk.
func isAgentImage(name string) bool {
	if !hasExtension(name, ".iso") || !Locate(name).Exists() {
		return false
	}
	if strings.HasPrefix(filepath.Base(name), "agent") {
		return true
	}
	image, _ := Locate(name).read() // the caller reports what is unreadable
	files, _ := agentImageFiles(image)
	return files != nil
}

var errDamagedImage = errors.New("the archive in this ISO image is damaged")

// agentImageFiles returns what a config ISO puts in agentRoot, or nil for any other image. The image holds
// one gzipped cpio archive, and each file of an ISO starts on a sector.
func agentImageFiles(image []byte) (fstest.MapFS, error) {
	const sector, firstDataSector = 2048, 17
	for at := firstDataSector * sector; at < len(image); at += sector {
		if !bytes.HasPrefix(image[at:], []byte{0x1f, 0x8b}) {
			continue
		}
		unpacked, err := gzip.NewReader(bytes.NewReader(image[at:]))
		if err != nil {
			continue
		}
		unpacked.Multistream(false)
		archive, err := readAll(unpacked, 0)
		switch {
		case errors.Is(err, errTooBig):
			return nil, err
		case err != nil:
			return nil, errDamagedImage
		}
		return agentFilesInCPIO(archive)
	}
	return nil, nil
}

// agentFilesInCPIO reads the "newc" format: a magic number and 13 fields in hexadecimal, the name, and the
// content, with the last two padded to four bytes.
func agentFilesInCPIO(archive []byte) (fstest.MapFS, error) {
	const header, modeAt, sizeAt, nameSizeAt, typeMask, folderType = 110, 14, 54, 94, 0o170000, 0o040000
	if !bytes.HasPrefix(archive, []byte("07070")) {
		return nil, nil
	}
	var files fstest.MapFS
	padded := func(size uint64) uint64 { return (size + 3) &^ 3 }
	for len(archive) >= header {
		field := func(at int) (uint64, error) { return strconv.ParseUint(string(archive[at:at+8]), 16, 32) }
		mode, badMode := field(modeAt)
		size, badSize := field(sizeAt)
		nameSize, badName := field(nameSizeAt)
		start := padded(header + nameSize)
		if errors.Join(badMode, badSize, badName) != nil || header+nameSize > uint64(len(archive)) {
			break
		}
		name := strings.TrimRight(string(archive[header:header+nameSize]), "\x00")
		if name == "TRAILER!!!" {
			return files, nil
		}
		if padded(start+size) > uint64(len(archive)) {
			break
		}
		name, isAgents := strings.CutPrefix(path.Clean("/"+name), agentRoot+"/")
		if isAgents && mode&typeMask != folderType {
			if !fs.ValidPath(name) {
				break
			}
			if files == nil {
				files = fstest.MapFS{}
			}
			files[name] = &fstest.MapFile{Data: archive[start : start+size]}
		}
		archive = archive[padded(start+size):]
	}
	return nil, errDamagedImage
}
