package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

// Code names a kind of finding. Codes are stable: add, but never rename.
type Code string

// The codes. Catalog says what each means.
const (
	Unreadable       Code = "unreadable"
	Syntax           Code = "syntax"
	Limit            Code = "limit"
	Missing          Code = "missing-input"
	WrongType        Code = "wrong-type"
	Invalid          Code = "invalid-value"
	NotAnObject      Code = "not-an-object"
	Conflict         Code = "name-conflict"
	Ignition         Code = "invalid-ignition"
	Template         Code = "template"
	Unsupported      Code = "unsupported"
	Addons           Code = "invalid-addons"
	UnknownKind      Code = "unknown-kind"
	APIVersion       Code = "api-version"
	Name             Code = "invalid-name"
	Append           Code = "append"
	Source           Code = "file-source"
	Compression      Code = "compression"
	Hash             Code = "hash-mismatch"
	DecimalMode      Code = "decimal-mode"
	PathClash        Code = "path-clash"
	Extension        Code = "unknown-extension"
	NoSelector       Code = "no-selector"
	Empty            Code = "empty-config"
	TooBig           Code = "too-big"
	UnknownField     Code = "unknown-field"
	DuplicateKey     Code = "duplicate-key"
	OddMode          Code = "odd-mode"
	OddContent       Code = "odd-content"
	FirstBoot        Code = "first-boot-only"
	NoPool           Code = "no-pool"
	PoolWithoutBase  Code = "pool-without-worker"
	Competing        Code = "competing-configs"
	Overridden       Code = "overridden"
	Ignored          Code = "ignored"
	ChangesLater     Code = "changes-after-install"
	ImageMismatch    Code = "image-mismatch"
	Release          Code = "unpromised-release"
	NeedsRegistry    Code = "needs-registry"
	Incomplete       Code = "incomplete-input"
	Skipped          Code = "skipped-file"
	DefaultTemplates Code = "embedded-templates"
	Reused           Code = "reused-configs"
	Assumed          Code = "assumed"
)

// Entry describes a code.
type Entry struct {
	Code     Code
	Severity finding.Severity
	// Refuses is set where no render is possible. Upstream renders in spite of
	// the other errors, so a render reports those as warnings.
	Refuses bool
	Summary string
}

// Catalog lists every code, in the order of docs/findings.md.
func Catalog() []Entry {
	const e, w, n = finding.Error, finding.Warning, finding.Note
	return []Entry{
		{Unreadable, e, true, "A path cannot be read, or is a pipe, a device or a link loop."},
		{Syntax, e, true, "A file is not valid YAML or JSON."},
		{Limit, e, true, "The input is past a limit on size, depth or expansion."},
		{Missing, e, true, "A required file, object or field is absent."},
		{WrongType, e, true, "A field holds the wrong type, such as a string for a number."},
		{Invalid, e, true, "The API server or the renderer refuses a value."},
		{NotAnObject, e, true, "A document is not a Kubernetes object; a Butane file, for example."},
		{Conflict, e, true, "Two objects claim one name, and the cluster has no one answer."},
		{Ignition, e, true, "Ignition refuses the config."},
		{Template, e, true, "A template does not parse or run, or gives an invalid file or unit."},
		{Unsupported, e, true, "The input needs content that only upstream's binary holds."},
		{Addons, e, true, "The add-ons file has an unknown or unsafe field or value."},
		{UnknownKind, e, false, "The API group has no such kind."},
		{APIVersion, e, false, "The kind is not served under this apiVersion."},
		{Name, e, false, "The API server refuses the name or label."},
		{Append, e, false, "A file uses append, which a running node refuses."},
		{Source, e, false, "A file's source is not a data URL."},
		{Compression, e, false, "Content is marked as gzip but is not."},
		{Hash, e, false, "Content does not match its verification hash."},
		{DecimalMode, e, false, "An octal mode is written as a decimal number."},
		{PathClash, e, false, "Merged MachineConfigs put two things on one path."},
		{Extension, e, false, "The release has no such extension."},
		{NoSelector, e, false, "A kubelet or runtime config has no pool selector."},
		{Empty, e, false, "A runtime config sets nothing."},
		{TooBig, e, false, "A MachineConfig is over 1.5 MiB and will not fit etcd."},
		{UnknownField, w, false, "A field is unknown or miscased, and is dropped."},
		{DuplicateKey, w, false, "A key appears twice, and the first value is lost."},
		{OddMode, w, false, "A mode is valid but probably not what was meant."},
		{OddContent, w, false, "A file, unit or config is valid but probably not what was meant."},
		{FirstBoot, w, false, "An Ignition section works at first boot only."},
		{NoPool, w, false, "A role label or a selector matches no pool."},
		{PoolWithoutBase, w, false, "A custom pool leaves out the worker configs."},
		{Competing, w, false, "Several configs set one thing, and they do not merge."},
		{Overridden, w, false, "Later MachineConfigs override all that this one sets."},
		{Ignored, w, false, "The cluster takes no notice of this object or value."},
		{ChangesLater, w, false, "Another operator changes this input soon after install."},
		{ImageMismatch, w, false, "The payload names two different images for one thing."},
		{Release, w, false, "Names are not promised for this release."},
		{NeedsRegistry, w, false, "Upstream asks a registry here, and the input lacks the answer."},
		{Incomplete, w, false, "Something that can change a name is absent or could not be read."},
		{Skipped, n, false, "An editor backup, an empty file or a folder was passed over."},
		{DefaultTemplates, n, false, "The embedded templates were used."},
		{Reused, n, false, "The cluster's own generated MachineConfigs were used."},
		{Assumed, n, false, "A value came from a fallback."},
	}
}
