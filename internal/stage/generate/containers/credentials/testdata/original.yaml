kind: CredentialProviderConfig
apiVersion: kubelet.config.k8s.io/v1
providers:
- name: cloud
  apiVersion: credentialprovider.kubelet.k8s.io/v1
  matchImages: ["*.cloud.example.com", "one.example.org/team"]
  defaultCacheDuration: 90m
  args: [--verbose]
  env: [{name: REGION, value: "1"}]
  unknown: lost
