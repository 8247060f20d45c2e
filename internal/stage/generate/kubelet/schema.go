package kubelet

// settings is a v1beta1 KubeletConfiguration. Four things about each field reach the hash: whether it is a pointer (a
// zero then counts as set), whether it is written when empty, how its value is respelled, and, in JSON, its place.
type settings struct {
	Kind                string              `json:"kind"`
	APIVersion          string              `json:"apiVersion"`
	EnableServer        *bool               `json:"enableServer,omitempty"`
	StaticPodPath       string              `json:"staticPodPath,omitempty"`
	PodLogsDir          string              `json:"podLogsDir,omitempty"`
	SyncFrequency       duration            `json:"syncFrequency"`
	FileCheckFrequency  duration            `json:"fileCheckFrequency"`
	HTTPCheckFrequency  duration            `json:"httpCheckFrequency"`
	StaticPodURL        string              `json:"staticPodURL,omitempty"`
	StaticPodURLHeader  map[string][]string `json:"staticPodURLHeader,omitempty"`
	Address             string              `json:"address,omitempty"`
	Port                int32               `json:"port,omitempty"`
	ReadOnlyPort        int32               `json:"readOnlyPort,omitempty"`
	TLSCertFile         string              `json:"tlsCertFile,omitempty"`
	TLSPrivateKeyFile   string              `json:"tlsPrivateKeyFile,omitempty"`
	TLSCipherSuites     []string            `json:"tlsCipherSuites,omitempty"`
	TLSCurvePreferences []int32             `json:"tlsCurvePreferences,omitempty"`
	TLSMinVersion       string              `json:"tlsMinVersion,omitempty"`
	RotateCertificates  bool                `json:"rotateCertificates,omitempty"`
	ServerTLSBootstrap  bool                `json:"serverTLSBootstrap,omitempty"`
	Authentication      authentication      `json:"authentication"`
	Authorization       authorization       `json:"authorization"`
	RegistryPullQPS     *int32              `json:"registryPullQPS,omitempty"`
	RegistryBurst       int32               `json:"registryBurst,omitempty"`

	ImagePullCredentialsVerificationPolicy string   `json:"imagePullCredentialsVerificationPolicy,omitempty"`
	PreloadedImagesVerificationAllowlist   []string `json:"preloadedImagesVerificationAllowlist,omitempty"`

	EventRecordQPS            *int32   `json:"eventRecordQPS,omitempty"`
	EventBurst                int32    `json:"eventBurst,omitempty"`
	EnableDebuggingHandlers   *bool    `json:"enableDebuggingHandlers,omitempty"`
	EnableContentionProfiling bool     `json:"enableContentionProfiling,omitempty"`
	HealthzPort               *int32   `json:"healthzPort,omitempty"`
	HealthzBindAddress        string   `json:"healthzBindAddress,omitempty"`
	OOMScoreAdj               *int32   `json:"oomScoreAdj,omitempty"`
	ClusterDomain             string   `json:"clusterDomain,omitempty"`
	ClusterDNS                []string `json:"clusterDNS,omitempty"`

	StreamingConnectionIdleTimeout duration `json:"streamingConnectionIdleTimeout"`

	NodeStatusUpdateFrequency duration  `json:"nodeStatusUpdateFrequency"`
	NodeStatusReportFrequency duration  `json:"nodeStatusReportFrequency"`
	NodeLeaseDurationSeconds  int32     `json:"nodeLeaseDurationSeconds,omitempty"`
	ImageMinimumGCAge         duration  `json:"imageMinimumGCAge"`
	ImageMaximumGCAge         *duration `json:"imageMaximumGCAge,omitempty"`

	ImageGCHighThresholdPercent *int32 `json:"imageGCHighThresholdPercent,omitempty"`

	ImageGCLowThresholdPercent *int32            `json:"imageGCLowThresholdPercent,omitempty"`
	VolumeStatsAggPeriod       duration          `json:"volumeStatsAggPeriod"`
	KubeletCgroups             string            `json:"kubeletCgroups,omitempty"`
	SystemCgroups              string            `json:"systemCgroups,omitempty"`
	CgroupRoot                 string            `json:"cgroupRoot,omitempty"`
	CgroupsPerQOS              *bool             `json:"cgroupsPerQOS,omitempty"`
	CgroupDriver               string            `json:"cgroupDriver,omitempty"`
	CPUManagerPolicy           string            `json:"cpuManagerPolicy,omitempty"`
	SingleProcessOOMKill       *bool             `json:"singleProcessOOMKill,omitempty"`
	CPUManagerPolicyOptions    map[string]string `json:"cpuManagerPolicyOptions,omitempty"`
	CPUManagerReconcilePeriod  duration          `json:"cpuManagerReconcilePeriod"`
	MemoryManagerPolicy        string            `json:"memoryManagerPolicy,omitempty"`
	TopologyManagerPolicy      string            `json:"topologyManagerPolicy,omitempty"`
	TopologyManagerScope       string            `json:"topologyManagerScope,omitempty"`

	TopologyManagerPolicyOptions map[string]string `json:"topologyManagerPolicyOptions,omitempty"`

	QOSReserved             map[string]string `json:"qosReserved,omitempty"`
	RuntimeRequestTimeout   duration          `json:"runtimeRequestTimeout"`
	HairpinMode             string            `json:"hairpinMode,omitempty"`
	MaxPods                 int32             `json:"maxPods,omitempty"`
	PodCIDR                 string            `json:"podCIDR,omitempty"`
	PodPidsLimit            *int64            `json:"podPidsLimit,omitempty"`
	ResolvConf              *string           `json:"resolvConf,omitempty"`
	RunOnce                 bool              `json:"runOnce,omitempty"`
	CPUCFSQuota             *bool             `json:"cpuCFSQuota,omitempty"`
	CPUCFSQuotaPeriod       *duration         `json:"cpuCFSQuotaPeriod,omitempty"`
	NodeStatusMaxImages     *int32            `json:"nodeStatusMaxImages,omitempty"`
	MaxOpenFiles            int64             `json:"maxOpenFiles,omitempty"`
	ContentType             string            `json:"contentType,omitempty"`
	KubeAPIQPS              *int32            `json:"kubeAPIQPS,omitempty"`
	KubeAPIBurst            int32             `json:"kubeAPIBurst,omitempty"`
	SerializeImagePulls     *bool             `json:"serializeImagePulls,omitempty"`
	MaxParallelImagePulls   *int32            `json:"maxParallelImagePulls,omitempty"`
	EvictionHard            map[string]string `json:"evictionHard,omitempty"`
	EvictionSoft            map[string]string `json:"evictionSoft,omitempty"`
	EvictionSoftGracePeriod map[string]string `json:"evictionSoftGracePeriod,omitempty"`

	EvictionPressureTransitionPeriod duration `json:"evictionPressureTransitionPeriod"`

	EvictionMaxPodGracePeriod int32             `json:"evictionMaxPodGracePeriod,omitempty"`
	EvictionMinimumReclaim    map[string]string `json:"evictionMinimumReclaim,omitempty"`

	MergeDefaultEvictionSettings *bool `json:"mergeDefaultEvictionSettings,omitempty"`

	PodsPerCore int32 `json:"podsPerCore,omitempty"`

	EnableControllerAttachDetach *bool `json:"enableControllerAttachDetach,omitempty"`

	ProtectKernelDefaults  bool            `json:"protectKernelDefaults,omitempty"`
	MakeIPTablesUtilChains *bool           `json:"makeIPTablesUtilChains,omitempty"`
	IptablesMasqueradeBit  *int32          `json:"iptablesMasqueradeBit,omitempty"`
	IptablesDropBit        *int32          `json:"iptablesDropBit,omitempty"`
	FeatureGates           map[string]bool `json:"featureGates,omitempty"`
	FailSwapOn             *bool           `json:"failSwapOn,omitempty"`
	MemorySwap             memorySwap      `json:"memorySwap"`
	ContainerLogMaxSize    string          `json:"containerLogMaxSize,omitempty"`
	ContainerLogMaxFiles   *int32          `json:"containerLogMaxFiles,omitempty"`
	ContainerLogMaxWorkers *int32          `json:"containerLogMaxWorkers,omitempty"`

	ContainerLogMonitorInterval               *duration `json:"containerLogMonitorInterval,omitempty"`
	ConfigMapAndSecretChangeDetectionStrategy string    `json:"configMapAndSecretChangeDetectionStrategy,omitempty"`

	SystemReserved     map[string]string `json:"systemReserved,omitempty"`
	KubeReserved       map[string]string `json:"kubeReserved,omitempty"`
	ReservedSystemCPUs string            `json:"reservedSystemCPUs,omitempty"`

	ShowHiddenMetricsForVersion string `json:"showHiddenMetricsForVersion,omitempty"`

	SystemReservedCgroup    string   `json:"systemReservedCgroup,omitempty"`
	KubeReservedCgroup      string   `json:"kubeReservedCgroup,omitempty"`
	EnforceNodeAllocatable  []string `json:"enforceNodeAllocatable,omitempty"`
	AllowedUnsafeSysctls    []string `json:"allowedUnsafeSysctls,omitempty"`
	VolumePluginDir         string   `json:"volumePluginDir,omitempty"`
	ProviderID              string   `json:"providerID,omitempty"`
	KernelMemcgNotification bool     `json:"kernelMemcgNotification,omitempty"`
	Logging                 logging  `json:"logging"`
	EnableSystemLogHandler  *bool    `json:"enableSystemLogHandler,omitempty"`
	EnableSystemLogQuery    *bool    `json:"enableSystemLogQuery,omitempty"`
	ShutdownGracePeriod     duration `json:"shutdownGracePeriod"`

	ShutdownGracePeriodCriticalPods  duration        `json:"shutdownGracePeriodCriticalPods"`
	ShutdownGracePeriodByPodPriority []priorityGrace `json:"shutdownGracePeriodByPodPriority,omitempty"`

	CrashLoopBackOff        *crashLoopBackOff   `json:"crashLoopBackOff,omitempty"`
	ReservedMemory          []memoryReservation `json:"reservedMemory,omitempty"`
	EnableProfilingHandler  *bool               `json:"enableProfilingHandler,omitempty"`
	EnableDebugFlagsHandler *bool               `json:"enableDebugFlagsHandler,omitempty"`
	SeccompDefault          *bool               `json:"seccompDefault,omitempty"`
	MemoryThrottlingFactor  *float64            `json:"memoryThrottlingFactor,omitempty"`
	MemoryReservationPolicy string              `json:"memoryReservationPolicy,omitempty"`
	RegisterWithTaints      []taint             `json:"registerWithTaints,omitempty"`
	RegisterNode            *bool               `json:"registerNode,omitempty"`
	Tracing                 *tracing            `json:"tracing,omitempty"`

	LocalStorageCapacityIsolation *bool `json:"localStorageCapacityIsolation,omitempty"`

	ContainerRuntimeEndpoint string          `json:"containerRuntimeEndpoint"`
	ImageServiceEndpoint     string          `json:"imageServiceEndpoint,omitempty"`
	FailCgroupV1             *bool           `json:"failCgroupV1,omitempty"`
	UserNamespaces           *userNamespaces `json:"userNamespaces,omitempty"`
}

type authentication struct {
	X509 struct {
		ClientCAFile string `json:"clientCAFile,omitempty"`
	} `json:"x509"`
	Webhook struct {
		Enabled  *bool    `json:"enabled,omitempty"`
		CacheTTL duration `json:"cacheTTL"`
	} `json:"webhook"`
	Anonymous struct {
		Enabled *bool `json:"enabled,omitempty"`
	} `json:"anonymous"`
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
	Format         string         `json:"format,omitempty"`
	FlushFrequency flushFrequency `json:"flushFrequency"`
	Verbosity      uint32         `json:"verbosity"`
	VModule        []struct {
		FilePattern string `json:"filePattern"`
		Verbosity   uint32 `json:"verbosity"`
	} `json:"vmodule,omitempty"`
	Options struct {
		Text *logRouting `json:"text,omitempty"`
		JSON logRouting  `json:"json"`
	} `json:"options"`
}

type logRouting struct {
	SplitStream    bool   `json:"splitStream,omitempty"`
	InfoBufferSize amount `json:"infoBufferSize"`
}

type memoryReservation struct {
	NumaNode int32             `json:"numaNode"`
	Limits   map[string]amount `json:"limits"`
}

type memorySwap struct {
	SwapBehavior string `json:"swapBehavior,omitempty"`
}

type priorityGrace struct {
	Priority                   int32 `json:"priority"`
	ShutdownGracePeriodSeconds int64 `json:"shutdownGracePeriodSeconds"`
}

type taint struct {
	Key       string     `json:"key"`
	Value     string     `json:"value,omitempty"`
	Effect    string     `json:"effect"`
	TimeAdded *timestamp `json:"timeAdded,omitempty"`
}

type tracing struct {
	Endpoint               *string `json:"endpoint,omitempty"`
	SamplingRatePerMillion *int32  `json:"samplingRatePerMillion,omitempty"`
}

type userNamespaces struct {
	IDsPerPod *int64 `json:"idsPerPod,omitempty"`
}
