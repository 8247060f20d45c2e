package lint

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// bootOrder has, for each unit, those that must have started before it, and the setting that says so, if one does.
type bootOrder map[string]map[string]setting

func (o bootOrder) add(first, second string, why setting) {
	if o[second] == nil {
		o[second] = map[string]setting{}
	}
	if _, isKnown := o[second][first]; first != second && (!isKnown || why.key != "") {
		o[second][first] = why
	}
}

// stockOrder is the spine of a node's boot, from bootup(7) and the units of the templates.
func stockOrder() bootOrder {
	order := bootOrder{}
	for _, chain := range []string{
		"local-fs-pre.target local-fs.target sysinit.target basic.target NetworkManager.service network.target " +
			"network-online.target kubelet-dependencies.target crio.service kubelet.service multi-user.target",
		"swap.target sysinit.target", "sockets.target basic.target", "paths.target basic.target",
		"network-pre.target NetworkManager.service NetworkManager-wait-online.service network-online.target",
		"network.target sshd.service multi-user.target",
	} {
		units := strings.Fields(chain)
		for i := range units[1:] {
			order.add(units[i], units[i+1], setting{})
		}
	}
	return order
}

// words returns the units that a setting lists, each with its assignment.
func (u *systemdUnit) words(section string, keys ...string) map[string]setting {
	listed := map[string]setting{}
	for _, s := range u.settings {
		if s.section == section && slices.Contains(keys, s.key) {
			for name := range strings.FieldsSeq(s.value) {
				listed[name] = s
			}
		}
	}
	return listed
}

func (u *systemdUnit) hasDefaultDependencies() bool {
	return u.isWhole && !isFalse(u.value("Unit", "DefaultDependencies"))
}

func isFalse(value string) bool {
	return slices.Contains([]string{"0", "no", "n", "false", "f", "off"}, strings.ToLower(value))
}

// addUnit adds what a unit says, and what systemd adds for its type.
func (o bootOrder) addUnit(u *systemdUnit) {
	for name, s := range u.words("Unit", "After") {
		o.add(name, u.name, s)
	}
	for name, s := range u.words("Unit", "Before") {
		o.add(u.name, name, s)
	}
	if !u.hasDefaultDependencies() {
		return
	}
	after, before := "sysinit.target", ""
	switch kind := path.Ext(u.name); kind {
	case ".service":
		after = "basic.target"
	case ".socket", ".path", ".timer":
		before = kind[1:] + "s.target"
	case ".mount":
		after, before = u.mountOrder()
	default:
		return
	}
	o.add(after, u.name, setting{})
	if before != "" {
		o.add(u.name, before, setting{})
	}
}

func (u *systemdUnit) mountOrder() (after, before string) {
	options := strings.Split(u.value("Mount", "Options"), ",")
	remote := []string{"nfs", "nfs4", "cifs", "smb3", "ceph", "glusterfs", "lustre", "gfs2", "sshfs"}
	isRemote := slices.Contains(options, "_netdev") ||
		slices.Contains(remote, strings.TrimPrefix(u.value("Mount", "Type"), "fuse."))
	switch {
	case isRemote:
		return "network-online.target", ""
	case slices.Contains(options, "nofail"):
		return "local-fs-pre.target", ""
	}
	return "local-fs-pre.target", "local-fs.target"
}

// bootedUnits returns those of the users' units that start at boot: the enabled ones, the OS's own, and what they want.
func (n *node) bootedUnits(stock bootOrder) []*systemdUnit {
	isEnabled := map[string]bool{}
	for _, u := range n.Config.Systemd.Units {
		isEnabled[u.Name] = optional.Value(u.Enabled)
	}
	left := map[string]*systemdUnit{}
	var booted []*systemdUnit
	for _, u := range n.units {
		isInstalled := isEnabled[u.name] && len(u.words("Install", "WantedBy", "RequiredBy")) > 0
		if stock[u.name] != nil || (isInstalled && !strings.Contains(u.name, "@.")) {
			booted = append(booted, u)
		} else {
			left[u.name] = u
		}
	}
	for i := 0; i < len(booted); i++ {
		for _, name := range slices.Sorted(maps.Keys(booted[i].words("Unit", "Wants", "Requires", "BindsTo"))) {
			if left[name] != nil {
				booted = append(booted, left[name])
				delete(left, name)
			}
		}
	}
	return booted
}

// checkOrder finds the units that wait for each other.
func (n *node) checkOrder() {
	if len(n.units) == 0 {
		return
	}
	order := stockOrder()
	booted := n.bootedUnits(order)
	for _, u := range booted {
		order.addUnit(u)
	}
	// multi-user.target waits for what it wants, unless that is itself ordered right after it.
	const target = "multi-user.target"
	for _, u := range booted {
		_, isWanted := u.words("Install", "WantedBy", "RequiredBy")[target]
		if _, follows := order[u.name][target]; isWanted && !follows && u.hasDefaultDependencies() {
			order.add(u.name, target, setting{})
		}
	}
	starts := map[string]bool{}
	for _, u := range booted {
		starts[u.name] = true
	}
	search := cycleSearch{order: order, place: map[string]int{}, stock: stockOrder(), starts: starts}
	for _, u := range booted {
		if cycle := search.from(u.name); cycle != nil {
			n.reportCycle(cycle, order, booted)
			return
		}
	}
}

type cycleSearch struct {
	order, stock bootOrder
	starts       map[string]bool
	// trail is the units on the way here. place has each one's place in it, from 1, and -1 for a unit that is done.
	trail []string
	place map[string]int
}

// from returns a cycle in which each unit waits for the next, and the last is the first again.
func (s *cycleSearch) from(name string) []string {
	isStock := s.stock[name] != nil || strings.HasSuffix(name, ".target")
	switch at := s.place[name]; {
	case at > 0:
		return append(s.trail[at-1:], name)
	case at < 0, !isStock && !s.starts[name]:
		return nil
	}
	s.trail = append(s.trail, name)
	s.place[name] = len(s.trail)
	for _, earlier := range slices.Sorted(maps.Keys(s.order[name])) {
		if cycle := s.from(earlier); cycle != nil {
			return cycle
		}
	}
	s.trail, s.place[name] = s.trail[:len(s.trail)-1], -1
	return nil
}

// reportCycle blames the first After= or Before= in the cycle that a user wrote.
func (n *node) reportCycle(cycle []string, order bootOrder, booted []*systemdUnit) {
	const longestShown = 12
	shown := cycle
	if len(cycle) > longestShown {
		shown = append(slices.Clone(cycle[:longestShown-2]), "...", cycle[0])
	}
	message := "these units wait for each other in a cycle, so at boot systemd leaves one of them out: " +
		strings.Join(shown, " after ")
	for i, second := range cycle[:len(cycle)-1] {
		s := order[second][cycle[i+1]]
		if !isUsers(s.writer) {
			continue
		}
		other := cycle[i+1]
		if s.key == "Before" {
			other = second
		}
		remedy := fmt.Sprintf("remove %s from %s=, or set DefaultDependencies=no and order the unit yourself", other,
			s.key)
		if path.Ext(s.item.Name) == ".path" || path.Ext(s.item.Name) == ".socket" {
			remedy = fmt.Sprintf("move %s=%s to the service that this unit starts", s.key, other)
		}
		n.report(finding.CodeOddContent, s.origin, "contents", message, remedy)
		return
	}
	for _, u := range booted {
		if slices.Contains(cycle, u.name) {
			n.report(finding.CodeOddContent, u.blamed, "contents", message, "remove one of the orderings")
			return
		}
	}
}
