apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: empty
  annotations:
    kubeletconfig.experimental: |
      {"reservedMemory": [], "kubeReserved": {"memory": "0"}, "systemReserved": {"memory": "0"},
       "evictionHard": {"memory.available": "0%"}}
spec:
  nodeSelector: {node-role.kubernetes.io/worker: ""}
  cpu: {reserved: 0-1, isolated: 2-7}
  numa: {topologyPolicy: restricted}
