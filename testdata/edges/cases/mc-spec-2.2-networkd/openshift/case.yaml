apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 2.2.0}
    networkd:
      units:
      - {contents: '', name: a.network}
