package lint

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const crioDropinDir = "/etc/crio/crio.conf.d"

// checkContainersFile reads a config file of CRI-O's, or of the libraries that it shares with podman.
func (n *node) checkContainersFile(f *file) {
	folder := path.Dir(f.Path)
	isDropin := func(in, ending string) bool { return folder == in && path.Ext(f.Path) == ending }
	if f.Path == names.RegistriesPath && optional.Value(f.Contents.Compression) != "" {
		// isSafeContainerRegistryConfChanges, in upstream's pkg/daemon/drain.go, parses the bytes as they are.
		message := f.Path + " is compressed, but the daemon reads it without decompressing, so an update that " +
			"changes this file and needs no reboot degrades the node"
		n.report(finding.CodeOddContent, f.origin, "contents.compression", message,
			`write it uncompressed (in Butane, with compression: ""), or use an ImageDigestMirrorSet`)
	}
	switch {
	case f.Path == "/etc/crio/crio.conf", isBelow(folder, crioDropinDir): // CRI-O takes any name, at any depth
		n.checkCRIOConf(f)
	case f.Path == names.RegistriesPath, isDropin("/etc/containers/registries.conf.d", ".conf"):
		n.checkRegistriesConf(f)
	case f.Path == storageConfPath:
		loadTOML[tomlTable](n, f, "CRI-O")
	case f.Path == "/etc/containers/containers.conf", isDropin("/etc/containers/containers.conf.d", ".conf"):
		loadTOML[tomlTable](n, f, "podman")
	case f.Path == names.PolicyPath:
		n.checkPolicy(f)
	case isDropin("/etc/containers/registries.d", ".yaml"):
		n.checkSignatureLookup(f)
	}
}

// tomlTable is a TOML table of any shape.
type tomlTable = map[string]any

// refuseFile reports a config file that stops the program that reads it.
func (n *node) refuseFile(f *file, program, reason, remedy string) {
	n.reportContent(finding.CodeUnloadableConfig, f, program+" cannot load it: "+reason, remedy)
}

// loadTOML decodes a file with the library that the program itself uses, and reports why that fails.
func loadTOML[T any](n *node, f *file, program string) (T, bool) {
	var value T
	text, ok := n.read(f)
	if !ok {
		return value, false
	}
	if isTooNested(text) {
		n.reportUnchecked(f.origin, "its tables or arrays are nested too deeply")
		return value, false
	}
	_, err := toml.Decode(text, &value)
	if err != nil {
		const remedy = "correct the TOML: quote each string, and write each table and key once"
		n.refuseFile(f, program, describeTOMLError(err, f, text), remedy)
	}
	return value, err == nil
}

// describeTOMLError leaves out the library's words where the line may hold a secret, since they can quote a value.
func describeTOMLError(err error, f *file, text string) string {
	var syntax toml.ParseError
	if !errors.As(err, &syntax) {
		return strings.TrimPrefix(err.Error(), "toml: ") // a wrong type, told by key and not by value
	}
	number := syntax.Position.Line
	lines := strings.Split(text, "\n")
	line := lines[min(max(number, 1), len(lines))-1]
	if f.isPrivate() || secrets.Mask(line) != line {
		return fmt.Sprintf("line %d is not valid TOML", number)
	}
	return fmt.Sprintf("line %d: %.200s", number, strings.TrimSuffix(syntax.Message, "."))
}

// isTooNested guards the TOML library, whose time and stack grow without bound with the depth of its input.
func isTooNested(text string) bool {
	const maxDepth, maxDotsInKey = 100, 100
	depth, dots := 0, 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		case '.':
			dots++
		case '\n', ',':
			dots = 0
		}
		if depth > maxDepth || dots > maxDotsInKey {
			return true
		}
	}
	return false
}

// checkSignatureLookup reads a file of registries.d, which says where signatures are found.
func (n *node) checkSignatureLookup(f *file) {
	const remedy = "write YAML with the key docker or default-docker; TOML belongs in registries.conf.d"
	text, ok := n.read(f)
	if !ok {
		return
	}
	root, err := parseYAML(text)
	if err != nil {
		n.refuseFile(f, "CRI-O", err.Error(), remedy)
	} else if root.Kind != doc.Map && root.Kind != doc.Null {
		n.refuseFile(f, "CRI-O", "it holds "+root.Kind.String()+", not a map", remedy)
	}
}
