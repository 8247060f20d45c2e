apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-osimageurl
  namespace: openshift-machine-config-operator
data:
  releaseVersion: 4.23.0-rc.0
  baseOSContainerImage: quay.example.com/ocp/art@sha256:0101abd8c5edf287faef57bb3870d4faa57bf3dc03f921f93f7bcbb8bab7484c
  baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:450d5a774a6e338f99cea0570c10e9f8fb353469b2a2f36fe906980661fdf208
  osImageURL: ''
