apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "6820"
    uid: 51d66be4-0000-4000-8000-000000000000
  spec:
    cloudConfig:
      name: ""
    platformSpec:
      type: None
  status:
    apiServerInternalURI: https://api-int.demo.example.com:6443
    apiServerURL: https://api.demo.example.com:6443
    controlPlaneTopology: HighlyAvailable
    cpuPartitioning: None
    etcdDiscoveryDomain: ""
    infrastructureName: demo-x7k2p
    infrastructureTopology: HighlyAvailable
    platform: None
    platformStatus:
      type: None
kind: List
metadata:
  resourceVersion: ""
