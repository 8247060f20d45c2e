package drift

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
)

// The commands' output that a sosreport holds.
const (
	sosCommands  = "/sos_commands"
	sosHostname  = sosCommands + "/host/hostname"
	sosUnitFiles = sosCommands + "/systemd/systemctl_list-unit-files"

	sosKernelArguments = sosCommands + "/rpmostree/rpm-ostree_kargs"
)

// LoadRoot reads an archive of a node's files, such as a sosreport.
func LoadRoot(stream *archive.Stream) (*Root, error) {
	files := fstest.MapFS{}
	var held int64
	err := stream.Walk(func(entry archive.Entry) error {
		if !isWanted(entry) {
			return nil
		}
		const overhead = 1 << 10 // so that empty files count too
		held += entry.Size + overhead
		if held > doc.MaxTotal {
			return fmt.Errorf("the node's files are %w of %d MiB", archive.ErrLimit, doc.MaxTotal>>20)
		}
		file, err := fileOf(entry, files)
		if file != nil {
			files[entry.Name] = file
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	root := NewRoot(files)
	root.whole = false // some of it was passed over
	return root, nil
}

// fileOf returns nil for a hard link to a file that was passed over.
func fileOf(entry archive.Entry, earlier fstest.MapFS) (*fstest.MapFile, error) {
	switch {
	case entry.Link == "":
		data, err := io.ReadAll(entry)
		return &fstest.MapFile{Mode: entry.Mode, Data: data}, err
	case entry.Mode.Type() != fs.ModeSymlink:
		return earlier[entry.Link], nil
	case path.IsAbs(entry.Link):
		return &fstest.MapFile{Mode: entry.Mode, Data: []byte(entry.Link)}, nil
	}
	target, err := filepath.Rel(path.Dir(entry.Name), entry.Link)
	return &fstest.MapFile{Mode: entry.Mode, Data: []byte(filepath.ToSlash(target))}, err
}

// isWanted passes over the parts of a node to which no MachineConfig writes. They are most of a sosreport.
func isWanted(entry archive.Entry) bool {
	_, belowTop, _ := strings.Cut(entry.Name, "/")
	for _, wanted := range []string{commandLine, sosCommands, sosHostname, sosUnitFiles, sosKernelArguments} {
		if "/"+entry.Name == wanted || "/"+belowTop == wanted {
			return true
		}
	}
	isBootEntry := strings.HasPrefix(entry.Name, "boot/loader") || strings.HasPrefix(belowTop, "boot/loader")
	if strings.HasPrefix(entry.Name, "etc/") || isBootEntry {
		return entry.Size <= doc.MaxSize
	}
	for _, bulk := range []string{"proc/", "sys/", "dev/", "boot/", "var/log/", "var/lib/containers/", "sos_"} {
		if strings.HasPrefix(entry.Name, bulk) || strings.HasPrefix(belowTop, bulk) {
			return false
		}
	}
	return entry.Size <= doc.MaxSize
}

var scrubMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*{3,}|-----SCRUBBED`) })

// isScrubbed reports whether sos has blanked a secret in a file. Each of its plugins has its own run of asterisks.
func isScrubbed(have, want []byte) bool {
	return len(scrubMark().FindAllIndex(have, -1)) > len(scrubMark().FindAllIndex(want, -1))
}
