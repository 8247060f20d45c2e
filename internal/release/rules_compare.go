package release

// These rules decide what a change costs a node. None moves a name.
var compareChanges = []change{
	{"MatchesPolicyFolders", starts, "main", "2024-07-23T19:31:47Z", "3acda2037"},
	{"HasDisruptionPolicies", starts, "main", "2024-08-01T14:51:38Z", "76a8bb34c"},
	{"ReloadsForNamespacePolicies", starts, "main", "2024-10-25T17:34:16Z", "368422c15"},
	{"HasStablePinnedImageSets", starts, "main", "2025-03-31T15:44:18Z", "f46921d1b"},
	{"ReusesLayeredImages", starts, "main", "2025-06-19T02:35:10Z", "a4ec776a8"},
	{"PinsImages", starts, "main", "2025-06-28T17:28:19Z", "d4e611fd7"},
	{"RestartsForCredentialProviders", starts, "main", "2026-03-17T16:21:10Z", "7663df131"},
	{"RestartsForInternalRegistry", starts, "main", "2026-04-03T13:55:28Z", "28802ea0a"},
	{"AllowsStorageOverrides", starts, "main", "2026-08-11T08:13:40Z", "7f069a566"},
}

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
