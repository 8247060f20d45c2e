apiVersion: config.openshift.io/v1alpha1
kind: ClusterImagePolicy
metadata: {name: a}
spec:
  scopes: [quay.example.com/ocp, a.io]
  policy:
    rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5Cg==}}
