apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-a
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  config:
    ignition: {version: 2.0.0}
    storage:
      files:
      - {filesystem: root, path: /a, mode: 420, contents: {source: 'data:,a'}}
    systemd:
      units:
      - {name: a.service, contents: '[Unit]'}
