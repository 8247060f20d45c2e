package generate

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// Each remedy for a leftover says what it costs, and ends in its command. The upstream code that is cited is that of
// release-4.20, under pkg/controller.

// costOfChanging says what follows a change to a MachineConfig, in each pool that selects it.
func (c *controllers) costOfChanging(f *merge.Fragment) string {
	const most = 4
	var pools []string
	for _, pool := range c.Pools {
		if len(merge.Select(&pool, []*merge.Fragment{f})) > 0 {
			pools = append(pools, pool.Name)
		}
	}
	if len(pools) == 0 {
		return "restarts no node, as no pool uses it"
	}
	return "drains and reboots the nodes of " + report.InWords(pools, most)
}

// deletion works by render_controller.go's deleteMachineConfig, which renders each pool that had the MachineConfig.
// No controller makes it again. A generated name starts with a digit, so it cannot pass for a flag.
func (c *controllers) deletion(f *merge.Fragment) string {
	effect := "removes its settings"
	if f.Name == names.RuncPin(f.Role()) {
		effect = "switches the pool to crun, unless a ContainerRuntimeConfig names a runtime,"
	}
	return "leave it, or delete it, which " + effect + " and " + c.costOfChanging(f) + ": " +
		terminal.Command("oc", "delete", "machineconfig", f.Name)
}

// argumentRemoval lasts because kubelet-config/helpers.go's updateMachineConfigwithCgroup adds only its own
// release's arguments, and keeps the rest as it finds them.
func (c *controllers) argumentRemoval(f *merge.Fragment) string {
	return "leave it, or remove the argument, which " + c.costOfChanging(f) + ": " +
		terminal.Command("oc", "edit", "machineconfig", f.Name)
}

// specEdit works by kubeletConfigTriggerObjectChange and ctrConfigTriggerObjectChange, which queue a config when its
// spec changes, and for no change to its labels or annotations.
func (c *controllers) specEdit(config *config, made *merge.Fragment) string {
	return "any edit to its spec applies it again, and " + c.costOfChanging(made) + ": " +
		edit(config.key())
}

// sharedNameRemedy does not have the config deleted: cascadeDelete would take the MachineConfig that both write.
func (c *controllers) sharedNameRemedy(owner configKey, held *merge.Fragment) string {
	return "copy those settings into the config that wrote it last, which " + c.costOfChanging(held) + ": " +
		edit(owner)
}

// edit names a config as KIND/NAME, in which a name cannot pass for a flag.
func edit(config configKey) string {
	return terminal.Command("oc", "edit", strings.ToLower(kindOf(config.family))+"/"+config.name)
}

// A controller that starts is told of every object, and so syncs the Node config (kubelet_config_nodes.go's
// addNodeConfig) and makes the defaults (ensureAutoSizingMachineConfigs, createDefaultUlimitsMC).
// The label is that of manifests/machineconfigcontroller/deployment.yaml.
const (
	restartCost    = "applies every pending change, and drains and reboots each pool that this changes: "
	restartCommand = "oc -n " + names.OperatorNamespace + " delete pod -l k8s-app=machine-config-controller"
	restartRemedy  = "wait, or restart the controller, which " + restartCost + restartCommand
)

// defaultRestoral works by createDefaultUlimitsMC and its like, which make a default where its ConfigMap is absent.
func defaultRestoral(marker string) string {
	return "leave it, or delete the ConfigMap " + marker + " and restart the controller, which " + restartCost +
		terminal.Command("oc", "-n", names.OperatorNamespace, "delete", "configmap", marker) + " && " + restartCommand
}
