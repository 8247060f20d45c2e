apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-osimageurl
  namespace: openshift-machine-config-operator
data:
  releaseVersion: 5.0.0-rc.0
  baseOSContainerImage: quay.example.com/ocp/art@sha256:195145676d7364cc11e56e31d96a014b4e7e5034370fbbd118674c8a4ab13111
  baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:39f9be14c0157a17de88d66fc400838b9600970ae78339f8be591c105cc3314f
  osImageURL: ''
