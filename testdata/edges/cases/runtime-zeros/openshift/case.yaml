apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: r}
spec:
  containerRuntimeConfig: {logLevel: trace, logSizeMax: '0', overlaySize: 1.5Gi, pidsLimit: 0}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
