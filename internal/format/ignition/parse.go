// Package ignition reads every spec of Ignition config into the newest, and
// builds and decodes files as upstream does.
package ignition

import (
	"fmt"
	"strings"

	ignerrors "github.com/coreos/ignition/v2/config/shared/errors"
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
	"github.com/coreos/ignition/v2/config/validate"
	vreport "github.com/coreos/vcontext/report"
	vvalidate "github.com/coreos/vcontext/validate"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// Config is an Ignition config, whatever spec it was written in.
type Config = types.Config

// SpecialBits are setuid, setgid and sticky.
const SpecialBits = 0o7000

// Report is what is wrong with a config. Its fields are paths in the config as written.
type Report struct {
	// Fields are unknown keys and values of the wrong type.
	Fields []doc.Problem
	// Errors refuse the config, and Warnings do not.
	Errors, Warnings []Remark
	// Root is the config as written.
	Root *doc.Node
}

// Remark is one complaint. It quotes no content.
type Remark struct{ Field, Message, Remedy string }

func (r *Report) fail(field, message, remedy string) {
	r.Errors = append(r.Errors, Remark{field, message, remedy})
}

// Version returns the spec that a release writes.
func Version(spec35 bool) string {
	if spec35 {
		return "3.5.0"
	}
	return "3.4.0"
}

// Parse reads a config of spec 2.2 or 3.0 to 3.4, and of 3.5 if spec35 is set.
// It returns nil if there is no config, or if the report refuses it.
func Parse(raw []byte, spec35 bool) (config *Config, r Report) {
	if len(raw) == 0 {
		return nil, r
	}
	root, err := doc.ParseJSON(raw)
	switch r.Root = root; {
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
			r.fail("", "Ignition cannot convert this config", "write it in spec 3.2.0 or later")
		}
	}()
	if config = r.read(spec35); config == nil || len(r.Errors) > 0 {
		return nil, r
	}
	config.Ignition.Version = Version(spec35)
	return config, r
}

func (r *Report) read(spec35 bool) *Config {
	var header struct {
		Ignition struct {
			Version string `json:"version"`
		} `json:"ignition"`
	}
	doc.Decode(r.Root, &header, doc.AnyCase) // the full decode reports the same problems
	specs := "write 2.2.0, or 3.0.0 to " + Version(spec35)
	switch version := header.Ignition.Version; {
	case version == "3.0.0":
		return readAs(r, from30)
	case version == "3.1.0":
		return readAs(r, func(c v31.Config) Config { return from32(up32.Translate(c)) })
	case version == "3.2.0":
		return readAs(r, from32)
	case version == "3.3.0":
		return readAs(r, from33)
	case version == "3.4.0":
		return readAs(r, up35.Translate)
	case version == "3.5.0" && spec35:
		return readAs(r, func(c Config) Config { return c })
	case version == "2.1.0" || version == "2.2.0":
		return r.readSpec2(version)
	case version == "":
		r.fail("ignition.version", "the config has no spec version, as a string", specs)
	default:
		r.fail("ignition.version", fmt.Sprintf("this release cannot read spec version %.20q", version), specs)
	}
	return nil
}

func from30(c v30.Config) Config { return from32(up32.Translate(up31.Translate(c))) }

func from32(c v32.Config) Config { return from33(up33.Translate(c)) }

// from33 drops the special mode bits, which have no meaning before spec 3.4. The
// Ignition that upstream is built with does that as it translates; ours no longer does.
func from33(c v33.Config) Config {
	config := up35.Translate(up34.Translate(c))
	plain := func(mode *int) *int {
		if mode == nil {
			return nil
		}
		masked := *mode &^ SpecialBits
		return &masked
	}
	for i := range config.Storage.Files {
		config.Storage.Files[i].Mode = plain(config.Storage.Files[i].Mode)
	}
	for i := range config.Storage.Directories {
		config.Storage.Directories[i].Mode = plain(config.Storage.Directories[i].Mode)
	}
	return config
}

// readAs decodes and validates a config in its own spec, then brings it up to date.
func readAs[T any](r *Report, upgrade func(T) Config) *Config {
	var written T
	if !decodeAs(r, &written) {
		return nil
	}
	if r.validate(written); len(r.Errors) > 0 {
		return nil
	}
	config := upgrade(written)
	for i, f := range config.Storage.Files {
		r.checkMode(i, f.Mode)
	}
	return &config
}

func (r *Report) validate(config any) {
	r.take(vvalidate.Validate(config, "json"))
	r.take(vvalidate.ValidateCustom(config, "json", validate.ValidateDups))
}

func decodeAs(r *Report, config any) bool {
	r.Fields = doc.Decode(r.Root, config, doc.AnyCase)
	for _, p := range r.Fields {
		if p.Message != "" {
			return false
		}
	}
	return true
}

// checkMode is upstream's own rule, on top of Ignition's.
func (r *Report) checkMode(file int, mode *int) {
	if mode == nil || *mode <= 0o777 {
		return
	}
	remedy := "use a mode up to 0777"
	if meant, ok := MeantAsOctal(*mode); ok {
		remedy = fmt.Sprintf("write 0%d, or %d in JSON", *mode, meant)
	}
	r.fail(doc.Index("storage.files", file)+".mode", fmt.Sprintf("the mode %d is octal %#o, and upstream refuses bits above 0777", *mode, *mode), remedy)
}

// MeantAsOctal reads a three-digit decimal mode, such as 644, as octal.
func MeantAsOctal(mode int) (int, bool) {
	owner, group, other := mode/100, mode/10%10, mode%10
	return owner<<6 | group<<3 | other, owner >= 1 && owner <= 7 && group <= 7 && other <= 7
}

// take keeps the validator's remarks, without any text that they quote.
func (r *Report) take(from vreport.Report) {
	for _, entry := range from.Entries {
		field := ""
		for _, step := range entry.Context.Path {
			if i, ok := step.(int); ok {
				field = doc.Index(field, i)
			} else {
				field = doc.Join(field, fmt.Sprint(step))
			}
		}
		switch remark := r.explain(field, entry.Message); {
		case entry.Kind.IsFatal():
			r.Errors = append(r.Errors, remark)
		case entry.Message != ignerrors.ErrModeSpecialBits.Error():
			r.Warnings = append(r.Warnings, remark)
		}
	}
}

func (r *Report) explain(field, message string) Remark {
	is := func(err error) bool { return message == err.Error() }
	item := r.Root.At(strings.TrimSuffix(field, ".path"))
	switch {
	case is(ignerrors.ErrDuplicate) && item.Str("path")+item.Str("name") != "":
		return Remark{field, fmt.Sprintf("%q is listed twice in one config", item.Str("path")+item.Str("name")), "keep one, or move one to a later MachineConfig"}
	case is(ignerrors.ErrDuplicate):
		return Remark{field, "the entry is listed twice in one config", "remove one"}
	case is(ignerrors.ErrPathConflictsSystemd):
		return Remark{field, fmt.Sprintf("%q is also written by systemd.units", item.Str("path")), "keep either the file or the unit"}
	case is(ignerrors.ErrPathRelative):
		return Remark{field, "the path is not absolute", "start it with /"}
	case strings.HasSuffix(field, "source") && !is(ignerrors.ErrSourceRequired):
		return Remark{field, "the source is not a valid URL", `write "data:,TEXT" with spaces and line ends percent-encoded, or "data:;base64," and unbroken base64`}
	}
	if strings.HasPrefix(message, "invalid unit content") || strings.HasPrefix(message, "parse ") {
		message = "the value does not parse" // the library's words quote it
	}
	return Remark{field, "Ignition says: " + message, "see the Ignition specification for this field"}
}

// Read reads a config of any spec that the build does. It returns nil if there is no config, or if the report refuses it.
func Read(raw []byte, rules release.Rules) (*Config, Report) {
	return Parse(raw, rules.WritesIgnition35())
}
