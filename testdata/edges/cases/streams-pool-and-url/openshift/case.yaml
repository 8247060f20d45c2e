apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-case
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  osImageURL: example.com/os@sha256:1111111111111111111111111111111111111111111111111111111111111111
