package read

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// This file finds the installs among what a walk has met, and reads the manifests inside them.

// FoundInstall is an install whose manifests were read.
type FoundInstall struct {
	// Prefix starts the path of each of its manifests.
	Prefix string
	Expiry Expiry
}

// addInstalls is given the lines of a container that has just been walked. Only one with an install is walked again.
func (s *Set) addInstalls(c *container, lines Account) {
	packed := map[string]*Line{}
	for _, line := range lines {
		if s.excludes("", line.Path()) {
			continue
		}
		s.noteInstallFolder(line)
		if _, isBundled := bundleOf(line.File); isBundled || s.mayHoldInstall(c, line) {
			packed[line.File] = line
		}
	}
	defer s.sumUp()
	if len(packed) == 0 || s.full {
		return
	}
	held, bundles := s.holdAgain(c, packed), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(held)) {
		if top, isBundled := bundleOf(name); isBundled {
			bundles[top] = true
		} else {
			s.addPackedInstall(packed[name], held[name].Data)
		}
	}
	for _, top := range slices.Sorted(maps.Keys(bundles)) {
		s.addBundledInstall(Location{namedFS{FS: held, name: c.source.Path()}, path.Clean(top)}, lines)
	}
}

// noteInstallFolder knows the folders whose manifests lie open, and so have been read.
func (s *Set) noteInstallFolder(line *Line) {
	file := filepath.ToSlash(line.Path())
	marks := []string{"manifests/cluster-config.yaml", "agent-config.yaml", "cluster-manifests/" + agentInstallFile}
	for _, mark := range marks {
		if top, isMarked := strings.CutSuffix("/"+file, "/"+mark); isMarked {
			top = strings.TrimPrefix(top+"/", "/")
			s.Installs = append(s.Installs,
				FoundInstall{Prefix: filepath.FromSlash(top + "manifests/")},
				FoundInstall{Prefix: filepath.FromSlash(top + "openshift/")})
		}
	}
	switch {
	case line.File == agentInstallFile:
		line.NoConcern = ""
		line.passOver(line.Place(), Reason{
			finding.CodeSkippedFile, "an agent-based install's MachineConfigs are in openshift/, beside this folder",
			"check the folder that holds both",
		})
	case strings.HasSuffix("/"+file, "/auth/kubeconfig"):
		line.NoConcern, line.Gaps = "it is the installer's kubeconfig", nil
	}
}

// bundleOf returns the top of the log bundle, if a path is that of one of its install's manifests.
func bundleOf(name string) (top string, isBundled bool) {
	top, below, isBundled := strings.Cut("/"+name, "/"+bundledAssets+"/")
	folder, _ := path.Split(below)
	isBundled = isBundled && (folder == "manifests/" || folder == "openshift/" || below == copiedMark)
	return strings.TrimPrefix(top, "/"), isBundled
}

// mayHoldInstall goes by the installer's names. A file that the user named may have any.
func (s *Set) mayHoldInstall(c *container, line *Line) bool {
	if line.Source != c.source || c.mode.IsDir() {
		return slices.Contains(append(configNames(), agentConfigImage), path.Base(line.File))
	}
	isBareIgnition := func(d Document) bool { return d.Source == line.Source && d.Name == "ignition" }
	isImage := func(g Gap) bool { return strings.Contains(g.Message, "ISO image") }
	return slices.ContainsFunc(s.Documents, isBareIgnition) || slices.ContainsFunc(line.Gaps, isImage)
}

// holdAgain returns the content of the entries that have those lines.
func (s *Set) holdAgain(c *container, lines map[string]*Line) fstest.MapFS {
	held, size := fstest.MapFS{}, 0
	hold := func(at Source, open func() (io.ReadCloser, error)) bool {
		data, err := readOpened(open)
		if size += len(data); size > doc.MaxTotal {
			err = errTooBig
		}
		if err != nil {
			s.cannotRead(at.Place(), err)
		} else {
			held[at.File] = &fstest.MapFile{Data: data}
		}
		return size <= doc.MaxTotal
	}
	if line := lines[c.source.File]; line != nil && line.Source == c.source && len(line.Gaps) > 0 {
		hold(c.source, c.openRaw) // the walker does not enter an ISO image
		return held
	}
	visit := func(e entry) bool {
		switch {
		case lines[e.File] == nil:
		case e.err != nil:
			s.cannotRead(e.Place(), e.err)
		default:
			return hold(e.Source, e.open)
		}
		return true
	}
	again := visitor{enters: func(Source) bool { return true }, sees: func(string) {}, visit: visit}
	_ = c.walk(again) // the first walk has reported it
	return held
}

func (c *container) openRaw() (io.ReadCloser, error) {
	if c.pipe == nil {
		return c.at.open(c.mode)
	}
	content, err := c.pipe.Open()
	return io.NopCloser(content), err
}

func readOpened(open func() (io.ReadCloser, error)) ([]byte, error) {
	content, err := open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }() // it was only read
	return readAll(content, 0)
}

func (s *Set) newInstallSet() *Set {
	inner := &Set{Settings: s.Settings}
	inner.Mode, inner.Claim = Install, nil
	return inner
}

// addPackedInstall reads the manifests in an Ignition config or a config ISO, in place of the file itself.
// One that holds no install stays as the walk took it.
func (s *Set) addPackedInstall(line *Line, data []byte) {
	inner := s.newInstallSet()
	found := FoundInstall{Prefix: line.Path() + "/"}
	agents, err := agentImageFiles(data)
	switch {
	case err != nil:
		inner.cannotRead(line.Place(), err)
	case agents != nil:
		inner.addAgentManifests(namedFS{FS: agents, name: line.Path() + agentRoot, filesDir: s.FilesDir})
	case len(line.Gaps) > 0 && line.Gaps[0].Code == finding.CodeUnreadable:
		return
	default:
		file := Location{namedFS{FS: fstest.MapFS{".": {Data: data}}, name: line.Path()}, "."}
		config := inner.parseIgnition(file)
		isInstallers := slices.Contains(configNames(), path.Base(line.File))
		switch {
		case config == nil:
		case config.writesBelow(agentRoot):
			if files := config.unpack(agentRoot, isAgentManifest); files != nil {
				inner.addAgentManifests(files)
			}
		case config.writesBelow(installRoot+"/manifests") || isInstallers:
			if dir := config.installDir(); dir != nil {
				inner.AddAsBootkubeDoes(dir)
				found.Expiry = dir.Expiry
			}
		default:
			return
		}
	}
	s.forget(map[string]bool{line.Path(): true})
	if line.NoConcern == "" && len(line.Gaps) == 0 { // it was counted as one MachineConfig
		s.files, s.seen = s.files-1, s.seen-1
	}
	line.NoConcern, line.Gaps = "", nil
	s.takeInstall(inner, found)
}

func isAgentManifest(name string) bool { return path.Dir(name) == agentManifests }

func (s *Set) addAgentManifests(files fs.FS) {
	if folder := (Location{files, agentManifests}); folder.Exists() {
		s.AddFlat(folder)
	}
}

// addBundledInstall reads a log bundle's manifests, in place of the cluster's copies of them.
func (s *Set) addBundledInstall(bundle Location, lines Account) {
	dir, inner := bundledInstallDir(bundle), s.newInstallSet()
	inner.AddAsBootkubeDoes(dir)
	isWritten := map[Identity]bool{}
	for _, d := range inner.Documents {
		isWritten[d.Identity()] = true
	}
	resources := bundle.Join("resources").String() + string(filepath.Separator)
	s.Documents = slices.DeleteFunc(slices.Clone(s.Documents), func(d Document) bool {
		return strings.HasPrefix(d.Path(), resources) && isWritten[d.Identity()]
	})
	for _, line := range lines {
		if top, isBundled := bundleOf(line.File); isBundled && path.Clean(top) == bundle.Name {
			line.NoConcern = "it has a line of its own among the install's manifests"
		}
	}
	scrubbed := &Line{Source: dir.File("manifests").source()}
	scrubbed.passOver(scrubbed.Place(), Reason{
		finding.CodeSkippedFile, "a log bundle lacks each manifest that has secret or kubeconfig in its file's name",
		"to check those too, give the install's bootstrap.ign",
	})
	inner.Account = append(inner.Account, scrubbed)
	s.takeInstall(inner, FoundInstall{Prefix: dir.File(".").String() + string(filepath.Separator)})
}

func (s *Set) takeInstall(inner *Set, found FoundInstall) {
	for _, d := range inner.Documents {
		s.measure(d, 1)
	}
	s.Documents = append(s.Documents, inner.Documents...)
	s.Account = append(s.Account, inner.Account...)
	s.Installs = append(s.Installs, found)
	s.files, s.seen = s.files+inner.files, s.seen+inner.seen
	// The account words the inner set's notes again.
	s.Findings = append(s.Findings, slices.DeleteFunc(inner.Findings, func(f finding.Finding) bool {
		return slices.Contains(inner.notes, f)
	})...)
	s.Findings = append(s.Findings, s.pastLimit(finding.Place{File: found.Prefix})...)
}
