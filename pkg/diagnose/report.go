package diagnose

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Report is a diagnosis. It holds no secret's value, unless [Options] ask for that.
type Report struct {
	// Healthy is set if no trouble is a fault, and no file that should hold the cluster's objects is empty or lost.
	Healthy bool `json:"healthy"`
	// Incomplete is set if the input lacks the nodes, the pools or the MachineConfigs, or a part of it was not read.
	// The summary says which.
	Incomplete bool `json:"incomplete,omitempty"`
	// Summary is the verdict in one line.
	Summary string `json:"summary"`
	// Troubles has causes before their effects, and faults before the rest.
	Troubles []Trouble `json:"troubles"`
	Pools    []Pool    `json:"pools"`
	// Findings say what could not be read, or what the input lacks.
	Findings finding.List `json:"findings"`
	// Clusters is set if the dumps are from several. Each has its dump's Name, and this report only sums them up.
	Clusters []*Report `json:"clusters,omitempty"`
	Name     string    `json:"name,omitempty"`
}

// Trouble is one cause, with all the pools and nodes that it touches.
type Trouble struct {
	Kind Kind `json:"kind"`
	// Fault is unset where nothing needs mending, or not yet.
	Fault   bool     `json:"fault"`
	Summary string   `json:"summary"`
	Pools   []string `json:"pools,omitempty"`
	Nodes   []string `json:"nodes,omitempty"`
	// Message is what the cluster itself says; of several nodes, the first's.
	Message     string       `json:"message,omitempty"`
	Evidence    []string     `json:"evidence,omitempty"`
	Differences []Difference `json:"differences,omitempty"`
	// Remedies are in the order in which to consider them.
	Remedies []Remedy `json:"remedies,omitempty"`
}

// Difference is one way in which two configs differ, or a node's disk differs from its config.
type Difference struct {
	diff.Change
	// MachineConfig is the one that writes it, and Input the object from which a controller made that.
	// Either is empty if it is not known.
	MachineConfig string `json:"machineConfig,omitempty"`
	Input         string `json:"input,omitempty"`
}

// Remedy is something to do. Its commands are for bash, with the cluster's names quoted.
type Remedy struct {
	Text     string   `json:"text"`
	Commands []string `json:"commands,omitempty"`
}

// Pool counts a pool's nodes, of those in the input.
type Pool struct {
	Name string `json:"name"`
	// Config is the rendered config that the nodes are to run.
	Config string `json:"config"`
	Paused bool   `json:"paused"`
	Nodes  int    `json:"nodes"`
	// Updated nodes run Config, Updating ones are on their way, and Degraded ones have failed.
	Updated  int `json:"updated"`
	Updating int `json:"updating"`
	Degraded int `json:"degraded"`
	// Unavailable nodes count against the pool's maxUnavailable.
	Unavailable int `json:"unavailable"`
}

// Kind is a kind of trouble. The values are stable, and docs/troubleshooting.md describes them.
type Kind string

// The kinds of fault.
const (
	BootstrapFailed Kind = "bootstrap-failed"
	ConfigFailed    Kind = "config-failed"
	RenderFailed    Kind = "render-failed"
	InstallMismatch Kind = "install-mismatch"
	ConfigPruned    Kind = "config-pruned"
	Unreconcilable  Kind = "unreconcilable"
	TwoPools        Kind = "two-pools"
	NoPool          Kind = "no-pool"
	Drift           Kind = "drift"
	PullFailed      Kind = "pull-failed"
	DrainFailed     Kind = "drain-failed"
	UnknownMessage  Kind = "unknown-message"
	Paused          Kind = "paused"
	MaxUnavailable  Kind = "max-unavailable"
	NotReady        Kind = "not-ready"
	NoAPI           Kind = "no-api"
	Certificates    Kind = "certificates"
	BuildFailed     Kind = "build-failed"
	UpdateFailed    Kind = "update-failed"
	OperatorFailed  Kind = "operator-failed"
	UpgradeFailed   Kind = "upgrade-failed"
)

// The kinds that are no fault.
const (
	Upgrading    Kind = "upgrading"
	Behind       Kind = "behind"
	Updating     Kind = "updating"
	Cordoned     Kind = "cordoned"
	NotCollected Kind = "not-collected"
)

// causalOrder has each kind before those that it can cause.
func causalOrder() []Kind {
	return []Kind{
		BootstrapFailed, Certificates, ConfigFailed, RenderFailed, BuildFailed, InstallMismatch, ConfigPruned,
		Unreconcilable, TwoPools, NoPool, Drift, PullFailed, UpdateFailed, DrainFailed, UnknownMessage, Paused,
		MaxUnavailable, NotReady, NoAPI, OperatorFailed, UpgradeFailed,
		Upgrading, Behind, Updating, Cordoned, NotCollected,
	}
}

func (k Kind) isFault() bool {
	return slices.Index(causalOrder(), k) < slices.Index(causalOrder(), Upgrading)
}

// rank puts the control plane first within a kind, since the other pools depend on it.
func (t Trouble) rank() int {
	rank := 2 * slices.Index(causalOrder(), t.Kind)
	if !slices.Contains(t.Pools, names.Master) {
		rank++
	}
	return rank
}

func (t *Trouble) notef(format string, args ...any) {
	t.Evidence = append(t.Evidence, fmt.Sprintf(format, args...))
}

func (t *Trouble) mend(text string, commands ...string) {
	t.Remedies = append(t.Remedies, Remedy{text, commands})
}

// mendEach adds a remedy whose commands are for the first of the trouble's nodes.
// They are not put in a loop: to reboot all nodes at once would take the cluster down.
func (t *Trouble) mendEach(text string, commands ...string) {
	if len(t.Nodes) > 1 {
		text += ". Do one node at a time"
	}
	t.mend(text, commands...)
}
