apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 2.1.0}
    storage:
      files:
      - contents: {source: 'data:,1'}
        filesystem: root
        mode: 420
        path: /a
