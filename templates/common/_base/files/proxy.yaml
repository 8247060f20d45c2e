path: /etc/mco/proxy.env
mode: 0600
contents:
  inline: |
    # Every unit that reaches outside the cluster reads this.
    SSL_CERT_DIR=/etc/ssl/certs:/etc/pki/tls/certs:/etc/pki/ca-trust/source/anchors
    {{- with .Proxy}}
    {{- with .HTTPProxy}}
    HTTP_PROXY={{.}}
    {{- end}}
    {{- with .HTTPSProxy}}
    HTTPS_PROXY={{.}}
    {{- end}}
    {{- with .NoProxy}}
    NO_PROXY={{.}}
    {{- end}}
    {{- end}}
