mode: 0644
path: "/etc/probe/facts"
contents:
  inline: |
    platform={{.Infra.Status.PlatformStatus.Type}}
    topology={{.Infra.Status.ControlPlaneTopology}}
    api={{.Infra.Status.APIServerInternalURL}} host={{urlHost .Infra.Status.APIServerInternalURL}} port={{urlPort .Infra.Status.APIServerInternalURL}}
    domain={{.DNS.Spec.BaseDomain}}
    dns={{.ClusterDNSIP}} families={{.IPFamilies}} network={{.NetworkType}}
    cloud={{cloudProvider .}} {{credentialProviderConfigFlag .}}
    url-file={{.Constants.APIServerURLFile}}
    later={{skip "nodeName"}} {{`{{ .Cluster.Name }}`}}
