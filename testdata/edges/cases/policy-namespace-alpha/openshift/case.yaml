apiVersion: config.openshift.io/v1alpha1
kind: ImagePolicy
metadata: {name: a, namespace: n1}
spec:
  policy:
    rootOfTrust:
      policyType: PublicKey
      publicKey: {keyData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=}
  scopes: [a.io/x, b.io/1/2/3/4, c.io/z]
---
apiVersion: config.openshift.io/v1alpha1
kind: ClusterImagePolicy
metadata: {name: c}
spec:
  policy:
    rootOfTrust:
      policyType: PublicKey
      publicKey: {keyData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=}
    signedIdentity:
      matchPolicy: RemapIdentity
      remapIdentity: {prefix: a.io, signedPrefix: b.io/c}
  scopes: [c.io]
