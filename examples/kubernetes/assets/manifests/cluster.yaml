apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  name: cluster
status:
  apiServerInternalURI: https://api-int.demo.example.com:6443
  controlPlaneTopology: HighlyAvailable
  platformStatus: {type: None}
---
apiVersion: config.openshift.io/v1
kind: Network
metadata:
  name: cluster
spec:
  serviceNetwork: [172.30.0.0/16]
---
apiVersion: config.openshift.io/v1
kind: DNS
metadata:
  name: cluster
spec:
  baseDomain: demo.example.com
---
apiVersion: config.openshift.io/v1
kind: Proxy
metadata:
  name: cluster
status: {}
---
apiVersion: config.openshift.io/v1
kind: FeatureGate
metadata:
  name: cluster
status:
  featureGates:
  - enabled:
    - name: ContainerStopSignals
    - name: GatewayAPI # OpenShift's own, so a node leaves it out
