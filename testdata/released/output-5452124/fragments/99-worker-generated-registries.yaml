apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 99-worker-generated-registries
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      version: 3.5.0
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: ""
