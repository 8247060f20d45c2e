apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: Proxy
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
    resourceVersion: "264"
    uid: 35e26838-0000-4000-8000-000000000000
  spec:
    httpProxy: http://proxy.example.com:3128
    trustedCA:
      name: ""
  status:
    httpProxy: http://proxy.example.com:3128
    noProxy: .cluster.local,localhost
kind: List
metadata:
  resourceVersion: ""
