package release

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
