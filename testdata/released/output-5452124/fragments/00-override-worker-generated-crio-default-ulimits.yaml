apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 00-override-worker-generated-crio-default-ulimits
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: ""
