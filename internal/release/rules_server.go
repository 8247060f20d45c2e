package release

// RefusesLaterSpecs is true where the server refuses a spec later than its own, and does not answer in its own.
func (r Rules) RefusesLaterSpecs() bool { return r.holds("RefusesLaterSpecs") }

// ServesFirstPivotConfig is true where a new node's annotations also name the config of its first boot.
func (r Rules) ServesFirstPivotConfig() bool { return r.holds("ServesFirstPivotConfig") }

// ServesEmptySections is true where the server's answer in its own spec has "{}" for each section that is empty.
func (r Rules) ServesEmptySections() bool { return r.holds("ServesEmptySections") }

// NegotiatesByRange is true where the server tries each spec of an Accept header in turn, and answers with its latest
// that is no later. The commit that dropped the empty sections ended it.
func (r Rules) NegotiatesByRange() bool { return r.ServesEmptySections() }
