apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: worker}
spec:
  containerRuntimeConfig: {overlaySize: 016Gi, logSizeMax: 1.5e4}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: master}
spec:
  containerRuntimeConfig: {overlaySize: 0.5Ti, logSizeMax: -1}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/master: ''}
