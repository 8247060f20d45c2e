package kubelet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// laterFields has the fields of settings that the oldest builds lack.
var laterFields = [...]struct {
	field string
	known func(release.Rules) bool
}{
	{"imageMaximumGCAge", release.Rules.HasKubelet129Fields},
	{"containerLogMaxWorkers", release.Rules.HasKubelet130Fields},
	{"containerLogMonitorInterval", release.Rules.HasKubelet130Fields},
	{"logging.options.text", release.Rules.HasKubelet130Fields},
	{"podLogsDir", release.Rules.HasKubelet130Fields},
	{"failCgroupV1", release.Rules.HasKubelet131Fields},
	{"crashLoopBackOff", release.Rules.HasKubelet132Fields},
	{"singleProcessOOMKill", release.Rules.HasKubelet132Fields},
	{"imagePullCredentialsVerificationPolicy", release.Rules.HasKubelet133Fields},
	{"mergeDefaultEvictionSettings", release.Rules.HasKubelet133Fields},
	{"preloadedImagesVerificationAllowlist", release.Rules.HasKubelet133Fields},
	{"userNamespaces", release.Rules.HasKubelet133Fields},
	{"memoryReservationPolicy", release.Rules.HasKubelet136Fields},
	{"tlsCurvePreferences", release.Rules.HasKubelet136Fields},
}

// withoutLaterFields returns a kubelet config without the fields that the build lacks, and those that it had.
func withoutLaterFields(config *doc.Node, rules release.Rules) (known *doc.Node, dropped []string) {
	known = config
	for _, later := range laterFields {
		if later.known(rules) {
			continue
		}
		if rest, had := without(known, later.field); had {
			known, dropped = rest, append(dropped, later.field)
		}
	}
	return known, dropped
}

// without returns a map without a dotted field, and whether it had it. Upstream matches keys in any case.
func without(n *doc.Node, field string) (*doc.Node, bool) {
	key, below, nested := strings.Cut(field, ".")
	i := slices.IndexFunc(n.Items, func(item doc.Node) bool { return strings.EqualFold(item.Key, key) })
	if i < 0 {
		return n, false
	}
	item := &n.Items[i]
	if !nested {
		rest := n.Without(item.Key)
		return &rest, true
	}
	inner, had := without(item, below)
	rest := n.With(*inner, item.Key)
	return &rest, had
}

// fillLaterFields sets those later fields that a build which has them writes even when they are empty.
func (s *settings) fillLaterFields(rules release.Rules) {
	if rules.HasKubelet129Fields() {
		s.ImageMaximumGCAge = cmp.Or(s.ImageMaximumGCAge, new(duration))
	}
	if rules.HasKubelet130Fields() {
		s.Logging.Options.Text = cmp.Or(s.Logging.Options.Text, &logRouting{})
	}
	if rules.HasKubelet132Fields() {
		s.CrashLoopBackOff = cmp.Or(s.CrashLoopBackOff, &crashLoopBackOff{})
	}
}
