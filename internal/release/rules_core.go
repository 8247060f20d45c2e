package release

var coreChanges = []change{
	{"RefusesIrreconcilable", starts, "main", "2024-03-01T07:37:29Z", "1175d4030"},
	{"KubeletWatchesAPIServer", starts, "main", "2024-08-09T04:59:39Z", "edfd40867"},
	{"WaitsForConfigs", starts, "main", "2025-03-13T21:34:05Z", "adafd5816"},
	{"WaitsForConfigs", starts, "4.18", "2025-03-17T14:20:13Z", "afbd4c6e8"},
	{"WaitsForConfigs", starts, "4.17", "2025-03-20T18:33:12Z", "1d0d635f2"},
	{"WaitsForConfigs", starts, "4.16", "2025-03-24T18:56:03Z", "186b988e0"},
	{"NewPoolsWaitForConfigs", starts, "main", "2025-05-28T05:36:23Z", "c38828567"},
	{"KubeletConfigsFollowGates", starts, "main", "2025-08-21T01:57:58Z", "58dbcb83e"},
	{"DropsCustomAutoSizing", starts, "4.20", "2026-07-29T08:26:57Z", "1f1efae77"},
}

// RefusesIrreconcilable is true where the render controller, and not only each node, refuses a change such as FIPS.
func (r Rules) RefusesIrreconcilable() bool { return r.holds("RefusesIrreconcilable") }

// KubeletWatchesAPIServer is true where a change to the APIServer config has the kubelet's MachineConfigs made again.
func (r Rules) KubeletWatchesAPIServer() bool { return r.holds("KubeletWatchesAPIServer") }

// WaitsForConfigs is true where a pool is not rendered while a kubelet or runtime config that selects it has failed.
func (r Rules) WaitsForConfigs() bool { return r.holds("WaitsForConfigs") }

// NewPoolsWaitForConfigs is true where a pool that has never been rendered waits as well.
func (r Rules) NewPoolsWaitForConfigs() bool { return r.holds("NewPoolsWaitForConfigs") }

// KubeletConfigsFollowGates is true where a KubeletConfig's MachineConfig is made again when the feature gates change.
func (r Rules) KubeletConfigsFollowGates() bool { return r.holds("KubeletConfigsFollowGates") }

// DropsCustomAutoSizing is true where the controller deletes the auto-sizing MachineConfigs of custom pools.
func (r Rules) DropsCustomAutoSizing() bool { return r.holds("DropsCustomAutoSizing") }
