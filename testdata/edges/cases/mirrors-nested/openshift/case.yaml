apiVersion: config.openshift.io/v1
kind: Image
metadata: {name: cluster}
spec:
  registrySources:
    blockedRegistries: [a.io/x/z/w/v, '*.bad.io']
    insecureRegistries: [a.io/x/y, '*.m.io', 'b.io:5000']
---
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: a}
spec:
  imageDigestMirrors:
  - mirrors: [p.m.io/a, q.io]
    source: a.io
  - mirrorSourcePolicy: NeverContactSource
    mirrors: ['b.io:5000/r']
    source: a.io/x
  - mirrors: [s.io]
    source: s.io
  - mirrors: [z.io, c.io, y.io]
    source: c.io
---
apiVersion: config.openshift.io/v1
kind: ImageTagMirrorSet
metadata: {name: t}
spec:
  imageTagMirrors:
  - mirrors: [t.io]
    source: a.io
  - mirrors: [t.io]
    source: x.bad.io/q
---
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: b}
spec:
  imageDigestMirrors:
  - mirrors: [y.io, z.io]
    source: c.io
  - mirrors: [t.io/w]
    source: '*.w.io'
