// Package message reads what upstream's daemon and controllers say when they fail.
//
// Releases wrap the same cause in different prefixes, so each cause is known by its innermost words.
package message

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Kind is a cause that a message names.
type Kind int

// The kinds, each with what it puts in [Message.Subject].
const (
	Unknown Kind = iota
	// MissingConfig has the rendered config's name.
	MissingConfig
	// BootstrapMismatch is a MissingConfig that the daemon knows to be the bootstrap node's.
	BootstrapMismatch
	// ContentMismatch, ModeMismatch, MissingFile and NotMasked have the file's path.
	ContentMismatch
	ModeMismatch
	MissingFile
	NotMasked
	// UnexpectedState is a difference on disk that the message does not name.
	UnexpectedState
	// UnitEnablement has the unit's name.
	UnitEnablement
	// MissingKernelArguments has the arguments, with spaces between.
	MissingKernelArguments
	// WrongOSImage has the image that the node should run.
	WrongOSImage
	// Unreconcilable has the field, if the message names one.
	Unreconcilable
	DrainFailed
	// PullFailed has the image. So has RebaseFailed, which is a move to an OS image that failed, in its pull or later.
	PullFailed
	RebaseFailed
	// VersionSkew is a render that waits for another controller to reach its version.
	VersionSkew
)

// Message is a message's meaning.
type Message struct {
	Kind    Kind
	Subject string
	// Mode is the mode that a ModeMismatch expects.
	Mode int
	// Found is the first letter of the mode that it found: "-" for a regular file, "L" for a link, "d" for a folder.
	Found string
}

// pattern knows one wording. Its first group is the subject.
type pattern struct {
	kind Kind
	*regexp.Regexp
}

const (
	quoted     = `("(?:[^"\\]|\\.)*")`
	filePath   = `("(?:[^"\\]|\\.)*"|/[^\s;]*)`
	configName = `([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)`
	imageName  = `([\w.:-]+/[\w./:@-]*\w)`
)

// lazily spares the other commands the time that compiling takes.
func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// patterns are tried in order, and in any case: older releases start some errors with a capital.
var patterns = sync.OnceValue(func() []pattern {
	of := func(kind Kind, expression string) pattern {
		return pattern{kind, regexp.MustCompile(`(?i)` + expression)}
	}
	return []pattern{
		of(BootstrapMismatch, `bootstrap generated MC `+configName),
		of(MissingConfig, `machineconfigs?\.machineconfiguration\.openshift\.io \\?"`+configName+`\\?" not found`),
		of(MissingConfig, `missing MachineConfig `+configName),
		of(ContentMismatch, `content mismatch for file:? `+filePath),
		of(ModeMismatch, `mode mismatch for file:? `+filePath+`(?:; expected: \S+/(\d+)/(?:\S+ received: (\S))?)?`),
		of(MissingFile, `could not stat file `+quoted+`.*no such file`),
		of(NotMasked, `(?:invalid unit masked setting\. path:|evaluation symlink for path) `+quoted),
		of(UnitEnablement, `unit `+quoted+` expected enabled=`),
		of(MissingKernelArguments, `missing expected kernel arguments: \[(.*?)\](?:;|$)`),
		of(WrongOSImage, `expected target osImageURL `+quoted),
		of(UnexpectedState, `unexpected on-disk state`),
		of(Unreconcilable, `can't reconcile config|not reconcilable|reconciliation (?:failed|error)`),
		of(DrainFailed, `failed to drain node`),
		of(RebaseFailed, `failed to update OS (?:to|from local storage:) `+imageName),
		of(PullFailed, `error pulling extensions image `+imageName),
		of(PullFailed, `podman pull (?:-q |--authfile \S+ )*`+imageName),
		of(RebaseFailed, `rpm-ostree rebase .*?ostree-unverified-registry:`+imageName),
		of(VersionSkew, `controller version mismatch for `+configName),
		of(VersionSkew, `ignoring (?:MC `+configName+`|controller config|OSImageStream) .*\(my version`),
	}
})

// Parse returns the meaning of a node's reason, or of a pool's condition.
func Parse(text string) Message {
	for _, p := range patterns() {
		groups := p.FindStringSubmatch(text)
		if groups == nil {
			continue
		}
		m := Message{Kind: p.kind}
		if len(groups) > 1 {
			m.Subject = Unquote(groups[1])
		}
		switch p.kind {
		case ModeMismatch:
			m.Mode, _ = strconv.Atoi(groups[2]) // 0 if the message was cut short
			m.Found = groups[3]
		case Unreconcilable:
			m.Subject = refusedField(text)
		}
		return m
	}
	return Message{}
}

// Unquote undoes Go's %q, and leaves any other text as it is.
func Unquote(text string) string {
	if plain, err := strconv.Unquote(text); err == nil && strings.HasPrefix(text, `"`) {
		return plain
	}
	return text
}

// phrase is some words of a message, and what they mean.
type phrase struct{ words, meaning string }

// firstMeaning returns the meaning of the first phrase that the text holds, in any case, or "".
func firstMeaning(text string, phrases []phrase) string {
	text = strings.ToLower(text)
	for _, p := range phrases {
		if strings.Contains(text, p.words) {
			return p.meaning
		}
	}
	return ""
}

func refusedField(text string) string {
	// What follows is each MachineConfig compared alone, which also blames those that changed nothing.
	text, _, _ = strings.Cut(text, "; component errors:")
	return firstMeaning(text, []phrase{
		{"fips flag", "spec.fips"},
		{"kargs section", "spec.config.kernelArguments"},
		{"disks section", "spec.config.storage.disks"},
		{"filesystems section", "spec.config.storage.filesystems"},
		{"raid section", "spec.config.storage.raid"},
		{"directories section", "spec.config.storage.directories"},
		{"links section", "spec.config.storage.links"},
		{"includes append", "spec.config.storage.files"},
		{"via ignition", "spec.config.storage.files"},
		{"groups section", "spec.config.passwd.groups"},
		{"passwd", "spec.config.passwd.users"},
	})
}

// The reasons for which a pull fails.
const (
	Unresolved   = "the registry's name does not resolve"
	Untrusted    = "the registry's certificate is not trusted"
	Unsigned     = "the node's signature policy rejects it"
	Unauthorized = "the registry refuses the pull secret"
	Absent       = "the registry does not have it"
	DiskFull     = "the node's disk is full"
	Throttled    = "the registry limits the number of pulls"
	Unreachable  = "the registry cannot be reached"
)

// WhyPullFailed returns one of the reasons above, or "".
func WhyPullFailed(text string) string {
	return firstMeaning(text, []phrase{
		{"no space left", DiskFull},
		{"x509:", Untrusted},
		{"source image rejected", Unsigned},
		{"signature was required", Unsigned},
		{"rejected by policy", Unsigned},
		{"toomanyrequests", Throttled},
		{"too many requests", Throttled},
		{"manifest unknown", Absent},
		{"name unknown", Absent},
		{"unauthorized", Unauthorized},
		{"authentication required", Unauthorized},
		{"invalid username/password", Unauthorized},
		{"access to the resource is denied", Unauthorized},
		{"dial tcp: lookup", Unresolved},
		{"no such host", Unresolved},
		{"dial tcp", Unreachable},
		{"tls handshake timeout", Unreachable},
		{"pinging container registry", Unreachable},
		{"proxyconnect", Unreachable},
		{"i/o timeout", Unreachable},
	})
}
