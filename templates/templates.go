// Package templates loads the templates that a render expands.
//
// A rendered name matches a real cluster's only with that release's own set,
// which its machine-config-operator image holds at /etc/mcc/templates. Load a
// set once and pass it to every render.
package templates

import (
	"embed"
	"io/fs"
	"sync"

	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
)

// Set is a loaded set of templates. Each template is parsed once, when first
// needed, and any number of renders may share a set at the same time.
type Set tmpl.Set

// Load reads a set in upstream's layout into memory; fsys is not used again.
// The error is a finding.List, and the set is then nil.
func Load(fsys fs.FS) (*Set, error) {
	set, err := tmpl.Load(fsys)
	return (*Set)(set), err
}

//go:embed all:common all:master all:worker all:arbiter
var embedded embed.FS

var defaultSet = sync.OnceValue(func() *Set {
	set, _ := tmpl.LoadEmbedded(embedded) // a test loads the same files
	return (*Set)(set)
})

// Default returns the embedded set: the files and units of CRI-O and the kubelet, and little else.
// It makes a node of plain Kubernetes; its names are not those of an OpenShift cluster.
func Default() *Set { return defaultSet() }
