apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata:
  name: masters
spec:
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/master: ""}
  autoSizingReserved: true
  logLevel: 1
  kubeletConfig:
    maxPods: 77
---
apiVersion: machineconfiguration.openshift.io/v1
kind: ContainerRuntimeConfig
metadata:
  name: masters
spec:
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/master: ""}
  containerRuntimeConfig:
    defaultRuntime: runc
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-master-agent
  labels: {machineconfiguration.openshift.io/role: master}
spec:
  config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - path: /etc/agent/agent.conf
        mode: 420
        contents: {source: "data:,region%3Dinfra%0A"}
