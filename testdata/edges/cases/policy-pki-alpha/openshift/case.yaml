apiVersion: config.openshift.io/v1alpha1
kind: ClusterImagePolicy
metadata: {name: a}
spec:
  scopes: [a.io]
  policy:
    rootOfTrust: {policyType: PKI, pki: {caRootsData: cm9vdHMK, pkiCertificateSubject: {email: a@example.com}}}
---
apiVersion: config.openshift.io/v1alpha1
kind: ImagePolicy
metadata: {name: b, namespace: team}
spec:
  scopes: [b.io]
  policy:
    rootOfTrust: {policyType: PKI, pki: {caRootsData: cm9vdHMK, pkiCertificateSubject: {email: a@example.com}}}
