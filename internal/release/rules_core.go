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
	{"KubeletConfigsVisitEveryPool", starts, "main", "2026-05-06T11:30:28Z", "3951ac7c8"},
	{"KubeletConfigsVisitEveryPool", starts, "4.22", "2026-05-25T13:48:12Z", "f1f52f43c"},
	{"RuntimeConfigsVisitEveryPool", starts, "4.17", "2024-11-22T02:50:57Z", "fd148574a"},
	{"RuntimeConfigsVisitEveryPool", ends, "4.17", "2024-11-23T18:07:43Z", "f5d2289db"},
	{"RuntimeConfigsVisitEveryPool", starts, "4.17", "2024-12-18T23:01:46Z", "d7c30c8b0"},
	{"RuntimeConfigsVisitEveryPool", starts, "4.20", "2026-01-15T21:41:03Z", "930bff171"},
	{"RestoresTemplateOutput", ends, "main", "2025-12-16T22:13:10Z", "201cc3161"},
	{"RestoresPoolSelectors", ends, "main", "2026-02-20T10:33:31Z", "e8fd02f68"},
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

// KubeletConfigsVisitEveryPool is true where a KubeletConfig's sync goes on past a pool that is up to date.
func (r Rules) KubeletConfigsVisitEveryPool() bool { return r.holds("KubeletConfigsVisitEveryPool") }

// RuntimeConfigsVisitEveryPool is true where a ContainerRuntimeConfig's sync goes on past a pool that is up to date.
func (r Rules) RuntimeConfigsVisitEveryPool() bool { return r.holds("RuntimeConfigsVisitEveryPool") }

// RestoresTemplateOutput is true where an edited or deleted MachineConfig of the templates is put back at once.
func (r Rules) RestoresTemplateOutput() bool { return r.holds("RestoresTemplateOutput") }

// RestoresPoolSelectors is true where the operator undoes a change to what a built-in pool selects.
func (r Rules) RestoresPoolSelectors() bool { return r.holds("RestoresPoolSelectors") }
