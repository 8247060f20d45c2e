apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: empty
  annotations:
    kubeletconfig.experimental: '{"reservedMemory": []}'
spec:
  nodeSelector: {node-role.kubernetes.io/worker: ""}
  cpu: {reserved: 0-1, isolated: 2-7}
  numa: {topologyPolicy: restricted}
