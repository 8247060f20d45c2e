apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
  tlsSecurityProfile:
    custom:
      ciphers: [ECDHE-RSA-DES-CBC3-SHA, X, AES128-SHA]
      minTLSVersion: VersionTLS11
    type: Custom
