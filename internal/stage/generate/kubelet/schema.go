package kubelet

// settings is a v1beta1 KubeletConfiguration. Three things about each field
// reach the hash: whether it is a pointer (a zero then counts as set), whether
// it is written when empty, and how its value is respelled.
type settings struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Since133

	Address                                   string              `json:"address,omitempty"`
	AllowedUnsafeSysctls                      []string            `json:"allowedUnsafeSysctls,omitempty"`
	Authentication                            authentication      `json:"authentication"`
	Authorization                             authorization       `json:"authorization"`
	CgroupDriver                              string              `json:"cgroupDriver,omitempty"`
	CgroupRoot                                string              `json:"cgroupRoot,omitempty"`
	CgroupsPerQOS                             *bool               `json:"cgroupsPerQOS,omitempty"`
	ClusterDNS                                []string            `json:"clusterDNS,omitempty"`
	ClusterDomain                             string              `json:"clusterDomain,omitempty"`
	ConfigMapAndSecretChangeDetectionStrategy string              `json:"configMapAndSecretChangeDetectionStrategy,omitempty"`
	ContainerLogMaxFiles                      *int32              `json:"containerLogMaxFiles,omitempty"`
	ContainerLogMaxSize                       string              `json:"containerLogMaxSize,omitempty"`
	ContainerLogMaxWorkers                    *int32              `json:"containerLogMaxWorkers,omitempty"`
	ContainerLogMonitorInterval               *duration           `json:"containerLogMonitorInterval,omitempty"`
	ContainerRuntimeEndpoint                  string              `json:"containerRuntimeEndpoint"`
	ContentType                               string              `json:"contentType,omitempty"`
	CPUCFSQuota                               *bool               `json:"cpuCFSQuota,omitempty"`
	CPUCFSQuotaPeriod                         *duration           `json:"cpuCFSQuotaPeriod,omitempty"`
	CPUManagerPolicy                          string              `json:"cpuManagerPolicy,omitempty"`
	CPUManagerPolicyOptions                   map[string]string   `json:"cpuManagerPolicyOptions,omitempty"`
	CPUManagerReconcilePeriod                 duration            `json:"cpuManagerReconcilePeriod"`
	EnableContentionProfiling                 bool                `json:"enableContentionProfiling,omitempty"`
	EnableControllerAttachDetach              *bool               `json:"enableControllerAttachDetach,omitempty"`
	EnableDebugFlagsHandler                   *bool               `json:"enableDebugFlagsHandler,omitempty"`
	EnableDebuggingHandlers                   *bool               `json:"enableDebuggingHandlers,omitempty"`
	EnableProfilingHandler                    *bool               `json:"enableProfilingHandler,omitempty"`
	EnableServer                              *bool               `json:"enableServer,omitempty"`
	EnableSystemLogHandler                    *bool               `json:"enableSystemLogHandler,omitempty"`
	EnableSystemLogQuery                      *bool               `json:"enableSystemLogQuery,omitempty"`
	EnforceNodeAllocatable                    []string            `json:"enforceNodeAllocatable,omitempty"`
	EventBurst                                int32               `json:"eventBurst,omitempty"`
	EventRecordQPS                            *int32              `json:"eventRecordQPS,omitempty"`
	EvictionHard                              map[string]string   `json:"evictionHard,omitempty"`
	EvictionMaxPodGracePeriod                 int32               `json:"evictionMaxPodGracePeriod,omitempty"`
	EvictionMinimumReclaim                    map[string]string   `json:"evictionMinimumReclaim,omitempty"`
	EvictionPressureTransitionPeriod          duration            `json:"evictionPressureTransitionPeriod"`
	EvictionSoft                              map[string]string   `json:"evictionSoft,omitempty"`
	EvictionSoftGracePeriod                   map[string]string   `json:"evictionSoftGracePeriod,omitempty"`
	FailCgroupV1                              *bool               `json:"failCgroupV1,omitempty"`
	FailSwapOn                                *bool               `json:"failSwapOn,omitempty"`
	FeatureGates                              map[string]bool     `json:"featureGates,omitempty"`
	FileCheckFrequency                        duration            `json:"fileCheckFrequency"`
	HairpinMode                               string              `json:"hairpinMode,omitempty"`
	HealthzBindAddress                        string              `json:"healthzBindAddress,omitempty"`
	HealthzPort                               *int32              `json:"healthzPort,omitempty"`
	HTTPCheckFrequency                        duration            `json:"httpCheckFrequency"`
	ImageGCHighThresholdPercent               *int32              `json:"imageGCHighThresholdPercent,omitempty"`
	ImageGCLowThresholdPercent                *int32              `json:"imageGCLowThresholdPercent,omitempty"`
	ImageMaximumGCAge                         duration            `json:"imageMaximumGCAge"`
	ImageMinimumGCAge                         duration            `json:"imageMinimumGCAge"`
	ImageServiceEndpoint                      string              `json:"imageServiceEndpoint,omitempty"`
	IptablesDropBit                           *int32              `json:"iptablesDropBit,omitempty"`
	IptablesMasqueradeBit                     *int32              `json:"iptablesMasqueradeBit,omitempty"`
	KernelMemcgNotification                   bool                `json:"kernelMemcgNotification,omitempty"`
	KubeAPIBurst                              int32               `json:"kubeAPIBurst,omitempty"`
	KubeAPIQPS                                *int32              `json:"kubeAPIQPS,omitempty"`
	KubeReserved                              map[string]string   `json:"kubeReserved,omitempty"`
	KubeReservedCgroup                        string              `json:"kubeReservedCgroup,omitempty"`
	KubeletCgroups                            string              `json:"kubeletCgroups,omitempty"`
	LocalStorageCapacityIsolation             *bool               `json:"localStorageCapacityIsolation,omitempty"`
	Logging                                   logging             `json:"logging"`
	MakeIPTablesUtilChains                    *bool               `json:"makeIPTablesUtilChains,omitempty"`
	MaxOpenFiles                              int64               `json:"maxOpenFiles,omitempty"`
	MaxParallelImagePulls                     *int32              `json:"maxParallelImagePulls,omitempty"`
	MaxPods                                   int32               `json:"maxPods,omitempty"`
	MemoryManagerPolicy                       string              `json:"memoryManagerPolicy,omitempty"`
	MemorySwap                                memorySwap          `json:"memorySwap"`
	MemoryThrottlingFactor                    *float64            `json:"memoryThrottlingFactor,omitempty"`
	NodeLeaseDurationSeconds                  int32               `json:"nodeLeaseDurationSeconds,omitempty"`
	NodeStatusMaxImages                       *int32              `json:"nodeStatusMaxImages,omitempty"`
	NodeStatusReportFrequency                 duration            `json:"nodeStatusReportFrequency"`
	NodeStatusUpdateFrequency                 duration            `json:"nodeStatusUpdateFrequency"`
	OOMScoreAdj                               *int32              `json:"oomScoreAdj,omitempty"`
	PodCIDR                                   string              `json:"podCIDR,omitempty"`
	PodLogsDir                                string              `json:"podLogsDir,omitempty"`
	PodPidsLimit                              *int64              `json:"podPidsLimit,omitempty"`
	PodsPerCore                               int32               `json:"podsPerCore,omitempty"`
	Port                                      int32               `json:"port,omitempty"`
	ProtectKernelDefaults                     bool                `json:"protectKernelDefaults,omitempty"`
	ProviderID                                string              `json:"providerID,omitempty"`
	QOSReserved                               map[string]string   `json:"qosReserved,omitempty"`
	ReadOnlyPort                              int32               `json:"readOnlyPort,omitempty"`
	RegisterNode                              *bool               `json:"registerNode,omitempty"`
	RegisterWithTaints                        []taint             `json:"registerWithTaints,omitempty"`
	RegistryBurst                             int32               `json:"registryBurst,omitempty"`
	RegistryPullQPS                           *int32              `json:"registryPullQPS,omitempty"`
	ReservedMemory                            []memoryReservation `json:"reservedMemory,omitempty"`
	ReservedSystemCPUs                        string              `json:"reservedSystemCPUs,omitempty"`
	ResolvConf                                *string             `json:"resolvConf,omitempty"`
	RotateCertificates                        bool                `json:"rotateCertificates,omitempty"`
	RunOnce                                   bool                `json:"runOnce,omitempty"`
	RuntimeRequestTimeout                     duration            `json:"runtimeRequestTimeout"`
	SeccompDefault                            *bool               `json:"seccompDefault,omitempty"`
	SerializeImagePulls                       *bool               `json:"serializeImagePulls,omitempty"`
	ServerTLSBootstrap                        bool                `json:"serverTLSBootstrap,omitempty"`
	ShowHiddenMetricsForVersion               string              `json:"showHiddenMetricsForVersion,omitempty"`
	ShutdownGracePeriod                       duration            `json:"shutdownGracePeriod"`
	ShutdownGracePeriodByPodPriority          []priorityGrace     `json:"shutdownGracePeriodByPodPriority,omitempty"`
	ShutdownGracePeriodCriticalPods           duration            `json:"shutdownGracePeriodCriticalPods"`
	StaticPodPath                             string              `json:"staticPodPath,omitempty"`
	StaticPodURL                              string              `json:"staticPodURL,omitempty"`
	StaticPodURLHeader                        map[string][]string `json:"staticPodURLHeader,omitempty"`
	StreamingConnectionIdleTimeout            duration            `json:"streamingConnectionIdleTimeout"`
	SyncFrequency                             duration            `json:"syncFrequency"`
	SystemCgroups                             string              `json:"systemCgroups,omitempty"`
	SystemReserved                            map[string]string   `json:"systemReserved,omitempty"`
	SystemReservedCgroup                      string              `json:"systemReservedCgroup,omitempty"`
	TLSCertFile                               string              `json:"tlsCertFile,omitempty"`
	TLSCipherSuites                           []string            `json:"tlsCipherSuites,omitempty"`
	TLSMinVersion                             string              `json:"tlsMinVersion,omitempty"`
	TLSPrivateKeyFile                         string              `json:"tlsPrivateKeyFile,omitempty"`
	TopologyManagerPolicy                     string              `json:"topologyManagerPolicy,omitempty"`
	TopologyManagerPolicyOptions              map[string]string   `json:"topologyManagerPolicyOptions,omitempty"`
	TopologyManagerScope                      string              `json:"topologyManagerScope,omitempty"`
	Tracing                                   *tracing            `json:"tracing,omitempty"`
	VolumePluginDir                           string              `json:"volumePluginDir,omitempty"`
	VolumeStatsAggPeriod                      duration            `json:"volumeStatsAggPeriod"`
}

// Since133 is the fields that Kubernetes 1.33 has and 1.31 lacks. It is exported
// only so that the merge library sees into it.
type Since133 struct {
	CrashLoopBackOff                       *crashLoopBackOff `json:"crashLoopBackOff,omitempty"`
	ImagePullCredentialsVerificationPolicy string            `json:"imagePullCredentialsVerificationPolicy,omitempty"`
	MergeDefaultEvictionSettings           *bool             `json:"mergeDefaultEvictionSettings,omitempty"`
	PreloadedImagesVerificationAllowlist   []string          `json:"preloadedImagesVerificationAllowlist,omitempty"`
	SingleProcessOOMKill                   *bool             `json:"singleProcessOOMKill,omitempty"`
	UserNamespaces                         *userNamespaces   `json:"userNamespaces,omitempty"`
}

type authentication struct {
	Anonymous struct {
		Enabled *bool `json:"enabled,omitempty"`
	} `json:"anonymous"`
	Webhook struct {
		CacheTTL duration `json:"cacheTTL"`
		Enabled  *bool    `json:"enabled,omitempty"`
	} `json:"webhook"`
	X509 struct {
		ClientCAFile string `json:"clientCAFile,omitempty"`
	} `json:"x509"`
}

type authorization struct {
	Mode    string `json:"mode,omitempty"`
	Webhook struct {
		CacheAuthorizedTTL   duration `json:"cacheAuthorizedTTL"`
		CacheUnauthorizedTTL duration `json:"cacheUnauthorizedTTL"`
	} `json:"webhook"`
}

type crashLoopBackOff struct {
	MaxContainerRestartPeriod *duration `json:"maxContainerRestartPeriod,omitempty"`
}

type logging struct {
	FlushFrequency flushFrequency `json:"flushFrequency"`
	Format         string         `json:"format,omitempty"`
	Options        struct {
		JSON logRouting `json:"json"`
		Text logRouting `json:"text"`
	} `json:"options"`
	Verbosity uint32 `json:"verbosity"`
	VModule   []struct {
		FilePattern string `json:"filePattern"`
		Verbosity   uint32 `json:"verbosity"`
	} `json:"vmodule,omitempty"`
}

type logRouting struct {
	InfoBufferSize amount `json:"infoBufferSize"`
	SplitStream    bool   `json:"splitStream,omitempty"`
}

type memoryReservation struct {
	Limits   map[string]amount `json:"limits"`
	NumaNode int32             `json:"numaNode"`
}

type memorySwap struct {
	SwapBehavior string `json:"swapBehavior,omitempty"`
}

type priorityGrace struct {
	Priority                   int32 `json:"priority"`
	ShutdownGracePeriodSeconds int64 `json:"shutdownGracePeriodSeconds"`
}

type taint struct {
	Effect    string `json:"effect"`
	Key       string `json:"key"`
	TimeAdded string `json:"timeAdded,omitempty"`
	Value     string `json:"value,omitempty"`
}

type tracing struct {
	Endpoint               *string `json:"endpoint,omitempty"`
	SamplingRatePerMillion *int32  `json:"samplingRatePerMillion,omitempty"`
}

type userNamespaces struct {
	IDsPerPod *int64 `json:"idsPerPod,omitempty"`
}
