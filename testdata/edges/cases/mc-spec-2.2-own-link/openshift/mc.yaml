apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-a
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  config:
    ignition: {version: 2.2.0}
    storage:
      files:
      - {filesystem: root, path: /l/a, mode: 420}
      links: [{filesystem: root, path: /l, target: /t}]
