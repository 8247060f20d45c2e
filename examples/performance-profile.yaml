apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: low-latency
spec:
  nodeSelector:
    node-role.kubernetes.io/worker: ""
  cpu:
    reserved: 0-1
    isolated: 2-3
  realTimeKernel:
    enabled: true
