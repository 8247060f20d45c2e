package message

import (
	"regexp"
	"slices"
	"strings"
)

// NodeReason is why one node is degraded.
type NodeReason struct{ Node, Reason string }

var nodeReport = lazily(`Node (\S+) is reporting: ` + quoted)

// NodeReasons splits the message of a pool's NodeDegraded condition.
func NodeReasons(text string) []NodeReason {
	var reasons []NodeReason
	for _, groups := range nodeReport().FindAllStringSubmatch(text, -1) {
		// The controller quotes a reason that it may have quoted already.
		reasons = append(reasons, NodeReason{groups[1], Unquote(Unquote(groups[2]))})
	}
	return reasons
}

// Pod is a pod that stays on a node. Older releases do not give its namespace.
type Pod struct {
	Namespace, Name string
	Hold            Hold
}

// Hold is what keeps a pod on its node.
type Hold string

// The holds, each worded to follow a pod's name.
const (
	Refused     Hold = "may not be evicted"
	Terminating Hold = "was evicted, and does not finish terminating"
	Webhook     Hold = "cannot be evicted, because an admission webhook refuses or fails"
	TwoBudgets  Hold = "cannot be evicted, because more than one PodDisruptionBudget selects it"
)

var stuckPod = lazily(`(evicting pods?[/ ]|waiting for pod )"([^"]+)"(?: (?:-n|in namespace) "([^"]+)")?`)

// StuckPods returns the pods that the error of a drain names, each once.
func StuckPods(text string) []Pod {
	var pods []Pod
	for part := range strings.SplitSeq(text, "error when ") {
		groups := stuckPod().FindStringSubmatch(part)
		if groups == nil {
			continue
		}
		pod := Pod{Namespace: groups[3], Name: groups[2], Hold: Refused}
		switch {
		case strings.HasPrefix(groups[1], "waiting"):
			pod.Hold = Terminating
		case strings.Contains(part, "webhook \""):
			pod.Hold = Webhook
		case strings.Contains(part, "more than one PodDisruptionBudget"):
			pod.Hold = TwoBudgets
		}
		if !slices.Contains(pods, pod) {
			pods = append(pods, pod)
		}
	}
	return pods
}

var blamedOperators = lazily(`Cluster operators? ([a-z0-9-]+(?:, [a-z0-9-]+)*) (?:is|are|has|have) `)

// Operators returns the cluster operators that a ClusterVersion's condition waits for.
func Operators(text string) []string {
	var operators []string
	for _, groups := range blamedOperators().FindAllStringSubmatch(text, -1) {
		operators = append(operators, strings.Split(groups[1], ", ")...)
	}
	return operators
}

var (
	pullSecret = lazily(`(?:global|cluster) pull secret(?: to old format)?:|expected secret type`)
	configMap  = lazily(`configmaps? "` + configName + `" not found|` +
		`configmap [\w-]+/` + configName + ` doesn't have|[\w-]+/` + configName + ` configmap (?:is|must) `)

	unreadyProgram = lazily(`(?i:daemonset|deployment) (machine-config-[a-z]+) is not ready`)
	machineSet     = lazily(`error syncing MAPI MachineSet ` + configName + `:`)
)

// BlamesPullSecret reports whether the operator's message says that the cluster's pull secret cannot be read.
func BlamesPullSecret(text string) bool { return pullSecret().MatchString(text) }

// ConfigMapIn returns the ConfigMap that the operator's message says is missing or wrong, or "".
func ConfigMapIn(text string) string { return nameIn(text, configMap()) }

// UnreadyProgram returns the DaemonSet or Deployment whose pods the operator's message waits for, or "".
func UnreadyProgram(text string) string { return nameIn(text, unreadyProgram()) }

// MachineSetIn returns the first MachineSet whose boot image the operator could not update, or "".
func MachineSetIn(text string) string { return nameIn(text, machineSet()) }

// nameIn returns the one group of an expression that matches, or "".
func nameIn(text string, expression *regexp.Regexp) string {
	if groups := expression.FindStringSubmatch(text); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}
