package read

// InstallFacts is what a manifests.Input keeps, for our own packages, of the files that it was read from.
type InstallFacts struct {
	// FromInstaller is set for the installer's files. bootkube.sh renders those as self-managed, whatever the topology.
	FromInstaller bool
	// Expiry is set if the assets are a bootstrap.ign. No render depends on it.
	Expiry Expiry
}
