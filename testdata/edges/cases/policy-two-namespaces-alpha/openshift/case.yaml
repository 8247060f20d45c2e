apiVersion: config.openshift.io/v1alpha1
kind: ImagePolicy
metadata: {name: a, namespace: one}
spec:
  scopes: [a.io]
  policy:
    rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5Cg==}}
---
apiVersion: config.openshift.io/v1alpha1
kind: ImagePolicy
metadata: {name: b, namespace: two}
spec:
  scopes: [b.io]
  policy:
    rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5Cg==}}
