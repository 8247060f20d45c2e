apiVersion: machineconfiguration.openshift.io/v1
kind: MachineOSConfig
metadata:
  annotations: {machineconfiguration.openshift.io/pre-built-image: 'a.io/b@sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb'}
  name: worker
spec:
  machineConfigPool: {name: worker}
