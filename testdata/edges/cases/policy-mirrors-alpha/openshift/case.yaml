apiVersion: config.openshift.io/v1alpha1
kind: ClusterImagePolicy
metadata: {name: a}
spec:
  policy:
    rootOfTrust:
      fulcioCAWithRekor:
        fulcioCAData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=
        fulcioSubject: {oidcIssuer: 'https://a?b&c', signedEmail: a@b.c}
        rekorKeyData: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KYWJjCi0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=
      policyType: FulcioCAWithRekor
  scopes: [a.io, '*.w.io', 'r.io/x/y:v1', 'd.io/a@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',
    'h.io:5000']
---
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: a}
spec:
  imageDigestMirrors:
  - mirrors: [m.io/n]
    source: a.io/n
  - mirrors: [m.io/q]
    source: x.w.io/q
  - mirrors: [m.io/r]
    source: r.io
  - mirrors: [m.io/w]
    source: '*.w.io'
  - mirrors: [m.io/d]
    source: d.io/a
---
apiVersion: config.openshift.io/v1
kind: ImageTagMirrorSet
metadata: {name: t}
spec:
  imageTagMirrors:
  - mirrors: [t.io]
    source: a.io
