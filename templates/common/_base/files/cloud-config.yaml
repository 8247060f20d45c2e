{{if .CloudProviderConfig -}}
path: /etc/kubernetes/cloud.conf
mode: 0600
contents:
  inline: |
{{indent 4 .CloudProviderConfig}}
{{end -}}
