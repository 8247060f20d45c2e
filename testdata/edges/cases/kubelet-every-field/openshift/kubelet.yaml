apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
  kubeletConfig:
    enableServer: true
    podLogsDir: "a<&>é"
    syncFrequency: 90s
    fileCheckFrequency: 90s
    httpCheckFrequency: 90s
    staticPodURL: "a<&>é"
    staticPodURLHeader: {a: [b]}
    address: "a<&>é"
    port: 7
    readOnlyPort: 7
    tlsCertFile: "a<&>é"
    tlsPrivateKeyFile: "a<&>é"
    tlsCipherSuites: [b, a]
    tlsCurvePreferences: [29, 23]
    tlsMinVersion: "a<&>é"
    rotateCertificates: true
    serverTLSBootstrap: true
    authentication: {anonymous: {enabled: true}, webhook: {enabled: false, cacheTTL: 1h}, x509: {clientCAFile: /a}}
    authorization: {mode: Webhook, webhook: {cacheAuthorizedTTL: 1m, cacheUnauthorizedTTL: 2m}}
    registryPullQPS: 8
    registryBurst: 7
    imagePullCredentialsVerificationPolicy: "a<&>é"
    preloadedImagesVerificationAllowlist: [b, a]
    eventRecordQPS: 8
    eventBurst: 7
    enableDebuggingHandlers: true
    enableContentionProfiling: true
    healthzPort: 8
    healthzBindAddress: "a<&>é"
    oomScoreAdj: 8
    streamingConnectionIdleTimeout: 90s
    nodeStatusUpdateFrequency: 90s
    nodeStatusReportFrequency: 90s
    nodeLeaseDurationSeconds: 7
    imageMinimumGCAge: 90s
    imageMaximumGCAge: 1500ms
    imageGCHighThresholdPercent: 8
    imageGCLowThresholdPercent: 8
    volumeStatsAggPeriod: 90s
    kubeletCgroups: "a<&>é"
    systemCgroups: "a<&>é"
    cgroupRoot: "a<&>é"
    cgroupsPerQOS: true
    cpuManagerPolicy: "a<&>é"
    singleProcessOOMKill: true
    cpuManagerPolicyOptions: {b: x, a: z}
    cpuManagerReconcilePeriod: 90s
    memoryManagerPolicy: "a<&>é"
    topologyManagerPolicy: "a<&>é"
    topologyManagerScope: "a<&>é"
    topologyManagerPolicyOptions: {b: x, a: z}
    qosReserved: {b: x, a: z}
    runtimeRequestTimeout: 90s
    hairpinMode: "a<&>é"
    maxPods: 7
    podCIDR: "a<&>é"
    podPidsLimit: 10
    resolvConf: x
    runOnce: true
    cpuCFSQuota: true
    cpuCFSQuotaPeriod: 1500ms
    nodeStatusMaxImages: 8
    maxOpenFiles: 9
    contentType: "a<&>é"
    kubeAPIQPS: 8
    kubeAPIBurst: 7
    serializeImagePulls: true
    maxParallelImagePulls: 8
    evictionHard: {b: x, a: z}
    evictionSoft: {b: x, a: z}
    evictionSoftGracePeriod: {b: x, a: z}
    evictionPressureTransitionPeriod: 90s
    evictionMaxPodGracePeriod: 7
    evictionMinimumReclaim: {b: x, a: z}
    mergeDefaultEvictionSettings: true
    podsPerCore: 7
    enableControllerAttachDetach: true
    protectKernelDefaults: true
    makeIPTablesUtilChains: true
    iptablesMasqueradeBit: 8
    iptablesDropBit: 8
    containerLogMaxSize: "a<&>é"
    containerLogMaxFiles: 8
    containerLogMaxWorkers: 8
    containerLogMonitorInterval: 1500ms
    configMapAndSecretChangeDetectionStrategy: "a<&>é"
    systemReserved: {b: x, a: z}
    kubeReserved: {b: x, a: z}
    reservedSystemCPUs: "a<&>é"
    showHiddenMetricsForVersion: "a<&>é"
    systemReservedCgroup: "a<&>é"
    kubeReservedCgroup: "a<&>é"
    enforceNodeAllocatable: [b, a]
    allowedUnsafeSysctls: [b, a]
    volumePluginDir: "a<&>é"
    providerID: "a<&>é"
    kernelMemcgNotification: true
    logging:
      format: json
      flushFrequency: 5000
      verbosity: 2
      vmodule: [{filePattern: a, verbosity: 1}]
      options: {text: {splitStream: true, infoBufferSize: 1Ki}, json: {splitStream: true}}
    enableSystemLogHandler: true
    enableSystemLogQuery: true
    shutdownGracePeriod: 90s
    shutdownGracePeriodCriticalPods: 90s
    shutdownGracePeriodByPodPriority: [{priority: 1, shutdownGracePeriodSeconds: 2}]
    crashLoopBackOff: {maxContainerRestartPeriod: 90s}
    reservedMemory: [{numaNode: 1, limits: {memory: 1Gi}}]
    enableProfilingHandler: true
    enableDebugFlagsHandler: true
    seccompDefault: true
    memoryThrottlingFactor: 0.25
    memoryReservationPolicy: "a<&>é"
    registerWithTaints: [{key: a, value: b, effect: NoSchedule, timeAdded: "2026-01-02T03:04:05+02:00"}]
    registerNode: true
    tracing: {endpoint: a, samplingRatePerMillion: 1}
    localStorageCapacityIsolation: true
    containerRuntimeEndpoint: "a<&>é"
    imageServiceEndpoint: "a<&>é"
    failCgroupV1: true
    userNamespaces: {idsPerPod: 65536}
