apiVersion: v1
items:
- apiVersion: v1
  data:
    .dockerconfigjson: ODMgYnl0ZXMgbG9uZw==
  kind: Secret
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: pull-secret
    namespace: openshift-config
    resourceVersion: "934"
    uid: fa6b11e6-0000-4000-8000-000000000000
  type: kubernetes.io/dockerconfigjson
kind: List
metadata:
  resourceVersion: ""
