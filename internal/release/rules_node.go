package release

// HasSysstatExtension is true where sysstat is a known extension.
func (r Rules) HasSysstatExtension() bool { return r.holds("HasSysstatExtension") }

// HasTwoNodeExtension is true where two-node-ha is a known extension.
func (r Rules) HasTwoNodeExtension() bool { return r.holds("HasTwoNodeExtension") }

// ValidatesExtensions is true where the controller refuses an unknown extension beside an Ignition config.
func (r Rules) ValidatesExtensions() bool { return r.holds("ValidatesExtensions") }

// ValidatesBareExtensions is true where the controller refuses an unknown extension without an Ignition config too.
func (r Rules) ValidatesBareExtensions() bool { return r.holds("ValidatesBareExtensions") }

// HasWorkerKubeletDropins is true where a worker's kubelet reads /etc/openshift/kubelet.conf.d.
func (r Rules) HasWorkerKubeletDropins() bool { return r.holds("HasWorkerKubeletDropins") }

// AutoSizesWorkers is true where a new worker's systemReserved follows from its size by default.
func (r Rules) AutoSizesWorkers() bool { return r.holds("AutoSizesWorkers") }

// ReservesThroughDropin is true where every role's kubelet reads drop-ins, and one of them, not a flag, sets
// systemReserved.
func (r Rules) ReservesThroughDropin() bool { return r.holds("ReservesThroughDropin") }

// IsOKD is true for the community distribution, whose images live in a repository of their own.
func (r Rules) IsOKD() bool { return r.okd }

// MatchesPolicyFolders is true where a node disruption rule covers the files below its path,
// and the default rules cover the user's CA bundle.
func (r Rules) MatchesPolicyFolders() bool { return r.holds("MatchesPolicyFolders") }

// HasDisruptionPolicies is true where the gate NodeDisruptionPolicy is on by default, or is gone.
func (r Rules) HasDisruptionPolicies() bool { return r.holds("HasDisruptionPolicies") }

// ReloadsForNamespacePolicies is true where a namespace's image policy changes without a reboot.
func (r Rules) ReloadsForNamespacePolicies() bool { return r.holds("ReloadsForNamespacePolicies") }

// HasStablePinnedImageSets is true where PinnedImageSets are v1, not v1alpha1.
func (r Rules) HasStablePinnedImageSets() bool { return r.holds("HasStablePinnedImageSets") }

// ReusesLayeredImages is true where a layered pool builds again only for its OS image, kernel and extensions.
func (r Rules) ReusesLayeredImages() bool { return r.holds("ReusesLayeredImages") }

// PinsImages is true where the gates PinnedImages and MachineConfigNodes are on by default, or are gone.
func (r Rules) PinsImages() bool { return r.holds("PinsImages") }

// RestartsForCredentialProviders is true where the kubelet's credential providers change without a reboot.
func (r Rules) RestartsForCredentialProviders() bool {
	return r.holds("RestartsForCredentialProviders")
}

// RestartsForInternalRegistry is true where the internal registry's files and unit change without a reboot.
func (r Rules) RestartsForInternalRegistry() bool { return r.holds("RestartsForInternalRegistry") }

// AllowsStorageOverrides is true where the gate IrreconcilableMachineConfig is on by default.
func (r Rules) AllowsStorageOverrides() bool { return r.holds("AllowsStorageOverrides") }

// ValidatesUnitEnablement is true where the daemon also checks that a unit is enabled or disabled as its config says.
func (r Rules) ValidatesUnitEnablement() bool { return r.holds("ValidatesUnitEnablement") }
