apiVersion: config.openshift.io/v1
kind: APIServer
metadata:
  creationTimestamp: null
  name: cluster
spec:
  audit: {}
  clientCA:
    name: ""
  encryption: {}
  servingCerts: {}
status: {}
