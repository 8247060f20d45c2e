apiVersion: config.openshift.io/v1
kind: ClusterImagePolicy
metadata: {name: a}
spec:
  policy:
    rootOfTrust:
      pki:
        caIntermediatesData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=
        caRootsData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=
        pkiCertificateSubject: {hostname: h}
      policyType: PKI
  scopes: [a.io]
---
apiVersion: config.openshift.io/v1
kind: Image
metadata: {name: cluster}
spec:
  registrySources:
    allowedRegistries: [a.io, quay.example.com]
