apiVersion: v1
items:
- apiVersion: operator.openshift.io/v1
  kind: Etcd
  metadata:
    annotations:
      release.openshift.io/create-only: "true"
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: operator.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "473"
    uid: 276e9c99-0000-4000-8000-000000000000
  spec:
    managementState: Managed
kind: List
metadata:
  resourceVersion: ""
