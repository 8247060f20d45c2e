apiVersion: kubelet.config.k8s.io/v1
kind: CredentialProviderConfig
providers:
- apiVersion: credentialprovider.kubelet.k8s.io/v1
  args:
  - --verbose
  defaultCacheDuration: 1h30m0s
  env:
  - Name: REGION
    Value: "1"
  matchImages:
  - '*.cloud.example.com'
  - one.example.org/team
  name: cloud
- apiVersion: credentialprovider.kubelet.k8s.io/v1
  defaultCacheDuration: 1s
  matchImages:
  - '*.a.example.com:5000/x'
  - z.example.com
  name: crio-credential-provider
  tokenAttributes:
    cacheType: Token
    requireServiceAccount: false
    serviceAccountTokenAudience: https://kubernetes.default.svc
