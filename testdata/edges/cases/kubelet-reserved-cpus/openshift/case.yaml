apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  kubeletConfig:
    enforceNodeAllocatable: [system-reserved, kube-reserved]
    logging: {flushFrequency: 5000}
    reservedSystemCPUs: 0-1
    systemReservedCgroup: /system.slice
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
