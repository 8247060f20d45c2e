apiVersion: config.openshift.io/v1
kind: Image
metadata:
  creationTimestamp: null
  name: cluster
spec: {registrySources: {insecureRegistries: [lab.example.com]}}
