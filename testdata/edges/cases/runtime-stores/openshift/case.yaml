apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata: {name: r}
spec:
  containerRuntimeConfig:
    additionalArtifactStores:
    - {path: /c}
    additionalImageStores:
    - {path: /b}
    additionalLayerStores:
    - {path: /a}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
