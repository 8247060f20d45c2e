package release

var lintChanges = []change{
	{"HasSysstatExtension", starts, "main", "2024-10-15T21:21:40Z", "aa4510adb"},
	{"HasTwoNodeExtension", starts, "main", "2025-02-25T09:43:00Z", "ba6186813"},
	{"ValidatesExtensions", starts, "main", "2025-01-24T01:48:59Z", "9871a246d"},
	{"ValidatesExtensions", starts, "4.18", "2025-01-27T14:57:38Z", "158c393d6"},
	{"ValidatesExtensions", starts, "4.17", "2025-02-14T14:02:38Z", "263e1e421"},
	{"ValidatesExtensions", starts, "4.16", "2025-02-18T21:25:25Z", "4da8e68d7"},
	{"ValidatesBareExtensions", starts, "4.17", "2025-02-14T14:02:38Z", "263e1e421"},
	{"ValidatesBareExtensions", starts, "4.16", "2025-02-18T21:25:25Z", "4da8e68d7"},
	{"HasWorkerKubeletDropins", starts, "main", "2025-10-08T03:37:01Z", "c6faace50"},
	{"AutoSizesWorkers", starts, "main", "2026-01-05T15:05:50Z", "db346c50c"},
	{"AutoSizesWorkers", starts, "4.21", "2026-01-07T15:14:21Z", "854231271"},
	{"ReservesThroughDropin", starts, "main", "2026-06-10T16:35:37Z", "70b83d6b2"},
}

// HasSysstatExtension is true where sysstat is a known extension.
func (r Rules) HasSysstatExtension() bool { return r.holds("HasSysstatExtension") }

// HasTwoNodeExtension is true where two-node-ha is a known extension.
func (r Rules) HasTwoNodeExtension() bool { return r.holds("HasTwoNodeExtension") }

// ValidatesExtensions is true where the controller refuses an unknown extension beside an Ignition config.
func (r Rules) ValidatesExtensions() bool { return r.holds("ValidatesExtensions") }

// ValidatesBareExtensions is true where the controller refuses an unknown extension without an Ignition config too.
func (r Rules) ValidatesBareExtensions() bool { return r.holds("ValidatesBareExtensions") }

// HasWorkerKubeletDropins is true where a worker's kubelet reads /etc/openshift/kubelet.conf.d.
func (r Rules) HasWorkerKubeletDropins() bool { return r.holds("HasWorkerKubeletDropins") }

// AutoSizesWorkers is true where a new worker's systemReserved follows from its size by default.
func (r Rules) AutoSizesWorkers() bool { return r.holds("AutoSizesWorkers") }

// ReservesThroughDropin is true where every role's kubelet reads drop-ins, and one of them, not a flag, sets
// systemReserved.
func (r Rules) ReservesThroughDropin() bool { return r.holds("ReservesThroughDropin") }

// IsOKD is true for the community distribution, whose images live in a repository of their own.
func (r Rules) IsOKD() bool { return r.okd }
