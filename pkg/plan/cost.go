package plan

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

type (
	action = manifests.DisruptionAction
	rule   = manifests.DisruptionRule
)

// The costs, in rising order.
const (
	free = iota
	reload
	restart
	drain
	reboot
)

var costNames = [...]string{"none", "reload", "restart", "drain", "reboot"}

func costOf(actions []action) int {
	cost := free
	for _, a := range actions {
		cost = max(cost, map[string]int{"DaemonReload": reload, "Reload": reload, "Restart": restart, "Drain": drain, "Reboot": reboot}[a.Type])
	}
	return cost
}

// defaultPolicy is what a release's nodes take without a reboot.
func defaultPolicy(rules release.Rules, drainForRegistries bool) manifests.DisruptionPolicy {
	restarts := func(service string) action {
		return action{Type: "Restart", Restart: manifests.Service{ServiceName: service}}
	}
	file := func(path string, actions ...action) rule { return rule{Path: path, Actions: actions} }
	none, daemonReload := action{Type: "None"}, action{Type: "DaemonReload"}
	reloadCRIO, updateTrust := action{Type: "Reload", Reload: manifests.Service{ServiceName: "crio.service"}}, restarts("coreos-update-ca-trust.service")
	registries := file(names.RegistriesPath, reloadCRIO)
	if drainForRegistries {
		registries.Actions = append(registries.Actions, action{Type: "Drain"})
	}
	p := manifests.DisruptionPolicy{SSHKey: file("", none), Files: []rule{
		registries,
		file(names.PullSecretPath, none),
		file("/etc/nmstate/openshift", none),
		file(names.PolicyPath, reloadCRIO),
		file("/etc/containers/registries.d", reloadCRIO),
		file("/etc/crio/policies", reloadCRIO),
		file("/etc/machine-config-daemon/no-reboot/containers-gpg.pub", reloadCRIO),
		file("/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt", updateTrust, restarts("crio.service")),
	}}
	if kubelet := restarts("kubelet.service"); rules.HasCredentialProviderConfig() {
		p.Files = append(p.Files, file("/etc/kubernetes/credential-providers", kubelet),
			file(names.UnitDir+"kubelet.service.d/40-kubelet-crio-image-credential-provider.conf", daemonReload, kubelet))
	}
	if registry := restarts("iri-registry.service"); rules.RestartsInternalRegistry() {
		p.Files = append(p.Files, file("/etc/iri-registry", registry), file("/usr/local/bin/load-registry-image.sh", registry),
			file("/etc/pki/ca-trust/source/anchors/iri-root-ca.crt", updateTrust))
		p.Units = []rule{{Name: "iri-registry.service", Actions: []action{daemonReload, registry}}}
	}
	return p
}

// policy is the wanted rules over the current ones over the defaults. The current
// ones stay until the roll-out is over, so that they cover what is removed.
func (c *change) policy() (policy manifests.DisruptionPolicy, mustApply bool) {
	before, _ := ignition.FileData(&c.before.Config, names.RegistriesPath)
	after, _ := ignition.FileData(&c.after.Config, names.RegistriesPath)
	over := func(own *manifests.MachineConfiguration, base manifests.DisruptionPolicy) manifests.DisruptionPolicy {
		top := ignition.Value(own).Spec.NodeDisruptionPolicy
		if len(top.SSHKey.Actions) > 0 {
			base.SSHKey = top.SSHKey
		}
		return manifests.DisruptionPolicy{Files: addons.JoinRules(top.Files, base.Files), Units: addons.JoinRules(top.Units, base.Units), SSHKey: base.SSHKey}
	}
	current := over(c.current, defaultPolicy(c.rules, containers.NeedsDrain(before, after)))
	policy = over(c.wanted, current)
	return policy, !reflect.DeepEqual(c.changes(current), c.changes(policy))
}

type changed struct {
	name    string
	actions []action
}

// changes lists what differs, as a node's daemon sees it: by spelling, not by decoded content.
func (c *change) changes(policy manifests.DisruptionPolicy) []changed {
	var all []changed
	rebooting := []action{{Type: "Reboot"}}
	a, b := c.from.Config.Spec, c.to.Config.Spec
	for _, field := range []struct {
		name string
		same bool
	}{
		{"spec.osImageURL", a.OSImageURL == b.OSImageURL},
		{"spec.kernelArguments", slices.Equal(a.KernelArguments, b.KernelArguments)},
		{"spec.kernelType", cmp.Or(a.KernelType, "default") == cmp.Or(b.KernelType, "default")},
		{"spec.extensions", slices.Equal(a.Extensions, b.Extensions)},
	} {
		if !field.same {
			all = append(all, changed{field.name, rebooting})
		}
	}
	for _, item := range c.items {
		actions := rebooting
		switch item.Kind {
		case merge.File:
			longest := 0
			for _, r := range policy.Files {
				if len(r.Path) > longest && (r.Path == item.Name || strings.HasPrefix(item.Name, path.Clean(r.Path)+"/")) {
					longest, actions = len(r.Path), r.Actions
				}
			}
		case merge.Unit, merge.Dropin:
			unit, _, _ := strings.Cut(item.Name, ".d/")
			if i := slices.IndexFunc(policy.Units, func(r rule) bool { return r.Name == unit }); i >= 0 {
				actions = policy.Units[i].Actions
			}
		default:
			continue // a node refuses or ignores directories and links
		}
		all = append(all, changed{item.Name, actions})
	}
	if differ(c.before.Config.Passwd, c.after.Config.Passwd) {
		all = append(all, changed{"spec.config.passwd", policy.SSHKey.Actions})
	}
	return all
}

func differ(a, b any) bool {
	first, second := doc.Encode(a), doc.Encode(b)
	return len(first.Items)+len(second.Items) > 0 && string(first.JSON()) != string(second.JSON())
}

// assess fills in the pool's cost, and returns the steps to take before and after the files change.
func (c *change) assess(pool *Pool) (before, after []Step) {
	policy, mustApply := c.policy()
	if mustApply {
		before = append(before, Step{Action: "apply-policy", Name: "MachineConfiguration cluster",
			Reason: "add the new node disruption rules, and keep the old ones until the roll-out is over; the cost below counts on both"})
	}
	changes, worst := c.changes(policy), free
	for _, ch := range changes {
		pool.Causes = append(pool.Causes, Cause{ch.name, costNames[costOf(ch.actions)]})
		worst = max(worst, costOf(ch.actions))
	}
	pool.Cost = costNames[worst]
	because := func(ch changed) string { return "because of " + ch.name }
	if worst >= drain {
		first := changes[slices.IndexFunc(changes, func(ch changed) bool { return costOf(ch.actions) == worst })]
		if before = append(before, Step{Action: "drain", Reason: because(first)}); worst == reboot {
			return before, []Step{{Action: "reboot", Reason: because(first)}}
		}
	}
	for _, ch := range changes {
		for _, a := range ch.actions {
			step := Step{Name: a.Reload.ServiceName + a.Restart.ServiceName, Reason: because(ch),
				Action: map[string]string{"DaemonReload": "daemon-reload", "Reload": "reload-service", "Restart": "restart-service"}[a.Type]}
			if step.Action != "" && !slices.ContainsFunc(after, func(s Step) bool { return s.Action == step.Action && s.Name == step.Name }) {
				after = append(after, step)
			}
		}
	}
	return before, after
}
