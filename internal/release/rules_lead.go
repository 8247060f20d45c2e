package release

var serverChanges = []change{
	{"ServesEmptySections", ends, "main", "2025-06-22T05:32:24Z", "24c3abeb9"},
	{"RefusesLaterSpecs", starts, "main", "2025-06-22T05:32:24Z", "24c3abeb9"},
	{"RefusesLaterSpecs", ends, "main", "2026-03-27T14:18:21Z", "ac0f92c57"},
	{"RefusesLaterSpecs", ends, "4.21", "2026-05-27T22:35:29Z", "0422a1dcd"},
	{"ServesFirstPivotConfig", starts, "main", "2026-01-13T11:23:33Z", "0202f8087"},
}

// RefusesLaterSpecs is true where the server refuses a spec later than its own, and does not answer in its own.
func (r Rules) RefusesLaterSpecs() bool { return r.holds("RefusesLaterSpecs") }

// ServesFirstPivotConfig is true where a new node's annotations also name the config of its first boot.
func (r Rules) ServesFirstPivotConfig() bool { return r.holds("ServesFirstPivotConfig") }

// ServesEmptySections is true where the server's answer in its own spec has "{}" for each section that is empty.
func (r Rules) ServesEmptySections() bool { return r.holds("ServesEmptySections") }
