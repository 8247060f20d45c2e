apiVersion: machineconfiguration.openshift.io/v1
kind: ControllerConfig
metadata: {name: machine-config-controller}
spec:
  kubeAPIServerServingCAData: bmV3IGt1YmVsZXQgQ0EK
  cloudProviderCAData: Y2xvdWQgQ0EK
