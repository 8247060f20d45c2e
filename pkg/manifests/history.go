package manifests

// Cluster is what a running cluster's controllers have made so far.
type Cluster struct {
	// Generated and Rendered are kept out of Objects.MachineConfigs, which are the users'.
	Generated, Rendered []MachineConfig
	// Changed are the objects that Collection.Apply put in.
	Changed []Object
	// Upgrade is set when Input.Payload is not the cluster's own.
	Upgrade bool
	// ControllerConfig is the one that the cluster stores, if the dump has it.
	ControllerConfig *ControllerConfig
}
