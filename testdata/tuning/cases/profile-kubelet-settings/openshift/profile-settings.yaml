apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: settings
  annotations:
    kubeletconfig.experimental: |
      {"maxPods": 300, "protectKernelDefaults": false, "imageMinimumGCAge": "300s", "cpuManagerPolicy": "none",
       "kubeReserved": {"memory": "1G", "cpu": "1"}, "systemReserved": {"memory": "1.5Gi"},
       "cpuManagerPolicyOptions": {"full-pcpus-only": "false"}, "serializeImagePulls": true, "kubeAPIQPS": 0}
spec:
  nodeSelector: {node-role.kubernetes.io/worker: ""}
  cpu: {reserved: "3,0,1,2", isolated: 4-15}
  numa: {topologyPolicy: single-numa-node}
