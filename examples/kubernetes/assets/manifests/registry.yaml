apiVersion: config.openshift.io/v1
kind: ImageTagMirrorSet
metadata:
  name: demo
spec:
  imageTagMirrors:
  - source: quay.example.com/demo
    mirrors: [mirror.demo.example.com:5000/demo]
---
apiVersion: v1
kind: Secret
metadata:
  name: pull-secret
  namespace: openshift-config
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {"mirror.demo.example.com:5000": {"auth": "bm9kZTptYWRlLXVw"}}}'
---
# The CA of the mirror's certificate.
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-ca-bundle
  namespace: openshift-config
data:
  ca-bundle.crt: |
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
