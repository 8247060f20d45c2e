apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: worker}
spec:
  containerRuntimeConfig: {overlaySize: 010Gi, logSizeMax: '+16Ki'}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: master}
spec:
  containerRuntimeConfig: {overlaySize: '+1.500G'}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/master: ''}
