package names

// CertificatesGroup is the API group of the requests by which kubelets get their certificates.
const CertificatesGroup = "certificates.k8s.io"
