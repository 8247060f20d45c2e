mode: 0644
path: "/etc/kubernetes/kubelet.conf"
contents:
  inline: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    # A comment, lost once the file is rewritten.
    staticPodPath: /etc/kubernetes/manifests
    maxPods: 120
    cgroupDriver: systemd
    clusterDNS: ["{{.ClusterDNSIP}}"]
    clusterDomain: cluster.local
    rotateCertificates: true
    serializeImagePulls: false
    nodeStatusUpdateFrequency: 90s
    authentication:
      anonymous: {enabled: false}
      x509: {clientCAFile: /etc/kubernetes/kubelet-ca.crt}
    tlsMinVersion: VersionTLS12
    tlsCipherSuites:
      - TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256
      - TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256
      - TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384
      - TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384
      - TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256
      - TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256
