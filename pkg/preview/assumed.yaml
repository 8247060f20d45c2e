apiVersion: v1
kind: List
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version}
  status: {desired: {version: VERSION, image: "RELEASE:assumed"}}
- apiVersion: config.openshift.io/v1
  kind: FeatureGate
  metadata: {name: cluster}
  status:
    featureGates:
    - version: VERSION
      enabled: [{name: NodeDisruptionPolicy}, {name: SigstoreImageVerification}]
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata: {name: cluster}
  status: {platformStatus: {type: None}, apiServerInternalURI: "https://api-int.cluster.invalid:6443"}
- apiVersion: config.openshift.io/v1
  kind: Network
  metadata: {name: cluster}
  spec: {serviceNetwork: [172.30.0.0/16], networkType: OVNKubernetes}
- apiVersion: config.openshift.io/v1
  kind: DNS
  metadata: {name: cluster}
  spec: {baseDomain: cluster.invalid}
- {apiVersion: config.openshift.io/v1, kind: APIServer, metadata: {name: cluster}}
- {apiVersion: config.openshift.io/v1, kind: Image, metadata: {name: cluster}}
- {apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}}
- {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {namespace: openshift-machine-config-operator, name: machine-config-operator-images}
  data:
    images.json: '{"machineConfigOperator": "CONTENT:operator", "infraImage": "CONTENT:pod"}'
- apiVersion: v1
  kind: ConfigMap
  metadata: {namespace: openshift-machine-config-operator, name: machine-config-osimageurl}
  data: {baseOSContainerImage: "CONTENT:os", baseOSExtensionsContainerImage: "CONTENT:extensions"}
- apiVersion: v1
  kind: ConfigMap
  metadata: {namespace: kube-system, name: root-ca}
  data: {ca.crt: "not known\n"}
- apiVersion: v1
  kind: Secret
  metadata: {namespace: openshift-config, name: pull-secret}
  type: kubernetes.io/dockerconfigjson
  stringData: {.dockerconfigjson: '{"auths":{}}'}
