apiVersion: config.openshift.io/v1
kind: APIServer
metadata:
  creationTimestamp: null
  name: cluster
spec: {tlsSecurityProfile: {type: Old, old: {}}}
