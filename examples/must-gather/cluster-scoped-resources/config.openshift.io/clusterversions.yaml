apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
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
    name: version
    resourceVersion: "63"
    uid: 4413105f-0000-4000-8000-000000000000
  spec:
    channel: stable
  status:
    desired:
      image: quay.example.com/ocp/release@sha256:0000000000000000000000000000000000000000000000000000000000000000
      version: 4.20.30
kind: List
metadata:
  resourceVersion: ""
