path: /etc/mco/proxy.env
mode: 0600
contents:
  inline: |
    # Every unit that reaches outside the cluster reads this.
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
