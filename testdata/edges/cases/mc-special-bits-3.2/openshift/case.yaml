apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      directories:
      - {mode: 755, path: /d}
      files:
      - contents: {source: 'data:,x'}
        mode: 644
        path: /a
      - contents: {source: 'data:,x'}
        mode: 2541
        path: /b
