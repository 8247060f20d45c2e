path: /etc/kubernetes/kubelet-role.env
mode: 0644
contents:
  inline: |
    NODE_LABELS=node-role.kubernetes.io/control-plane,node-role.kubernetes.io/master
    NODE_TAINTS=node-role.kubernetes.io/master=:NoSchedule
