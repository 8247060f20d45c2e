// Package ignition reads every spec of Ignition config into the newest, and
// builds and decodes files as upstream does.
package ignition

import (
	"fmt"

	v30 "github.com/coreos/ignition/v2/config/v3_0/types"
	up31 "github.com/coreos/ignition/v2/config/v3_1/translate"
	v31 "github.com/coreos/ignition/v2/config/v3_1/types"
	up32 "github.com/coreos/ignition/v2/config/v3_2/translate"
	v32 "github.com/coreos/ignition/v2/config/v3_2/types"
	up33 "github.com/coreos/ignition/v2/config/v3_3/translate"
	v33 "github.com/coreos/ignition/v2/config/v3_3/types"
	up34 "github.com/coreos/ignition/v2/config/v3_4/translate"
	up35 "github.com/coreos/ignition/v2/config/v3_5/translate"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// Config is an Ignition config, whatever spec it was written in.
type Config = types.Config

// SpecialBits are setuid, setgid and sticky.
const SpecialBits = 0o7000

// ReadRendered reads a config that upstream has accepted already, of whatever release.
func ReadRendered(raw []byte) (*Config, Report) {
	return read(raw, dialect{spec: newestSpec, dropsBits: true})
}

// Read reads a config of any spec that the build does.
// It returns nil if there is no config, or if the report refuses it.
func Read(raw []byte, rules release.Rules) (*Config, Report) {
	return read(raw, dialect{spec: rules.IgnitionSpec(), dropsBits: rules.DropsSpecialModeBits()})
}

const newestSpec = "3.5.0"

// dialect is how one build reads configs.
type dialect struct {
	// spec is the newest that it reads, and the one that it writes.
	spec string
	// dropsBits is set if configs older than spec 3.4 lose their special mode bits.
	dropsBits bool
}

func read(raw []byte, d dialect) (config *Config, r Report) {
	if len(raw) == 0 {
		return nil, r
	}
	root, err := doc.ParseJSON(raw)
	r.Root = root
	switch {
	case err != nil:
		r.fail("", err.Message, "give an Ignition config")
		return nil, r
	case root.Kind == doc.Null:
		return nil, r
	}
	defer func() {
		// Ignition's translators panic on some configs that its validators pass.
		if recover() != nil {
			config = nil
			r.fail("", "Ignition cannot convert this config", rewrite)
		}
	}()
	config = r.readSpec(raw, d)
	if config == nil || len(r.Errors) > 0 {
		return nil, r
	}
	config.Ignition.Version = d.spec
	return config, r
}

func (r *Report) readSpec(raw []byte, d dialect) *Config {
	var header struct {
		Ignition struct {
			Version string `json:"version"`
		} `json:"ignition"`
	}
	doc.Decode(r.Root, &header, doc.AnyCase) // the full decode reports the same problems
	specs := "write 2.2.0, or 3.0.0 to " + d.spec
	switch version := header.Ignition.Version; {
	case version == "3.0.0":
		return readAs(r, d.from30)
	case version == "3.1.0":
		return readAs(r, d.from31)
	case version == "3.2.0":
		return readAs(r, shortcut(r, d.from32, d.dropsBits))
	case version == "3.3.0":
		return readAs(r, shortcut(r, d.from33, d.dropsBits))
	case version == "3.4.0":
		return readAs(r, shortcut(r, up35.Translate, false))
	case version == newestSpec && d.spec == newestSpec:
		return readAs(r, func(c Config) Config { return c })
	case version == "2.0.0" || version == "2.1.0" || version == "2.2.0":
		if converted, ok := r.readSpec2(raw); ok {
			return optional.Of(d.from30(converted))
		}
	case version == "":
		r.fail("ignition.version", "the config has no spec version, as a string", specs)
	default:
		r.fail("ignition.version", fmt.Sprintf("this release cannot read spec version %.20q", version), specs)
	}
	return nil
}

func (d dialect) from30(c v30.Config) Config { return d.from31(up31.Translate(c)) }

func (d dialect) from31(c v31.Config) Config { return d.from32(up32.Translate(c)) }

func (d dialect) from32(c v32.Config) Config { return d.from33(up33.Translate(c)) }

// from33 drops the special mode bits where the build's own Ignition does that as it translates. Ours does not.
func (d dialect) from33(c v33.Config) Config {
	return withModes(up35.Translate(up34.Translate(c)), d.dropsBits)
}

// shortcut spares most configs Ignition's translators, which are slow. From spec 3.2 on they only copy a config,
// but for its links, RAID arrays and LUKS devices, and for the keys that its own spec does not know.
// BenchmarkShortcut shows what that earns.
func shortcut[T any](r *Report, upgrade func(T) Config, dropsBits bool) func(T) Config {
	return func(written T) Config {
		var config Config
		problems := len(r.Fields) + len(doc.Decode(r.Root, &config, doc.AnyCase))
		if storage := &config.Storage; problems+len(storage.Links)+len(storage.Raid)+len(storage.Luks) > 0 {
			return upgrade(written)
		}
		return withModes(config, dropsBits)
	}
}

func withModes(config Config, dropsBits bool) Config {
	if !dropsBits {
		return config
	}
	for i := range config.Storage.Files {
		config.Storage.Files[i].Mode = plainMode(config.Storage.Files[i].Mode)
	}
	for i := range config.Storage.Directories {
		config.Storage.Directories[i].Mode = plainMode(config.Storage.Directories[i].Mode)
	}
	return config
}

func plainMode(mode *int) *int {
	if mode == nil {
		return nil
	}
	return optional.Of(*mode &^ SpecialBits)
}

// readAs decodes and validates a config in its own spec, then brings it up to date.
func readAs[T any](r *Report, upgrade func(T) Config) *Config {
	var written T
	if !decodeAs(r, &written) {
		return nil
	}
	r.take(validated(written))
	if len(r.Errors) > 0 {
		return nil
	}
	config := upgrade(written)
	for i, f := range config.Storage.Files {
		r.checkMode(i, f.Mode)
	}
	return &config
}

func decodeAs[T any](r *Report, config *T) bool {
	r.Fields = doc.Decode(r.Root, config, doc.AnyCase)
	for _, p := range r.Fields {
		if p.Message != "" {
			return false
		}
	}
	return true
}
