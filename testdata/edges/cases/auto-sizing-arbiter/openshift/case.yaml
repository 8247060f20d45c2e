apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 40-sizing
  labels: {machineconfiguration.openshift.io/role: arbiter}
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - {path: /etc/node-sizing-enabled.env, mode: 420, contents: {source: 'data:,NODE_SIZING_ENABLED%3Dtrue'}}
