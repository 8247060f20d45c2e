path: /etc/kubernetes/ca.crt
mode: 0644
contents:
  inline: |
{{toString .RootCAData | indent 4}}
