apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  kubeletConfig:
    apiVersion: other
    authentication:
      anonymous: {enabled: true}
      webhook: {cacheTTL: 1h}
    bogus: 1
    cpuCFSQuotaPeriod: 0s
    crashLoopBackOff: {maxContainerRestartPeriod: 90s}
    enableSystemLogQuery: false
    evictionHard: {}
    kind: Other
    kubeAPIQPS: 0
    logging:
      flushFrequency: 5s
      format: json
      options:
        json: {infoBufferSize: 1Ki, splitStream: true}
      verbosity: 3
      vmodule:
      - {filePattern: a, verbosity: 1}
    maxpods: 7
    memoryThrottlingFactor: 0.9
    podPidsLimit: 0
    registerWithTaints:
    - {effect: NoSchedule, key: a}
    reservedMemory:
    - limits:
        a: 1000
        b: '0.5'
        c: "1e3"
        d: 1.500G
        e: 100Ki
        f: 0.1Ki
        g: "12e6"
        hugepages-1Gi: 1024Mi
        memory: 1.5Gi
      numaNode: 0
    resolvConf: ''
    shutdownGracePeriodByPodPriority:
    - {priority: 0, shutdownGracePeriodSeconds: 3}
    singleProcessOOMKill: false
    staticPodURLHeader:
      a: [b]
    systemReserved: {pid: '1000'}
    tracing: {}
    userNamespaces: {idsPerPod: 65536}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
