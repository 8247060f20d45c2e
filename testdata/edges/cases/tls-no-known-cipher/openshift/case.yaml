apiVersion: config.openshift.io/v1
kind: APIServer
metadata: {name: cluster}
spec:
  tlsSecurityProfile:
    custom:
      ciphers: [X]
      minTLSVersion: VersionTLS11
    type: Custom
