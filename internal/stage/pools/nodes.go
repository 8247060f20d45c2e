package pools

import (
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// OfNode returns the pool that manages a node with the given labels: master, else a custom pool, else worker.
// No pool manages a Windows node, or one that several custom pools select; rivals then names those.
func OfNode(labels map[string]string, all []manifests.MachineConfigPool) (pool string, rivals []string) {
	if labels["kubernetes.io/os"] == "windows" {
		return "", nil
	}
	var isMaster, isWorker bool
	var custom []string
	for _, candidate := range all {
		switch {
		case !candidate.Spec.NodeSelector.Matches(labels):
		case candidate.Name == names.Master:
			isMaster = true
		case candidate.Name == names.Worker:
			isWorker = true
		default:
			custom = append(custom, candidate.Name)
		}
	}
	switch {
	case len(custom) > 1:
		return "", custom
	case isMaster:
		return names.Master, nil
	case len(custom) == 1:
		return custom[0], nil
	case isWorker:
		return names.Worker, nil
	}
	return "", nil
}

// MaxUnavailable returns how many of a pool's nodes may update at once, which is never fewer than one.
// It reports false if the pool's setting is neither a count nor a percentage.
func MaxUnavailable(pool *manifests.MachineConfigPool, nodes int) (int, bool) {
	if pool.Spec.MaxUnavailable == "" {
		return 1, true
	}
	digits, isPercentage := strings.CutSuffix(string(pool.Spec.MaxUnavailable), "%")
	count, err := strconv.Atoi(digits)
	if err != nil || count < 0 {
		return 0, false
	}
	if isPercentage {
		count = count * nodes / 100
	}
	return max(count, 1), true
}
