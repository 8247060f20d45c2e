//go:build e2e

package node

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func (n node) configsAreInForce() {
	var page string
	n.await(func() (err error) { // the API server may first try a connection from before a reboot
		page, err = n.try(askKubelet("configz")...)
		return err
	})
	running := fixture.Parse([]byte(page))[0]
	setting := func(keys ...string) string {
		return fmt.Sprint(running.Get(append([]string{"kubeletconfig"}, keys...)...))
	}
	rendered := fixture.Parse([]byte(n.shown("out", "/etc/kubernetes/kubelet.conf")))[0]
	for _, key := range []string{"apiVersion", "kind", "featureGates"} {
		delete(rendered, key)
	}
	eachSetting(nil, map[string]any(rendered), func(keys []string, want string) {
		n.equal("the kubelet's "+strings.Join(keys, "."), setting(keys...), want)
	})
	n.equal("the feature gates", setting("featureGates"), "map[ContainerStopSignals:true]")
	if !n.addsKind("KubeletConfig") {
		n.equal("the node's pods", n.run(nodeFields("{.status.capacity.pods}")...), "77")
		n.equal("the log level", setting("logging", "verbosity"), "1")
		var kib int
		_, err := fmt.Sscanf(n.run(nodeFields("{.status.capacity.memory}")...), "%dKi", &kib)
		n.must(err)
		n.equal("the reserved memory", setting("systemReserved", "memory"), fmt.Sprintf("%dMi", kib/1024/4))
	}
	if *crio != "" {
		n.crioUsesItsConfigs()
	}
}

// eachSetting visits the values of a kubelet's config, but for the zeros, which stand for its defaults.
func eachSetting(keys []string, value any, visit func(keys []string, value string)) {
	if fields, isMap := value.(map[string]any); isMap {
		for key, field := range fields {
			eachSetting(append(slices.Clip(keys), key), field, visit)
		}
	} else if text := fmt.Sprint(value); text != "0" && text != "0s" && text != "" {
		visit(keys, text)
	}
}

func (n node) crioUsesItsConfigs() {
	if !n.addsKind("ContainerRuntimeConfig") {
		n.onNode(`crio status config | grep 'default_runtime = "runc"'`)
	}
	// Only CRI-O shares podman's storage, and no pod uses this image.
	n.await(func() error {
		if held := n.run(nodeFields("{.status.images[*].names}")...); !strings.Contains(held, "demo/tools:1") {
			return fmt.Errorf("CRI-O lacks the pre-pulled image demo/tools:1; it has %s", held)
		}
		return nil
	})
}
