apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: APIServer
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "791"
    uid: 99cb0b77-0000-4000-8000-000000000000
  spec:
    audit:
      profile: Default
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: version
    resourceVersion: "63"
    uid: 4413105f-0000-4000-8000-000000000000
  spec:
    channel: stable
  status:
    desired:
      image: quay.example.com/ocp/release@sha256:0000000000000000000000000000000000000000000000000000000000000000
      version: 4.20.30
- apiVersion: v1
  data:
    install-config: |
      apiVersion: v1
      baseDomain: example.com
      metadata:
        name: demo
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster-config-v1
    namespace: kube-system
    resourceVersion: "997"
    uid: 046755a5-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    ca.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUXht6XWbWccsV5NZBc8BlxnYA6pEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHcm9vdC1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHcm9vdC1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABPGYqTdlMkZG
      f5VsNY4OhZwspgghs9vsqMJDDQ95ex55aChS+cnjRGb69emkaNNNM6Ajtjb4m9sy
      2Jb0xjYEG82jUzBRMB0GA1UdDgQWBBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAfBgNV
      HSMEGDAWgBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCh93LQkxIVXse+2k9vsoPlZOHW3kO+eqhsQ8eiSLKl
      eQIgfL4jQPV/qduK/1JNC8YUutIO2jfWUoOv6TmoKcCwHJE=
      -----END CERTIFICATE-----
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: root-ca
    namespace: kube-system
    resourceVersion: "6308"
    uid: 45436b64-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    ca-bundle.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUNWfQnDgB3GKXPKFlMLkqwXzcVWEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHa3ViZS1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHa3ViZS1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABJjJYu2mwKzt
      LTwxsQ6bbdlv9ekBws1y3rb1qtCK8sUXNS11pddOCMWRkYnnP6rWxIs2OXnCqHBH
      50aSmq0nlOOjUzBRMB0GA1UdDgQWBBTlyxFUhfdgRDdEAgbu8snkM881eTAfBgNV
      HSMEGDAWgBTlyxFUhfdgRDdEAgbu8snkM881eTAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCCUUJ2fCR5I8KYAdGtaAMJirdZRiHVKlQhdOzZuDQ6
      jQIgb/gUTwFGOOdDA3yDmjGP5YS7If/Kt+9/DKuwaCbkNic=
      -----END CERTIFICATE-----
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: initial-kube-apiserver-server-ca
    namespace: openshift-config
    resourceVersion: "8923"
    uid: db7e2b4b-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    images.json: |
      {
        "releaseVersion": "4.20.30",
        "machineConfigOperator": "quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c",
        "infraImage": "quay.example.com/ocp/art@sha256:dda1f5f0ff85559408cd386e695fca1207c809be706d24246367a7ffbbe5334c",
        "keepalivedImage": "quay.example.com/ocp/art@sha256:9b5a5db4318a36babee692e2a1e009b78e593fd10150557e806970f574ef6c3d",
        "corednsImage": "quay.example.com/ocp/art@sha256:89cc7ae811f85cd1382333c43e01eb35b1755a58ad04ec792df1c3dac47f0eba",
        "haproxyImage": "quay.example.com/ocp/art@sha256:5d02ec4244fe29fd8c3577a56f2b1ff2b4cc2404b2d7247bda8ee3c8734a43fd",
        "baremetalRuntimeCfgImage": "quay.example.com/ocp/art@sha256:e0bad03edbb3f70de99d7aace9a83d78e38d594ed8fc159b499ac5ea6635ab21",
        "oauthProxy": "quay.example.com/ocp/art@sha256:69dd71d89ff3c4d83f874c30764431f97443dc7364e7278a152811e719fe5ae5",
        "kubeRbacProxy": "quay.example.com/ocp/art@sha256:bec285b2baf95185a2d6767d78f7c526a58fb0724c4a6526226dbe9dd2b2f3e7"
      }
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-operator-images
    namespace: openshift-machine-config-operator
    resourceVersion: "4231"
    uid: c65c8d37-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    baseOSContainerImage: quay.example.com/ocp/art@sha256:acfab18e1cc11fe38295a05f001f5ab2718a4cd3b1dc8a2c7adb2404639ee227
    baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:56935b145dd236d1eef029351dbe3dba7141f0c2540c8f827f22f0521d0c87c7
    osImageURL: ""
    releaseVersion: 4.20.30
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-osimageurl
    namespace: openshift-machine-config-operator
    resourceVersion: "1920"
    uid: 2add8a40-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    ca-bundle.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUXht6XWbWccsV5NZBc8BlxnYA6pEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHcm9vdC1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHcm9vdC1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABPGYqTdlMkZG
      f5VsNY4OhZwspgghs9vsqMJDDQ95ex55aChS+cnjRGb69emkaNNNM6Ajtjb4m9sy
      2Jb0xjYEG82jUzBRMB0GA1UdDgQWBBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAfBgNV
      HSMEGDAWgBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCh93LQkxIVXse+2k9vsoPlZOHW3kO+eqhsQ8eiSLKl
      eQIgfL4jQPV/qduK/1JNC8YUutIO2jfWUoOv6TmoKcCwHJE=
      -----END CERTIFICATE-----
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-server-ca
    namespace: openshift-machine-config-operator
    resourceVersion: "2136"
    uid: 35cb3e08-0000-4000-8000-000000000000
- apiVersion: config.openshift.io/v1
  kind: DNS
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "9293"
    uid: 4765459d-0000-4000-8000-000000000000
  spec:
    baseDomain: demo.example.com
  status: {}
- apiVersion: operator.openshift.io/v1
  kind: Etcd
  metadata:
    annotations:
      release.openshift.io/create-only: "true"
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: operator.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "473"
    uid: 276e9c99-0000-4000-8000-000000000000
  spec:
    managementState: Managed
- apiVersion: config.openshift.io/v1
  kind: FeatureGate
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "4528"
    uid: 66d7bc80-0000-4000-8000-000000000000
  spec: {}
  status:
    featureGates:
    - disabled:
      - name: AWSClusterHostedDNS
      - name: AWSClusterHostedDNSInstall
      - name: AWSDedicatedHosts
      - name: AWSServiceLBNetworkSecurityGroup
      - name: AutomatedEtcdBackup
      - name: AzureClusterHostedDNSInstall
      - name: AzureDedicatedHosts
      - name: AzureMultiDisk
      - name: BootImageSkewEnforcement
      - name: BootcNodeManagement
      - name: ClusterAPIInstall
      - name: ClusterAPIInstallIBMCloud
      - name: ClusterMonitoringConfig
      - name: ClusterVersionOperatorConfiguration
      - name: DNSNameResolver
      - name: DualReplica
      - name: DyanmicServiceEndpointIBMCloud
      - name: DynamicResourceAllocation
      - name: EtcdBackendQuota
      - name: EventedPLEG
      - name: Example
      - name: Example2
      - name: ExternalSnapshotMetadata
      - name: GCPClusterHostedDNS
      - name: GCPClusterHostedDNSInstall
      - name: GCPCustomAPIEndpoints
      - name: GCPCustomAPIEndpointsInstall
      - name: ImageModeStatusReporting
      - name: ImageStreamImportMode
      - name: IngressControllerDynamicConfigurationManager
      - name: InsightsConfig
      - name: InsightsConfigAPI
      - name: InsightsOnDemandDataGather
      - name: IrreconcilableMachineConfig
      - name: KMSEncryptionProvider
      - name: MachineAPIMigration
      - name: MachineAPIOperatorDisableMachineHealthCheckController
      - name: ManagedBootImagesAzure
      - name: ManagedBootImagesvSphere
      - name: MaxUnavailableStatefulSet
      - name: MinimumKubeletVersion
      - name: MixedCPUsAllocation
      - name: MultiArchInstallAzure
      - name: MultiDiskSetup
      - name: MutatingAdmissionPolicy
      - name: NewOLMCatalogdAPIV1Metas
      - name: NewOLMOwnSingleNamespace
      - name: NewOLMPreflightPermissionChecks
      - name: NewOLMWebhookProviderOpenshiftServiceCA
      - name: NoRegistryClusterOperations
      - name: NodeSwap
      - name: NutanixMultiSubnets
      - name: OVNObservability
      - name: OpenShiftPodSecurityAdmission
      - name: SELinuxMount
      - name: ShortCertRotation
      - name: SignatureStores
      - name: SigstoreImageVerificationPKI
      - name: TranslateStreamCloseWebsocketRequests
      - name: VSphereConfigurableMaxAllowedBlockVolumesPerNode
      - name: VSphereHostVMGroupZonal
      - name: VSphereMixedNodeEnv
      - name: VolumeAttributesClass
      - name: VolumeGroupSnapshot
      enabled:
      - name: AdditionalRoutingCapabilities
      - name: AdminNetworkPolicy
      - name: AlibabaPlatform
      - name: AzureWorkloadIdentity
      - name: BuildCSIVolumes
      - name: CPMSMachineNamePrefix
      - name: ConsolePluginContentSecurityPolicy
      - name: ExternalOIDC
      - name: ExternalOIDCWithUIDAndExtraClaimMappings
      - name: GatewayAPI
      - name: GatewayAPIController
      - name: GatewayAPIWithoutOLM
      - name: HighlyAvailableArbiter
      - name: ImageVolume
      - name: IngressControllerLBSubnetsAWS
      - name: KMSv1
      - name: MachineConfigNodes
      - name: ManagedBootImages
      - name: ManagedBootImagesAWS
      - name: MetricsCollectionProfiles
      - name: NetworkDiagnosticsConfig
      - name: NetworkLiveMigration
      - name: NetworkSegmentation
      - name: NewOLM
      - name: PinnedImages
      - name: PreconfiguredUDNAddresses
      - name: ProcMountType
      - name: RouteAdvertisements
      - name: RouteExternalCertificate
      - name: ServiceAccountTokenNodeBinding
      - name: SetEIPForNLBIngressController
      - name: SigstoreImageVerification
      - name: StoragePerformantSecurityPolicy
      - name: UpgradeStatus
      - name: UserNamespacesPodSecurityStandards
      - name: UserNamespacesSupport
      - name: VSphereMultiDisk
      - name: VSphereMultiNetworks
      version: 4.20.30
- apiVersion: config.openshift.io/v1
  kind: Image
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "8801"
    uid: b6dbf681-0000-4000-8000-000000000000
  spec: {}
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "6820"
    uid: 51d66be4-0000-4000-8000-000000000000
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
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/role: infra
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: 50-infra
    resourceVersion: "5495"
    uid: b2683bc7-0000-4000-8000-000000000000
  spec:
    config:
      ignition:
        version: 3.2.0
      storage:
        files:
        - contents:
            source: data:text/plain;charset=utf-8;base64,aW5mcmEK
          mode: 420
          path: /etc/shared
    kernelArguments:
    - infra
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/role: worker
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: 60-worker
    resourceVersion: "6280"
    uid: fc6a2b18-0000-4000-8000-000000000000
  spec:
    config:
      ignition:
        version: 3.2.0
      storage:
        files:
        - contents:
            source: data:text/plain;charset=utf-8;base64,d29ya2VyCg==
          mode: 420
          path: /etc/shared
    kernelArguments:
    - worker
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/role: master
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: 99-master-ssh
    resourceVersion: "3404"
    uid: f7d79f6c-0000-4000-8000-000000000000
  spec:
    config:
      ignition:
        version: 3.2.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
            example
    fips: false
    kernelType: ""
    osImageURL: ""
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/role: worker
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: 99-worker-ssh
    resourceVersion: "2614"
    uid: 52a5b966-0000-4000-8000-000000000000
  spec:
    config:
      ignition:
        version: 3.2.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
            example
    fips: false
    kernelType: ""
    osImageURL: ""
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      pools.operator.machineconfiguration.openshift.io/infra: ""
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: infra
    resourceVersion: "1209"
    uid: b749b5d9-0000-4000-8000-000000000000
  spec:
    machineConfigSelector:
      matchExpressions:
      - key: machineconfiguration.openshift.io/role
        operator: In
        values:
        - worker
        - infra
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/infra: ""
    paused: false
  status:
    conditions:
    - lastTransitionTime: "2026-01-05T10:00:00Z"
      status: "True"
      type: Success
    machineCount: 3
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/mco-built-in: ""
      operator.machineconfiguration.openshift.io/required-for-upgrade: ""
      pools.operator.machineconfiguration.openshift.io/master: ""
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: master
    resourceVersion: "9572"
    uid: 8d561784-0000-4000-8000-000000000000
  spec:
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: master
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/master: ""
    paused: false
  status:
    conditions:
    - lastTransitionTime: "2026-01-05T10:00:00Z"
      status: "True"
      type: Success
    machineCount: 3
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    labels:
      machineconfiguration.openshift.io/mco-built-in: ""
      pools.operator.machineconfiguration.openshift.io/worker: ""
    managedFields:
    - apiVersion: machineconfiguration.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: worker
    resourceVersion: "9504"
    uid: 3fed0b30-0000-4000-8000-000000000000
  spec:
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: worker
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/worker: ""
    paused: false
  status:
    conditions:
    - lastTransitionTime: "2026-01-05T10:00:00Z"
      status: "True"
      type: Success
    machineCount: 3
- apiVersion: config.openshift.io/v1
  kind: Network
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "6988"
    uid: bcc3035c-0000-4000-8000-000000000000
  spec:
    clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
    externalIP:
      policy: {}
    networkType: OVNKubernetes
    serviceNetwork:
    - 172.30.0.0/16
  status:
    clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
    clusterNetworkMTU: 1400
    networkType: OVNKubernetes
    serviceNetwork:
    - 172.30.0.0/16
- apiVersion: config.openshift.io/v1
  kind: Node
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "6706"
    uid: 2e8c7422-0000-4000-8000-000000000000
  spec: {}
- apiVersion: config.openshift.io/v1
  kind: Proxy
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "264"
    uid: 35e26838-0000-4000-8000-000000000000
  spec:
    trustedCA:
      name: ""
  status: {}
- apiVersion: config.openshift.io/v1
  kind: Scheduler
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: config.openshift.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: cluster
    resourceVersion: "3549"
    uid: 050bb5ed-0000-4000-8000-000000000000
  spec:
    mastersSchedulable: false
    policy:
      name: ""
  status: {}
- apiVersion: v1
  data:
    .dockerconfigjson: eyJhdXRocyI6eyJxdWF5LmV4YW1wbGUuY29tIjp7ImF1dGgiOiJibTkwT25KbFlXdz0iLCJlbWFpbCI6Im5vYm9keUBleGFtcGxlLmNvbSJ9fX0=
  kind: Secret
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: pull-secret
    namespace: openshift-config
    resourceVersion: "934"
    uid: fa6b11e6-0000-4000-8000-000000000000
  type: kubernetes.io/dockerconfigjson
kind: List
metadata:
  resourceVersion: ""
