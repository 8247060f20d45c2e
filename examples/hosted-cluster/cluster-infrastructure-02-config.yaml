apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  creationTimestamp: null
  name: cluster
spec:
  cloudConfig:
    name: ""
  platformSpec:
    type: KubeVirt
status:
  apiServerInternalURI: https://api.hosted.example.com:6443
  apiServerURL: https://api.hosted.example.com:6443
  controlPlaneTopology: External
  etcdDiscoveryDomain: hosted.example.com
  infrastructureName: hosted-x7k2p
  infrastructureTopology: HighlyAvailable
  platform: KubeVirt
  platformStatus:
    type: KubeVirt
