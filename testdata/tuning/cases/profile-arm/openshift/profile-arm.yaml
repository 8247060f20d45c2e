apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: arm
spec:
  nodeSelector: {node-role.kubernetes.io/worker: ""}
  cpu: {reserved: 0-1, isolated: 2-63}
  kernelPageSize: 64k
  hugepages:
    pages:
    - {size: 512M, count: 4, node: 0}
    - {size: 16G, count: 1, node: 1}
    - {size: 2M, count: 128}
