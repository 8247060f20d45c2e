package manifests

// PerformanceProfile asks the Node Tuning Operator to tune one pool for low latency.
type PerformanceProfile struct {
	Object
	Spec PerformanceProfileSpec `json:"spec"`

	_ struct{} `drop:"status"`
}

// PerformanceProfileSpec is a profile's settings. A set of CPUs is written as "0-3,8".
type PerformanceProfileSpec struct {
	// NodeSelector chooses the pool. The other two follow from it unless they are set.
	NodeSelector              map[string]string `json:"nodeSelector,omitempty"`
	MachineConfigLabel        map[string]string `json:"machineConfigLabel,omitempty"`
	MachineConfigPoolSelector map[string]string `json:"machineConfigPoolSelector,omitempty"`

	CPU struct {
		Reserved        string `json:"reserved,omitempty"`
		Isolated        string `json:"isolated,omitempty"`
		Shared          string `json:"shared,omitempty"`
		OVSDPDK         string `json:"ovsDpdk,omitempty"`
		BalanceIsolated *bool  `json:"balanceIsolated,omitempty"`
		// Offlined has the operator write a unit even if it is empty.
		Offlined *string `json:"offlined,omitempty"`
	} `json:"cpu,omitempty"`
	HugePages struct {
		DefaultSize string `json:"defaultHugepagesSize,omitempty"`
		Pages       []struct {
			Size  string `json:"size,omitempty"`
			Count int32  `json:"count,omitempty"`
			// Node is a NUMA node.
			Node *int32 `json:"node,omitempty"`
		} `json:"pages,omitempty"`
	} `json:"hugepages,omitempty"`
	RealTimeKernel struct {
		Enabled bool `json:"enabled,omitempty"`
	} `json:"realTimeKernel,omitempty"`
	KernelPageSize       string   `json:"kernelPageSize,omitempty"`
	AdditionalKernelArgs []string `json:"additionalKernelArgs,omitempty"`
	NUMA                 struct {
		TopologyPolicy *string `json:"topologyPolicy,omitempty"`
	} `json:"numa,omitempty"`
	WorkloadHints struct {
		// RealTime is true if it is not set.
		RealTime              *bool `json:"realTime,omitempty"`
		HighPowerConsumption  bool  `json:"highPowerConsumption,omitempty"`
		PerPodPowerManagement bool  `json:"perPodPowerManagement,omitempty"`
		MixedCPUs             bool  `json:"mixedCpus,omitempty"`
	} `json:"workloadHints,omitempty"`
	HardwareTuning *struct {
		IsolatedCPUFreq int `json:"isolatedCpuFreq,omitempty"`
		ReservedCPUFreq int `json:"reservedCpuFreq,omitempty"`
	} `json:"hardwareTuning,omitempty"`
	Net struct {
		UserLevelNetworking bool `json:"userLevelNetworking,omitempty"`
		Devices             []struct {
			InterfaceName *string `json:"interfaceName,omitempty"`
			VendorID      *string `json:"vendorID,omitempty"`
			DeviceID      *string `json:"deviceID,omitempty"`
		} `json:"devices,omitempty"`
	} `json:"net,omitempty"`
	GloballyDisableIRQLoadBalancing bool `json:"globallyDisableIrqLoadBalancing,omitempty"`
}

// Tuned holds TuneD profiles. One that is recommended by machineConfigLabels can set a pool's kernel arguments.
type Tuned struct {
	Object
	Spec struct {
		Profile []struct {
			Name string `json:"name"`
			Data string `json:"data"`
		} `json:"profile,omitempty"`
		Recommend []struct {
			Profile             string            `json:"profile"`
			Priority            int64             `json:"priority"`
			MachineConfigLabels map[string]string `json:"machineConfigLabels,omitempty"`
			Other               Other             `json:"-" doc:"other"`
		} `json:"recommend,omitempty"`
		Other Other `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}
