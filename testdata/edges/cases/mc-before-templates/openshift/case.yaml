apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 00-a
spec:
  baseOSExtensionsContainerImage: c/d
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - contents: {compression: '', source: 'data:,a'}
        path: /a
  osImageURL: a/b
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: zz
spec: {kernelType: default}
