path: {{.Constants.APIServerURLFile}}
mode: 0644
contents:
  inline: |
    KUBERNETES_SERVICE_HOST={{urlHost .Infra.Status.APIServerInternalURL}}
    KUBERNETES_SERVICE_PORT={{urlPort .Infra.Status.APIServerInternalURL}}
