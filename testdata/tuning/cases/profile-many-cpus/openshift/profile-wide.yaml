apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: wide
  annotations:
    performance.openshift.io/enable-rps: enable
    performance.openshift.io/enable-physical-dev-rps: "true"
    kubeletconfig.experimental: '{"reservedMemory": [{"numaNode": 1, "limits": {"memory": "1126400Ki"}}]}'
spec:
  nodeSelector: {node-role.kubernetes.io/worker: ""}
  cpu: {reserved: "0,256-257", isolated: 1-255, offlined: ""}
  numa: {topologyPolicy: restricted}
