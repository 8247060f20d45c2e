apiVersion: config.openshift.io/v1
kind: ClusterImagePolicy
metadata: {name: a}
spec:
  scopes: [a.io]
  policy:
    rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5Cg==}}
---
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: m}
spec:
  imageDigestMirrors:
  - {source: a.io/x, mirrors: [m.io]}
