path: /etc/kubernetes/kubelet.conf
mode: 0644
contents:
  inline: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    containerRuntimeEndpoint: unix:///var/run/crio/crio.sock
    staticPodPath: /etc/kubernetes/manifests
    cgroupDriver: systemd
    clusterDomain: cluster.local
    clusterDNS: ["{{.ClusterDNSIP}}"]
    maxPods: 250
    # The machine-config server hands each new node this CA and its first kubeconfig.
    authentication:
      x509: {clientCAFile: /etc/kubernetes/kubelet-ca.crt}
      anonymous: {enabled: false}
    rotateCertificates: true
    serverTLSBootstrap: true
    tlsMinVersion: {{printf "%q" .TLSMinVersion}}
    tlsCipherSuites: [{{range $i, $cipher := .TLSCipherSuites}}{{if $i}}, {{end}}{{$cipher}}{{end}}]
