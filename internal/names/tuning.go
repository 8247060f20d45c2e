package names

const (
	// TuningTag is the payload's tag for the Node Tuning Operator.
	TuningTag = "cluster-node-tuning-operator"
	// KindProfile is the kind of that operator that we render.
	KindProfile = "PerformanceProfile"
	// KindTuned is its kind that TuneD reads on a node.
	KindTuned = "Tuned"
	// ProfilePrefix starts the name of a PerformanceProfile's MachineConfig.
	ProfilePrefix = "50-performance-"
	// RetunedAnnotation marks a rendered config that is not the pool's last, since TuneD has yet to work out new
	// kernel arguments on a node. Its value is a digest of what those follow from.
	RetunedAnnotation = "bootstrap-render/kernel-arguments-pending"
)
