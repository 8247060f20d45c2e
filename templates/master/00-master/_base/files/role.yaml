path: /etc/kubernetes/kubelet-role.env
mode: 0644
contents:
  inline: |
    NODE_LABELS=node.kubernetes.io/role=master
    NODE_TAINTS=node-role.kubernetes.io/control-plane=:NoSchedule
