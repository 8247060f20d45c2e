package release

var diagnoseChanges = []change{
	{"ValidatesUnitEnablement", starts, "main", "2026-01-27T01:10:51Z", "499423929"},
	{"ValidatesUnitEnablement", starts, "4.21", "2026-02-12T20:35:23Z", "21a928eca"},
	{"ValidatesUnitEnablement", starts, "4.20", "2026-02-23T15:16:01Z", "ecf42ae87"},
	{"ValidatesUnitEnablement", starts, "4.19", "2026-03-09T18:10:19Z", "c7b7e157e"},
	{"ValidatesUnitEnablement", starts, "4.18", "2026-03-12T15:47:54Z", "cdf271160"},
}

// ValidatesUnitEnablement is true where the daemon also checks that a unit is enabled or disabled as its config says.
func (r Rules) ValidatesUnitEnablement() bool { return r.holds("ValidatesUnitEnablement") }
