package release

// tuningChanges is as changes, for the commits of cluster-node-tuning-operator. What changed only in its assets,
// or in the values that those are given, needs no row.
var tuningChanges = []change{
	{"ConfinesServicesAfterCRIO", starts, "main", "2024-04-03T10:36:18Z", "89b3e39f5"},
	{"SelectsCgroupsV1", ends, "main", "2024-04-11T13:39:12Z", "158afb285"},
	{"RunsTuneDBeforeKubelet", starts, "main", "2024-04-30T09:04:29Z", "7a4897ac6"},
	{"TruncatesLongMasks", ends, "main", "2024-08-28T16:24:37Z", "980e038f3"},
	{"TruncatesLongMasks", ends, "4.17", "2024-09-02T15:50:01Z", "8da7d69a2"},
	{"TruncatesLongMasks", ends, "4.16", "2024-09-19T10:42:05Z", "492119f74"},
	{"NamesRuntime", ends, "main", "2024-12-02T16:29:54Z", "7d54582ae"},
	{"NamesRuntime", ends, "4.18", "2024-12-04T10:03:12Z", "29c97020c"},
	{"HasKernelPageSize", starts, "main", "2025-01-07T14:21:25Z", "4c5b2d27e"},
	{"HasKernelPageSize", starts, "4.18", "2025-06-23T11:41:49Z", "de9731142"},
	{"AllocatesARMPages", starts, "main", "2025-02-20T02:55:45Z", "afc01d2e3"},
	{"AllocatesAnyPages", starts, "main", "2025-02-25T04:34:26Z", "12f6be0a7"},
	{"AllocatesAnyPages", starts, "4.18", "2025-03-06T20:18:47Z", "f66b81b5b"},
	{"AnnotationDisablesRPS", starts, "main", "2025-03-08T03:14:38Z", "33b83c7ca"},
	{"PartitionsArbiter", starts, "main", "2025-07-22T18:32:09Z", "d6f5ca2be"},
	{"RealTimeEnablesRPS", ends, "main", "2025-08-04T12:06:38Z", "1385086c4"},
	{"PinsExec", starts, "main", "2026-01-27T18:34:41Z", "74682f209"},
	{"PinsExec", starts, "4.21", "2026-03-28T00:36:02Z", "9782f0fb3"},
	{"YieldsToDRA", starts, "main", "2026-03-16T17:43:17Z", "fe593043d"},
	{"SetsStalldBackend", starts, "main", "2026-05-20T10:50:39Z", "30ad00550"},
	{"SetsStalldBackend", starts, "4.22", "2026-05-25T20:21:48Z", "89a680237"},
	{"HasDPDKCPUs", starts, "main", "2026-07-15T15:09:45Z", "19b0d7458"},
}

// ConfinesServicesAfterCRIO holds where cpuset-configure.service runs between CRI-O and the kubelet.
func (t Tuning) ConfinesServicesAfterCRIO() bool { return t.holds("ConfinesServicesAfterCRIO") }

// SelectsCgroupsV1 holds where a profile switches the whole cluster to cgroups v1.
func (t Tuning) SelectsCgroupsV1() bool { return t.holds("SelectsCgroupsV1") }

// RunsTuneDBeforeKubelet holds where a profile adds ocp-tuned-one-shot.service.
func (t Tuning) RunsTuneDBeforeKubelet() bool { return t.holds("RunsTuneDBeforeKubelet") }

// TruncatesLongMasks holds where a mask of more than 256 CPUs loses the digits that fill no group of eight.
func (t Tuning) TruncatesLongMasks() bool { return t.holds("TruncatesLongMasks") }

// NamesRuntime holds where the high-performance runtime is runc or crun by the pool's ContainerRuntimeConfig.
func (t Tuning) NamesRuntime() bool { return t.holds("NamesRuntime") }

// HasKernelPageSize holds where spec.kernelPageSize can choose the 64k-pages kernel.
func (t Tuning) HasKernelPageSize() bool { return t.holds("HasKernelPageSize") }

// AllocatesARMPages holds where a NUMA node can have pages of 32M and 512M, besides 2M and 1G.
func (t Tuning) AllocatesARMPages() bool { return t.holds("AllocatesARMPages") }

// AllocatesAnyPages holds where a NUMA node can have pages of any size.
func (t Tuning) AllocatesAnyPages() bool { return t.holds("AllocatesAnyPages") }

// AnnotationDisablesRPS holds where enable-rps: "false" overrides the real-time hint.
func (t Tuning) AnnotationDisablesRPS() bool { return t.holds("AnnotationDisablesRPS") }

// PartitionsArbiter holds where workload partitioning covers the arbiter pool.
func (t Tuning) PartitionsArbiter() bool { return t.holds("PartitionsArbiter") }

// RealTimeEnablesRPS holds where receive packet steering is on unless the real-time hint is off.
func (t Tuning) RealTimeEnablesRPS() bool { return t.holds("RealTimeEnablesRPS") }

// PinsExec holds where CRI-O's exec_cpu_affinity is set.
func (t Tuning) PinsExec() bool { return t.holds("PinsExec") }

// YieldsToDRA holds where an annotation turns off the kubelet's CPU, memory and topology managers.
func (t Tuning) YieldsToDRA() bool { return t.holds("YieldsToDRA") }

// SetsStalldBackend holds where a profile has stalld read sched_debug.
func (t Tuning) SetsStalldBackend() bool { return t.holds("SetsStalldBackend") }

// HasDPDKCPUs holds where spec.cpu.ovsDpdk exists. The kubelet's reserved CPUs are then always respelled.
func (t Tuning) HasDPDKCPUs() bool { return t.holds("HasDPDKCPUs") }
