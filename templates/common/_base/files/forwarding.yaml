path: /etc/sysctl.d/50-pod-networking.conf
mode: 0644
contents:
  inline: |
    net.ipv4.ip_forward = 1
    {{- if ne .IPFamilies "IPv4"}}
    net.ipv6.conf.all.forwarding = 1
    {{- end}}
