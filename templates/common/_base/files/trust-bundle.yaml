{{if .AdditionalTrustBundle -}}
path: /etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt
mode: 0600
contents:
  inline: |
{{toString .AdditionalTrustBundle | indent 4}}
{{end -}}
