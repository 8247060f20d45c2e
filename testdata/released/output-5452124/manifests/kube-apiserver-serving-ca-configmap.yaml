apiVersion: v1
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
  annotations:
    openshift.io/owning-component: Machine Config Operator
  name: initial-kube-apiserver-server-ca
  namespace: openshift-config
