apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - contents: {source: 'data:,x'}
        path: /a
      - contents: {source: 'data:,x'}
        path: /b
      - contents: {source: 'data:,x'}
        path: /c
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 51-a
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      directories:
      - {path: /b}
      links:
      - {path: /a, target: /x}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 52-a
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - append:
        - {source: 'data:,y'}
        contents: {source: 'data:,2'}
        path: /a
      - contents: {source: 'data:,x'}
        overwrite: false
        path: /c
        user: {id: 0}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: '53'
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - append:
        - {source: 'data:,z'}
        mode: 384
        path: /c
