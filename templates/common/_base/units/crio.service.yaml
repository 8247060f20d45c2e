name: crio.service
enabled: true
dropins:
- name: 10-proxy.conf
  contents: |
    [Service]
    EnvironmentFile=/etc/mco/proxy.env
