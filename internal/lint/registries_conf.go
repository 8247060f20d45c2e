package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// registriesFile is registries.conf, or one of its drop-ins.
type registriesFile struct {
	Search        []string        `toml:"unqualified-search-registries"`
	ShortNameMode string          `toml:"short-name-mode"`
	Registries    []registryEntry `toml:"registry"`
	// Version1 is the old form, [registries.search] and its like.
	Version1 struct {
		Search, Insecure, Block struct{ Registries []string }
	} `toml:"registries"`
}

type registryEntry struct {
	Prefix, Location  string
	Insecure, Blocked bool
	DigestOnly        bool          `toml:"mirror-by-digest-only"`
	PullFrom          string        `toml:"pull-from-mirror"`
	Mirrors           []mirrorEntry `toml:"mirror"`
}

type mirrorEntry struct {
	Location string
	Insecure bool
	PullFrom string `toml:"pull-from-mirror"`
}

// registriesCheck holds one file to the rules of containers-registries.conf(5).
type registriesCheck struct {
	*node
	file *file
}

func (r registriesCheck) refuse(reason, remedy string) { r.refuseFile(r.file, "CRI-O", reason, remedy) }

func (n *node) checkRegistriesConf(f *file) {
	conf, ok := loadTOML[registriesFile](n, f, "CRI-O")
	if !ok {
		return
	}
	r := registriesCheck{n, f}
	r.checkVersion(&conf)
	r.checkRepeats(conf.Registries)
	for _, entry := range conf.Registries {
		r.checkEntry(entry)
		r.checkBlocked(entry)
	}
	for _, name := range conf.Search {
		if r.checkLocation(name) && !isRegistryHost(name) {
			r.refuse(fmt.Sprintf("the search registry %q is not a host", shownRegistry(name)), searchRemedy)
		}
	}
	modes := []string{"enforcing", "permissive", "disabled"}
	if mode := conf.ShortNameMode; mode != "" && !slices.Contains(modes, mode) {
		r.refuse(fmt.Sprintf("there is no short-name-mode %.40q", mode), suggest.Remedy(mode, modes))
	}
}

func (r registriesCheck) checkVersion(conf *registriesFile) {
	const remedy = "use unqualified-search-registries and [[registry]] tables alone"
	old := conf.Version1
	if old.Search.Registries == nil && old.Insecure.Registries == nil && old.Block.Registries == nil {
		return
	}
	for _, name := range slices.Concat(old.Search.Registries, old.Insecure.Registries, old.Block.Registries) {
		r.checkLocation(name)
	}
	if r.file.Path != names.RegistriesPath {
		r.refuse("a drop-in cannot have the old tables [registries.*]", remedy)
	} else if conf.Search != nil || conf.Registries != nil || conf.ShortNameMode != "" {
		r.refuse("it mixes the old tables [registries.*] with the new keys", remedy)
	}
}

// checkLocation reports a name that is a URL, and returns whether it is none.
func (r registriesCheck) checkLocation(name string) bool {
	if hasWebScheme(name) {
		r.refuse(fmt.Sprintf("%q is a URL", shownRegistry(name)), schemeRemedy(name))
	}
	return !hasWebScheme(name)
}

func (r registriesCheck) checkEntry(entry registryEntry) {
	name := shownRegistry(cmp.Or(entry.Prefix, entry.Location))
	isWildcard := strings.HasPrefix(entry.Prefix, "*.")
	r.checkLocation(entry.Prefix)
	r.checkLocation(entry.Location)
	switch {
	case entry.Location == "" && !isWildcard:
		r.refuse(fmt.Sprintf("the [[registry]] %q has no location", name), "set location, or use a prefix *.DOMAIN")
	case isWildcard && strings.ContainsAny(strings.TrimRight(entry.Prefix, "/"), "/@:"):
		r.refuse(fmt.Sprintf("the wildcard %q has a port or a path", name), "write it as *.DOMAIN")
	case entry.PullFrom != "":
		r.refuse(fmt.Sprintf("%q has pull-from-mirror itself", name), "move that into its [[registry.mirror]]")
	}
	for _, mirror := range entry.Mirrors {
		r.checkMirror(name, mirror, entry.DigestOnly)
	}
}

func (r registriesCheck) checkMirror(source string, mirror mirrorEntry, isDigestOnly bool) {
	choices := []string{"all", "digest-only", "tag-only"}
	r.checkLocation(mirror.Location)
	switch {
	case mirror.Location == "":
		r.refuse(fmt.Sprintf("a mirror of %q has no location", source), "set its location")
	case mirror.PullFrom == "":
	case isDigestOnly:
		r.refuse(fmt.Sprintf("%q has both mirror-by-digest-only and pull-from-mirror", source), "keep one of the two")
	case !slices.Contains(choices, mirror.PullFrom):
		reason := fmt.Sprintf("there is no pull-from-mirror %.40q", mirror.PullFrom)
		r.refuse(reason, suggest.Remedy(mirror.PullFrom, choices))
	}
}

func (r registriesCheck) checkRepeats(entries []registryEntry) {
	seen := map[string]registryEntry{}
	for _, entry := range entries {
		name := strings.TrimRight(cmp.Or(entry.Location, entry.Prefix), "/")
		first, isRepeat := seen[name]
		if isRepeat && (first.Insecure != entry.Insecure || first.Blocked != entry.Blocked) {
			reason := fmt.Sprintf("%q is listed twice, and insecure or blocked differs", shownRegistry(name))
			r.refuse(reason, "give both the same values")
		}
		seen[name] = entry
	}
}

func (r registriesCheck) checkBlocked(entry registryEntry) {
	if !entry.Blocked || len(entry.Mirrors) > 0 {
		return
	}
	scope := cmp.Or(entry.Prefix, entry.Location)
	// A mirror set makes an entry of its own, and the longest prefix wins.
	isShutOut := func(repository string) bool { return covers(scope, repository) && !r.isMirrored(repository) }
	repositories := r.payloadRepositories()
	if i := slices.IndexFunc(repositories, isShutOut); i >= 0 {
		message := fmt.Sprintf("it blocks %q, and so %s", scope, payloadSource(repositories[i]))
		r.reportContent(finding.CodePayloadShutOut, r.file, message, "give it a mirror, or block fewer repositories")
	}
}
