apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: r}
spec:
  containerRuntimeConfig: {logSizeMax: 100000, overlaySize: 8000M}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
