apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: Node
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
    resourceVersion: "6706"
    uid: 2e8c7422-0000-4000-8000-000000000000
  spec: {}
kind: List
metadata:
  resourceVersion: ""
