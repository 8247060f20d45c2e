package registries

import (
	"slices"

	"github.com/BurntSushi/toml"
)

// NeedsDrain reports whether a node is drained for this change of registries.conf.
// It is not if the change only adds search registries, or mirrors for digests.
func NeedsDrain(before, after []byte) bool {
	var old, now Conf
	if toml.Unmarshal(before, &old) != nil || toml.Unmarshal(after, &now) != nil {
		return true
	}
	keepsSearch := len(now.Search) >= len(old.Search) && slices.Equal(old.Search, now.Search[:len(old.Search)])
	if !keepsSearch {
		return true
	}
	oldEntries, newEntries := old.Index(), now.Index()
	for scope := range oldEntries {
		if newEntries[scope] == nil {
			return true
		}
	}
	for scope, entry := range newEntries {
		if !entry.onlyAddsDigestMirrors(oldEntries[scope]) {
			return true
		}
	}
	return false
}

// onlyAddsDigestMirrors compares an entry with its earlier self, which is nil for a new one.
func (r *registry) onlyAddsDigestMirrors(old *registry) bool {
	if old == nil {
		return len(r.Mirrors) > 0 && r.newMirrorsAreForDigests(nil)
	}
	if r.Prefix != old.Prefix || r.Location != old.Location || r.Blocked != old.Blocked || r.Insecure != old.Insecure {
		return false
	}
	for _, earlier := range old.Mirrors {
		if !slices.ContainsFunc(r.Mirrors, func(m mirror) bool { return m.Location == earlier.Location }) {
			return false
		}
	}
	return r.newMirrorsAreForDigests(old.Mirrors)
}

func (r *registry) newMirrorsAreForDigests(old []mirror) bool {
	for _, m := range r.Mirrors {
		isOld := slices.ContainsFunc(old, func(o mirror) bool { return o.Location == m.Location && o.Pull == m.Pull })
		if !isOld && m.Pull != byDigest && !r.DigestOnly {
			return false
		}
	}
	return true
}
