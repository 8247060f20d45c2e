apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: k}
spec:
  machineConfigPoolSelector:
    matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}
  tlsSecurityProfile:
    type: Custom
    custom:
      minTLSVersion: VersionTLS11
      ciphers: [AES256-SHA256, TLS_AES_128_GCM_SHA256, ECDHE-RSA-AES256-SHA384, ECDHE-ECDSA-AES256-SHA384, AES128-SHA]
