// Package templates loads a set of templates in upstream's layout, and expands it
// into each role's base MachineConfigs.
package templates

import (
	"path"
	"sync"
	"sync/atomic"
	"text/template"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	commonDir = "common"
	// internalRegistryDir may hold the templates that upstream's controller has built in, laid out as commonDir is.
	internalRegistryDir = "internalreleaseimage"

	filesDir      = "files"
	unitsDir      = "units"
	extensionsDir = "extensions"
)

// Set is a loaded set of templates. Each is parsed once, when first needed, and
// any number of renders may share the set at the same time.
type Set struct {
	// dir is what findings call the set.
	dir      string
	embedded bool
	// configs has the names of each role's MachineConfigs, in order.
	configs map[string][]string
	// overlays has the templates below each "common/OVERLAY" and "ROLE/NAME/OVERLAY".
	overlays map[string][]*file
}

type file struct {
	path string
	// section is files, units or extensions.
	section  string
	text     []byte
	checksum uint32

	once     sync.Once
	template *template.Template
	// mentioned has the functions whose names are in the text. Only those are offered, since offering one takes time.
	mentioned template.FuncMap
	// fixed is the outcome of a template that has no actions, or does not parse.
	fixed *outcome
	// last spares reading the same text again: most templates print one text for every pool and cluster.
	last atomic.Pointer[printed]
}

func (s *Set) place(name string) finding.Place { return finding.Place{File: path.Join(s.dir, name)} }
