apiVersion: machineconfiguration.openshift.io/v1
kind: ControllerConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-version: afed09939d80d86cafd38e9f733cc49ed16af092
  name: machine-config-controller
spec:
  additionalTrustBundle: null
  baseOSContainerImage: quay.example.com/ocp/art@sha256:acfab18e1cc11fe38295a05f001f5ab2718a4cd3b1dc8a2c7adb2404639ee227
  baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:56935b145dd236d1eef029351dbe3dba7141f0c2540c8f827f22f0521d0c87c7
  cloudProviderCAData: null
  cloudProviderConfig: ""
  clusterDNSIP: 172.30.0.10
  dns:
    apiVersion: config.openshift.io/v1
    kind: DNS
    metadata:
      name: cluster
    spec:
      baseDomain: demo.example.com
  imageRegistryBundleData: null
  imageRegistryBundleUserData: null
  images:
    apiServerWatcherKey: quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c
    baremetalRuntimeCfgImage: quay.example.com/ocp/art@sha256:e0bad03edbb3f70de99d7aace9a83d78e38d594ed8fc159b499ac5ea6635ab21
    corednsImage: quay.example.com/ocp/art@sha256:89cc7ae811f85cd1382333c43e01eb35b1755a58ad04ec792df1c3dac47f0eba
    haproxyImage: quay.example.com/ocp/art@sha256:5d02ec4244fe29fd8c3577a56f2b1ff2b4cc2404b2d7247bda8ee3c8734a43fd
    infraImageKey: quay.example.com/ocp/art@sha256:dda1f5f0ff85559408cd386e695fca1207c809be706d24246367a7ffbbe5334c
    keepalivedImage: quay.example.com/ocp/art@sha256:9b5a5db4318a36babee692e2a1e009b78e593fd10150557e806970f574ef6c3d
    kubeRbacProxyImage: quay.example.com/ocp/art@sha256:bec285b2baf95185a2d6767d78f7c526a58fb0724c4a6526226dbe9dd2b2f3e7
    machineConfigOperator: quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c
  infra:
    apiVersion: config.openshift.io/v1
    kind: Infrastructure
    metadata:
      name: cluster
    spec:
      cloudConfig:
        name: ""
      platformSpec:
        type: None
    status:
      apiServerInternalURI: https://api-int.demo.example.com:6443
      apiServerURL: https://api.demo.example.com:6443
      controlPlaneTopology: HighlyAvailable
      cpuPartitioning: None
      etcdDiscoveryDomain: ""
      infrastructureName: demo-x7k2p
      infrastructureTopology: HighlyAvailable
      platform: None
      platformStatus:
        type: None
  internalRegistryPullSecret: null
  ipFamilies: IPv4
  kubeAPIServerServingCAData: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJuekNDQVVXZ0F3SUJBZ0lVTldmUW5EZ0IzR0tYUEtGbE1Ma3F3WHpjVldFd0NnWUlLb1pJemowRUF3SXcKSkRFUU1BNEdBMVVFQ3d3SFpYaGhiWEJzWlRFUU1BNEdBMVVFQXd3SGEzVmlaUzFqWVRBZ0Z3MHlOakV5TWpVdwpOVEF3TVRkYUdBOHlNVEkyTVRJd01UQTFNREF4TjFvd0pERVFNQTRHQTFVRUN3d0haWGhoYlhCc1pURVFNQTRHCkExVUVBd3dIYTNWaVpTMWpZVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEEwSUFCSmpKWXUybXdLenQKTFR3eHNRNmJiZGx2OWVrQndzMXkzcmIxcXRDSzhzVVhOUzExcGRkT0NNV1JrWW5uUDZyV3hJczJPWG5DcUhCSAo1MGFTbXEwbmxPT2pVekJSTUIwR0ExVWREZ1FXQkJUbHl4RlVoZmRnUkRkRUFnYnU4c25rTTg4MWVUQWZCZ05WCkhTTUVHREFXZ0JUbHl4RlVoZmRnUkRkRUFnYnU4c25rTTg4MWVUQVBCZ05WSFJNQkFmOEVCVEFEQVFIL01Bb0cKQ0NxR1NNNDlCQU1DQTBnQU1FVUNJUUNDVVVKMmZDUjVJOEtZQWRHdGFBTUppcmRaUmlIVktsUWhkT3padURRNgpqUUlnYi9nVVR3RkdPT2REQTN5RG1qR1A1WVM3SWYvS3QrOS9ES3V3YUNia05pYz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  network: null
  networkType: OVNKubernetes
  osImageURL: ""
  platform: none
  proxy: null
  releaseImage: ""
  rootCAData: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJuekNDQVVXZ0F3SUJBZ0lVWGh0NlhXYldjY3NWNU5aQmM4Qmx4bllBNnBFd0NnWUlLb1pJemowRUF3SXcKSkRFUU1BNEdBMVVFQ3d3SFpYaGhiWEJzWlRFUU1BNEdBMVVFQXd3SGNtOXZkQzFqWVRBZ0Z3MHlOakV5TWpVdwpOVEF3TVRkYUdBOHlNVEkyTVRJd01UQTFNREF4TjFvd0pERVFNQTRHQTFVRUN3d0haWGhoYlhCc1pURVFNQTRHCkExVUVBd3dIY205dmRDMWpZVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEEwSUFCUEdZcVRkbE1rWkcKZjVWc05ZNE9oWndzcGdnaHM5dnNxTUpERFE5NWV4NTVhQ2hTK2NualJHYjY5ZW1rYU5OTk02QWp0amI0bTlzeQoySmIweGpZRUc4MmpVekJSTUIwR0ExVWREZ1FXQkJRT1krTG9hVnVCSXlHbnoweURkRlNBTXJnOXBEQWZCZ05WCkhTTUVHREFXZ0JRT1krTG9hVnVCSXlHbnoweURkRlNBTXJnOXBEQVBCZ05WSFJNQkFmOEVCVEFEQVFIL01Bb0cKQ0NxR1NNNDlCQU1DQTBnQU1FVUNJUUNoOTNMUWt4SVZYc2UrMms5dnNvUGxaT0hXM2tPK2VxaHNROGVpU0xLbAplUUlnZkw0alFQVi9xZHVLLzFKTkM4WVV1dElPMmpmV1VvT3Y2VG1vS2NDd0hKRT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
