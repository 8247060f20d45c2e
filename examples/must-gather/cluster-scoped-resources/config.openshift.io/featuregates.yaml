apiVersion: v1
items:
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
kind: List
metadata:
  resourceVersion: ""
