// Package tuning does the work of cluster-node-tuning-operator: it makes the MachineConfigs of workload partitioning,
// and a MachineConfig and a KubeletConfig of each PerformanceProfile. The later stages take them as they take a user's.
package tuning

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Sources are what the operator works from.
type Sources struct {
	Input *manifests.Input
	Pools []manifests.MachineConfigPool
	Gates map[string]bool
	Rules release.Rules
	// Assets may be nil.
	Assets *Assets
}

// Output is an input once the operator has done its work.
type Output struct {
	// Input has the operator's objects. A cluster's has them among its changes too.
	Input *manifests.Input
	// own names the operator's MachineConfigs, which no person wrote.
	own map[string]bool
	// Retuned has the pools for which TuneD will work out new kernel arguments, each with a digest of what from.
	Retuned map[string]string
	// Rejected has the errors for which a running cluster does not take a profile.
	Rejected finding.List
	// DiffersFromCommand is set where the operator's render command is known to write something else:
	// we have used stand-ins, or followed its controller where the two disagree.
	DiffersFromCommand bool
}

// operator is one run, on a copy of the input.
type operator struct {
	Sources
	log *report.Log
	out Output
	// builds are those that the operator may be of, the likeliest first.
	builds      []release.Tuning
	partitioner *manifests.Object
	// isCheck is set where no name is asked for, and the pools may be kept elsewhere.
	isCheck bool
	// usesAssets is set once a MachineConfig has been made of whole assets.
	usesAssets bool
	// guesses has, by the object that asks for them, the pools whose files are not surely the operator's.
	guesses map[finding.Place][]string
	// idle names the profiles on which a cluster's operator does not act.
	idle map[string]bool
}

// Run returns the input with what the operator makes of it.
func Run(from Sources, log *report.Log) Output {
	o := newOperator(from, log)
	o.run()
	o.reportGuesses()
	o.checkAssets()
	if from.Input.Cluster == nil {
		o.noteReboots()
	} else {
		o.retune()
	}
	return o.out
}

// Check reports the mistakes in profiles, and returns what the operator makes, with stand-ins for its assets.
func Check(from Sources, log *report.Log) Output {
	o := newOperator(from, log)
	o.isCheck, o.builds = true, o.builds[:1]
	o.run()
	return o.out
}

func newOperator(from Sources, log *report.Log) *operator {
	in := *from.Input
	in.MachineConfigs, in.KubeletConfigs = slices.Clone(in.MachineConfigs), slices.Clone(in.KubeletConfigs)
	if in.Cluster != nil {
		cluster := *in.Cluster
		cluster.Changed, cluster.Deleted = slices.Clip(cluster.Changed), slices.Clip(cluster.Deleted)
		in.Cluster = &cluster
	}
	o := &operator{
		Sources: from, log: log, out: Output{Input: &in, own: map[string]bool{}},
		builds: from.Rules.Tunings(in.Payload.TuningVersion, in.Payload.Created), partitioner: partitioner(from.Input),
		guesses: map[finding.Place][]string{}, idle: map[string]bool{},
	}
	for _, mc := range in.MachineConfigs {
		if isPartitioning(mc) || isOwnedByProfile(mc.Object) || o.onlyAsksForPartitioning(mc) {
			o.out.own[mc.Name] = true
		}
	}
	return o
}

// isOwnedByProfile knows the mark of the operator's controller, and the one that its render command leaves instead.
func isOwnedByProfile(object manifests.Object) bool {
	isProfile := func(owner manifests.OwnerReference) bool { return owner.Kind == names.KindProfile }
	return slices.ContainsFunc(object.OwnerReferences, isProfile) ||
		object.Labels["performance.openshift.io/weak-owner-reference-name"] != ""
}

func (o *operator) run() {
	o.partition()
	profiles := objects.Distinct(o.Input.PerformanceProfiles, o.log)
	for i := range profiles {
		o.out.own[machineConfigName(profiles[i].Name)] = true
		if o.Input.Cluster == nil {
			o.install(&profiles[i], profiles)
		} else {
			o.reconcile(&profiles[i], profiles)
		}
	}
	if o.Input.Cluster != nil {
		o.finishDeletions()
		o.warnOfOrphans()
	}
}

func (o *operator) noteGuess(at finding.Place, labels map[string]string) {
	o.out.DiffersFromCommand = true
	o.guesses[at] = append(o.guesses[at], o.poolsTaking(labels)...)
}

// poolsTaking names the pools that select a MachineConfig with these labels.
func (o *operator) poolsTaking(labels map[string]string) []string {
	var taking []string
	for _, pool := range o.Pools {
		if pool.Spec.MachineConfigSelector.Matches(labels) {
			taking = append(taking, pool.Name)
		}
	}
	return taking
}

// reportGuesses refuses the second bootstrap step, whose result new nodes boot from.
func (o *operator) reportGuesses() {
	const remedy = "give --tuning-assets with /root/assets of the release's cluster-node-tuning-operator image, " +
		"or give --release"
	code := finding.CodeNameUnknown
	if o.Input.ControllerConfig != nil {
		code = finding.CodeMissingInput
	}
	for at, pools := range o.guesses {
		if len(pools) > 0 {
			o.log.Add(code, at, "the Node Tuning Operator's scripts and config templates were not given, "+
				"so the cluster will compute another rendered name for "+inWords(pools), remedy)
		}
	}
}

// inWords names pools, each once.
func inWords(pools []string) string {
	pools = slices.Compact(slices.Sorted(slices.Values(pools)))
	if len(pools) == 1 {
		return "the pool " + pools[0]
	}
	return "the pools " + report.InWords(pools, len(pools))
}

// Parse returns the operator's MachineConfigs as fragments that nobody is asked to mend, and the others as they are.
func (out Output) Parse(
	all []manifests.MachineConfig, rules release.Rules, log *report.Log,
) (own []*merge.Fragment, others []manifests.MachineConfig) {
	var made []manifests.MachineConfig
	for _, mc := range all {
		if out.own[mc.Name] {
			made = append(made, mc)
		} else {
			others = append(others, mc)
		}
	}
	return fragments.Parse(made, fragments.Options{Rules: rules, Generated: true}, log), others
}
