- tag: rhel-coreos
  image: localhost:5443/ocp/os@sha256:00daaf83967e5e51afcea71b4a31a3b0676a76081d5dbb13a182449b9465c052
  labels:
    io.openshift.os.streamclass: rhel-9
    containers.bootc: '1'
    ostree.linux: 6.12.0
- tag: rhel-coreos-extensions
  image: localhost:5443/ocp/os@sha256:d95d1dfcc38404c304c072bfae3a57d822f3cefa09e375ce2643a889cd985414
  labels:
    io.openshift.os.streamclass: rhel-9
    io.openshift.os.extensions: 'true'
- tag: rhel-coreos-10
  image: localhost:5443/ocp/os@sha256:d837fbe15e2c10db3f4074f828621a1d53e445aed9b90209f6a7c1bf2ac12db6
  labels:
    io.openshift.os.streamclass: rhel-10
    containers.bootc: '1'
    ostree.linux: 6.12.0
- tag: rhel-coreos-10-extensions
  image: localhost:5443/ocp/os@sha256:7a54ca5032e1d7db79b8a15edccc1a3a581f7311091ca5521fc67f09c4efd657
  labels:
    io.openshift.os.streamclass: rhel-10
    io.openshift.os.extensions: 'true'
