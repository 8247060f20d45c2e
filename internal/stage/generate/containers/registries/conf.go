// Package registries edits registries.conf: mirrors, and blocked and insecure registries.
package registries

import (
	"cmp"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/tomlfile"
)

const searchPath = "/etc/containers/registries.conf.d/01-image-searchRegistries.conf"

// Conf is containers-registries.conf(5), in the order that it is written. The zero value is an empty file.
type Conf struct {
	Registries        []*registry       `toml:"registry"`
	Search            []string          `toml:"unqualified-search-registries"`
	CredentialHelpers []string          `toml:"credential-helpers"`
	ShortNameMode     string            `toml:"short-name-mode"`
	AuthHelper        *string           `toml:"additional-layer-store-auth-helper"`
	Aliases           map[string]string `toml:"aliases"`
}

type registry struct {
	Prefix     string   `toml:"prefix"`
	Location   string   `toml:"location,omitempty"`
	Insecure   bool     `toml:"insecure,omitempty"`
	Mirrors    []mirror `toml:"mirror,omitempty"`
	Blocked    bool     `toml:"blocked,omitempty"`
	DigestOnly bool     `toml:"mirror-by-digest-only,omitempty"`
}

type mirror struct {
	Location string `toml:"location,omitempty"`
	Insecure bool   `toml:"insecure,omitempty"`
	Pull     string `toml:"pull-from-mirror,omitempty"`
}

func (r *registry) scope() string { return cmp.Or(r.Prefix, r.Location) }

// Read returns the templates' registries.conf. With an error, it is empty.
func Read(originals func(path string) ([]byte, error)) (Conf, error) {
	return tomlfile.Read[Conf](names.RegistriesPath, originals)
}

// File returns registries.conf as the release writes it.
func (c *Conf) File(rules release.Rules) types.File { return write(names.RegistriesPath, *c, rules) }

// SearchFile returns the drop-in that lists where short names are looked for.
func SearchFile(search []string, rules release.Rules) types.File {
	return write(searchPath, Conf{Search: search}, rules)
}

func write(path string, conf Conf, rules release.Rules) types.File {
	if rules.WritesLayerStoreAuthHelper() {
		conf.AuthHelper = cmp.Or(conf.AuthHelper, new(string))
	} else {
		conf.AuthHelper = nil
	}
	return tomlfile.New(path, conf)
}

// Index finds a Conf's entries by scope.
type Index map[string]*registry

// Index returns the first entry of each scope.
func (c *Conf) Index() Index {
	index := Index{}
	for _, entry := range slices.Backward(c.Registries) {
		index[entry.scope()] = entry
	}
	return index
}
