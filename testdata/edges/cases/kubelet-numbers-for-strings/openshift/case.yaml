apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  kubeletConfig:
    cpuManagerPolicyOptions: {full-pcpus-only: true}
    kubeReserved: {cpu: 0.5, memory: 1234567.891}
    systemReserved: {cpu: 1}
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
