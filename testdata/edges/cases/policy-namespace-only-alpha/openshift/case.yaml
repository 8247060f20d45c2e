apiVersion: config.openshift.io/v1alpha1
kind: ImagePolicy
metadata: {name: a, namespace: n1}
spec:
  policy:
    rootOfTrust:
      policyType: PublicKey
      publicKey: {keyData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=}
    signedIdentity:
      exactRepository: {repository: a.io/b}
      matchPolicy: ExactRepository
  scopes: [a.io/x]
