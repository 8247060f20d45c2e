apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  name: cluster
spec:
  cloudConfig:
    name: ''
  platformSpec:
    type: None
status:
  apiServerInternalURI: https://api-int.demo.example.com:6443
  apiServerURL: https://api.demo.example.com:6443
  controlPlaneTopology: HighlyAvailable
  cpuPartitioning: None
  etcdDiscoveryDomain: ''
  infrastructureName: demo-x7k2p
  infrastructureTopology: HighlyAvailable
  platform: KubeVirt
  platformStatus:
    type: KubeVirt
