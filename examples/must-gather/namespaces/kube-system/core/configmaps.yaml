apiVersion: v1
items:
- apiVersion: v1
  data:
    install-config: |
      apiVersion: v1
      baseDomain: example.com
      metadata:
        name: demo
  kind: ConfigMap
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
    name: cluster-config-v1
    namespace: kube-system
    resourceVersion: "997"
    uid: 046755a5-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    ca.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUXht6XWbWccsV5NZBc8BlxnYA6pEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHcm9vdC1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHcm9vdC1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABPGYqTdlMkZG
      f5VsNY4OhZwspgghs9vsqMJDDQ95ex55aChS+cnjRGb69emkaNNNM6Ajtjb4m9sy
      2Jb0xjYEG82jUzBRMB0GA1UdDgQWBBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAfBgNV
      HSMEGDAWgBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCh93LQkxIVXse+2k9vsoPlZOHW3kO+eqhsQ8eiSLKl
      eQIgfL4jQPV/qduK/1JNC8YUutIO2jfWUoOv6TmoKcCwHJE=
      -----END CERTIFICATE-----
  kind: ConfigMap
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
    name: root-ca
    namespace: kube-system
    resourceVersion: "6308"
    uid: 45436b64-0000-4000-8000-000000000000
kind: List
metadata:
  resourceVersion: ""
