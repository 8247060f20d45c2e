name: kubelet.service
enabled: true
contents: |
  [Unit]
  Description=Kubernetes node agent
  Wants=network-online.target crio.service
  After=network-online.target crio.service

  [Service]
  Type=notify
  Environment=KUBELET_LOG_LEVEL=2
  Environment=CUSTOM_KUBELET_LABELS= KUBELET_NODE_NAME=
  Environment=KUBELET_NODE_IP={{if or (eq .IPFamilies "IPv6") (eq .IPFamilies "DualStackIPv6Primary")}}::{{end}}
  EnvironmentFile=/etc/mco/proxy.env
  EnvironmentFile=/etc/node-sizing-enabled.env
  EnvironmentFile=/etc/kubernetes/kubelet-role.env
  EnvironmentFile=-/etc/kubernetes/kubelet-env
  ExecStartPre=/usr/bin/env mkdir -p /etc/kubernetes/manifests
  ExecStartPre=/bin/bash /usr/local/bin/bootstrap-render-fit-kubelet /etc/kubernetes/kubelet.conf /run/kubelet
  ExecStart=/usr/bin/env kubelet \
    --config=/run/kubelet/kubelet.conf \
    --config-dir=/run/kubelet/kubelet.conf.d \
    --bootstrap-kubeconfig=/etc/kubernetes/kubeconfig \
    --kubeconfig=/var/lib/kubelet/kubeconfig \
    --node-labels=${NODE_LABELS},${CUSTOM_KUBELET_LABELS} \
    --register-with-taints=${NODE_TAINTS} \
    --hostname-override=${KUBELET_NODE_NAME} \
    --node-ip=${KUBELET_NODE_IP} \
    {{- with cloudProvider .}}
    --cloud-provider={{.}} \
    {{- end}}
    --v=${KUBELET_LOG_LEVEL}
  Restart=always
  RestartSec=10

  [Install]
  WantedBy=multi-user.target
