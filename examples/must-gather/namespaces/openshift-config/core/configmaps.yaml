apiVersion: v1
items:
- apiVersion: v1
  data:
    ca-bundle.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUNWfQnDgB3GKXPKFlMLkqwXzcVWEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHa3ViZS1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHa3ViZS1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABJjJYu2mwKzt
      LTwxsQ6bbdlv9ekBws1y3rb1qtCK8sUXNS11pddOCMWRkYnnP6rWxIs2OXnCqHBH
      50aSmq0nlOOjUzBRMB0GA1UdDgQWBBTlyxFUhfdgRDdEAgbu8snkM881eTAfBgNV
      HSMEGDAWgBTlyxFUhfdgRDdEAgbu8snkM881eTAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCCUUJ2fCR5I8KYAdGtaAMJirdZRiHVKlQhdOzZuDQ6
      jQIgb/gUTwFGOOdDA3yDmjGP5YS7If/Kt+9/DKuwaCbkNic=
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
    name: initial-kube-apiserver-server-ca
    namespace: openshift-config
    resourceVersion: "8923"
    uid: db7e2b4b-0000-4000-8000-000000000000
kind: List
metadata:
  resourceVersion: ""
