apiVersion: config.openshift.io/v1
kind: Node
metadata: {name: cluster}
spec: {workerLatencyProfile: LowUpdateSlowReaction}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  kubeletConfig: {maxPods: 3}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
