path: /etc/kubernetes/kubelet-role.env
mode: 0644
contents:
  inline: |
    NODE_LABELS=node.kubernetes.io/role=worker
    NODE_TAINTS=
