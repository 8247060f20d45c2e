package diagnose

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const ourOperator = "machine-config"

// complaintOf returns the condition by which an operator is unavailable or degraded, and that word.
func (c *cluster) complaintOf(operator string) (said manifests.Condition, state string) {
	if said := conditionOf(c.operators[operator], "Available"); said.Status == "False" {
		return said, "unavailable"
	}
	if said := conditionOf(c.operators[operator], "Degraded"); said.Status == "True" {
		return said, "degraded"
	}
	return manifests.Condition{}, ""
}

// operatorTroubles has what the machine-config operator and the cluster version report,
// unless that only repeats a fault that was found in a pool or a pod.
func (c *cluster) operatorTroubles(found []Trouble) []Trouble {
	isInPool := func(t Trouble) bool { return t.Kind.isFault() && len(t.Pools) > 0 }
	isExplained := slices.ContainsFunc(found, isInPool)
	troubles := c.podTroubles()
	said, state := c.complaintOf(ourOperator)
	waitsForPools := said.Reason == "RequiredPoolsFailed" ||
		strings.Contains(said.Message, "syncRequiredMachineConfigPools")
	isRepeat := (waitsForPools && isExplained) || (message.UnreadyProgram(said.Message) != "" && len(troubles) > 0)
	if state != "" && !isRepeat {
		troubles = append(troubles, c.failedOperator(cmp.Or(said.Message, said.Reason), state))
	}
	return append(troubles, c.versionTroubles(isExplained || len(troubles) > 0)...)
}

// failedOperator ties the operator's message to the object or the node that it waits for.
func (c *cluster) failedOperator(text, state string) Trouble {
	t := Trouble{Kind: OperatorFailed, Summary: "the machine-config cluster operator is " + state}
	t.Message = c.quote(text)
	configMap, leftover := message.ConfigMapIn(text), c.leftoverIn(text)
	program, machineSet := message.UnreadyProgram(text), message.MachineSetIn(text)
	silent := where(c.nodes, func(n *node) bool { return n.silent })
	switch {
	case message.BlamesPullSecret(text): // upstream's getImageRegistryPullSecrets
		t.Summary += ": it cannot read the cluster's pull secret"
		t.mend(`Save your whole pull secret, {"auths":{…}} with each auth the base64 of user:password, as `+
			".dockerconfigjson, and set it; this replaces every login in the cluster's, and reboots no node",
			setPullSecret())
	case configMap != "": // upstream's syncRenderConfig
		t.Summary += ": ConfigMap " + configMap + " is missing or wrong"
		t.mend("Find it, and restore or correct it; "+rollsOut, command("oc", "get", "configmaps", "--all-namespaces",
			"--field-selector=metadata.name="+configMap))
	case leftover != "":
		t.Summary += ": MachineConfig " + leftover + " is left over from an earlier release"
		mendLeftover(&t, leftover)
	case strings.Contains(text, "waitForDaemonsetRollout") && len(silent) > 0:
		t.Summary += ": its pods cannot run on " + inWords(namesOf(silent))
		t.mend("Bring those nodes back; the operator then recovers by itself")
	case program != "":
		t.Summary += ": the " + program + " does not run"
		selector := "k8s-app=" + program
		t.mend("See which of its pods do not run, and read their logs",
			command("oc", "-n", operatorNamespace, "get", "pods", "-l", selector, "-o", "wide"),
			command("oc", "-n", operatorNamespace, "logs", "-l", selector, "-c", program, "--prefix", "--tail=30"))
	case machineSet != "": // upstream's syncMAPIMachineSets
		t.Summary += ": it cannot update the boot image of MachineSet " + machineSet
		t.mend("Correct the MachineSet, or the user-data secret that it names; only new machines use them",
			oc("edit", "machinesets.machine.openshift.io", machineSet, "-n", "openshift-machine-api"))
		t.mend("Or leave it out of spec.managedBootImages; its new machines then keep booting the old image",
			oc("edit", "machineconfigurations.operator.openshift.io", "cluster"))
	default:
		t.mend("See which of its pods do not run", command("oc", "-n", operatorNamespace, "get", "pods", "-o", "wide"))
		t.mend("Read the log for the cause",
			command("oc", "-n", operatorNamespace, "logs", "deployment/machine-config-operator", "--all-containers"))
	}
	return t
}

// leftoverIn returns the MachineConfig of an earlier controller for which the operator has given up waiting, or "".
// Its own message may name only the rendered config, which is old because the pool cannot render a new one.
func (c *cluster) leftoverIn(text string) string {
	if message.Parse(text).Kind != message.VersionSkew {
		return ""
	}
	texts := []string{text}
	for _, p := range c.pools {
		texts = append(texts, p.condition("RenderDegraded").Message)
	}
	for _, text := range texts {
		said := message.Parse(text)
		if said.Kind == message.VersionSkew && said.Subject != "" && !names.IsRendered(said.Subject, "") {
			return said.Subject
		}
	}
	return ""
}

func (c *cluster) versionTroubles(isOursExplained bool) []Trouble {
	t := Trouble{Kind: UpgradeFailed}
	said := conditionOf(c.clusterVersion, "Failing")
	switch refused := conditionOf(c.clusterVersion, "ReleaseAccepted"); {
	case said.Status == "True":
		t.Summary = c.versionWork() + " is failing"
	case refused.Status == "False":
		said, t.Summary = refused, "the cluster does not accept the release that it was asked to go to"
	default:
		return nil
	}
	t.Message = c.quote(cmp.Or(said.Message, said.Reason))
	blamed := c.operatorsIn(said.Message)
	if isOursExplained && slices.Equal(blamed, []string{ourOperator}) {
		return nil
	}
	var looks []string
	for _, name := range blamed {
		if complaint, state := c.complaintOf(name); state != "" {
			first, _, _ := strings.Cut(complaint.Message, "\n")
			t.notef("Operator %s is %s: %s", name, state, c.quote(first))
		}
		looks = append(looks, oc("describe", "clusteroperator", name))
	}
	if len(blamed) > 0 {
		t.Summary += " on " + inWords(blamed)
		t.mend("Fix each operator that it waits for; it then continues by itself", looks...)
	} else {
		t.mend("See what it waits for", command("oc", "adm", "upgrade"), command("oc", "get", "clusteroperators"))
	}
	return []Trouble{t}
}

func (c *cluster) versionWork() string {
	switch history := c.history(); {
	case len(history) == 0 || history[0].isCompleted():
		return "the cluster version operator"
	case len(history) == 1:
		return "the install of " + history[0].Version
	}
	return "the upgrade to " + c.wantedVersion()
}

// operatorsIn returns the operators that the cluster version's message names.
func (c *cluster) operatorsIn(text string) []string {
	named := map[string]bool{}
	for _, name := range message.Operators(text) {
		named[name] = true
	}
	for name := range c.operators {
		if _, state := c.complaintOf(name); state != "" && message.Mentions(text, name) {
			named[name] = true
		}
	}
	return slices.Sorted(maps.Keys(named))
}
