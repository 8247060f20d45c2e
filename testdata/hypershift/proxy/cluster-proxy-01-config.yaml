apiVersion: config.openshift.io/v1
kind: Proxy
metadata:
  creationTimestamp: null
  name: cluster
spec: {httpProxy: "http://proxy.example.com:3128", trustedCA: {name: proxy-ca}}
status: {httpProxy: "http://proxy.example.com:3128", noProxy: .cluster.local}
