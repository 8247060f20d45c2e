package message

import (
	"regexp"
	"slices"
	"sync"
)

// NodeReason is why one node is degraded.
type NodeReason struct{ Node, Reason string }

var nodeReport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Node (\S+) is reporting: ` + quoted)
})

// NodeReasons splits the message of a pool's NodeDegraded condition.
func NodeReasons(text string) []NodeReason {
	var reasons []NodeReason
	for _, groups := range nodeReport().FindAllStringSubmatch(text, -1) {
		// The controller quotes a reason that it may have quoted already.
		reasons = append(reasons, NodeReason{groups[1], Unquote(Unquote(groups[2]))})
	}
	return reasons
}

// Pod is a pod that stays on a node.
type Pod struct{ Namespace, Name string }

var stuckPod = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:evicting pods/|waiting for pod )"([^"]+)" (?:-n|in namespace) "([^"]+)"`)
})

// StuckPods returns the pods that the error of a drain names, each once.
func StuckPods(text string) []Pod {
	var pods []Pod
	for _, groups := range stuckPod().FindAllStringSubmatch(text, -1) {
		pod := Pod{Namespace: groups[2], Name: groups[1]}
		if !slices.Contains(pods, pod) {
			pods = append(pods, pod)
		}
	}
	return pods
}
