package server

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/go-semver/semver"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

const (
	// defaultSpec is for a client that names none, such as curl.
	defaultSpec = "2.2.0"
	// unreachableSpec is one that later servers agree to, and then cannot convert a config to.
	unreachableSpec = "3.0.0"
)

// wish is one spec that a client takes, and how much it prefers it.
type wish struct {
	spec   *semver.Version
	weight float64
}

// negotiate returns the spec in which to answer an Accept header, or "" if the server has none that the client takes.
func negotiate(accept string, rules release.Rules) string {
	wishes := parseAccept(accept)
	if len(wishes) == 0 {
		return defaultSpec
	}
	if !rules.NegotiatesByRange() {
		first := wishes[0].spec
		if first.Major == 3 && first.Minor == 0 {
			return unreachableSpec
		}
		return specOfMinor(int(first.Major), int(first.Minor), rules)
	}
	for _, w := range wishes {
		for _, spec := range slices.Backward(servedSpecs(rules)) {
			if served := semver.New(spec); served.Major == w.spec.Major && !w.spec.LessThan(*served) {
				return spec
			}
		}
	}
	return ""
}

// parseAccept returns the Ignition specs that a header names, the preferred first. It is as lenient as upstream's
// server, and as literal: what does not parse is passed over, and case and quotes count.
func parseAccept(header string) []wish {
	var wishes []wish
	for item := range strings.SplitSeq(header, ",") {
		mediaType, parameters, _ := strings.Cut(item, ";")
		if _, subtype, _ := strings.Cut(strings.TrimSpace(mediaType), "/"); subtype != "vnd.coreos.ignition+json" {
			continue
		}
		w := wish{weight: 1}
		// The first valid value of a parameter counts, so it is read last.
		for _, parameter := range slices.Backward(strings.Split(parameters, ";")) {
			switch name, value, _ := strings.Cut(strings.TrimSpace(parameter), "="); name {
			case "version":
				if spec, err := semver.NewVersion(value); err == nil {
					w.spec = spec
				}
			case "q":
				if weight, err := strconv.ParseFloat(value, 32); err == nil {
					w.weight = weight
				}
			}
		}
		if w.spec != nil {
			wishes = append(wishes, w)
		}
	}
	slices.SortStableFunc(wishes, func(a, b wish) int { return cmp.Compare(b.weight, a.weight) })
	return wishes
}
