package plan

import (
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

type (
	action = manifests.DisruptionAction
	rule   = manifests.DisruptionRule
)

const (
	nmstateDir    = "/etc/nmstate/openshift"
	signaturesDir = "/etc/containers/registries.d"
	anchorsDir    = "/etc/pki/ca-trust/source/anchors"
	policiesDir   = "/etc/crio/policies"
)

// policy is the node disruption policy as a node's daemon reads it.
type policy struct {
	manifests.DisruptionPolicy
	coversFolders bool
}

func file(path string, actions ...action) rule { return rule{Path: path, Actions: actions} }

func restarts(service string) action {
	return action{Type: "Restart", Restart: manifests.Service{ServiceName: service}}
}

func rebooting() []action { return []action{{Type: "Reboot"}} }

// defaultPolicy is what the cluster's nodes take without a reboot.
func (c *cluster) defaultPolicy(drainForRegistries bool) policy {
	var (
		none         = action{Type: "None"}
		daemonReload = action{Type: "DaemonReload"}
		reloadCRIO   = action{Type: "Reload", Reload: manifests.Service{ServiceName: "crio.service"}}
		updateTrust  = restarts("coreos-update-ca-trust.service")
	)
	registries := file(names.RegistriesPath, reloadCRIO)
	if drainForRegistries {
		registries.Actions = append(registries.Actions, action{Type: "Drain"})
	}
	p := policy{coversFolders: c.rules.MatchesPolicyFolders()}
	p.SSHKey.Actions = []action{none}
	p.Files = []rule{
		registries,
		file(names.PullSecretPath, none),
		file(nmstateDir, none),
		file(names.PolicyPath, reloadCRIO),
		file(signaturesDir, reloadCRIO),
		file("/etc/machine-config-daemon/no-reboot/containers-gpg.pub", reloadCRIO),
	}
	addIf := func(holds bool, rules ...rule) {
		if holds {
			p.Files = append(p.Files, rules...)
		}
	}
	// A daemon that reads no policies has a list of its own, which is longer than the first policies were.
	addIf(!c.readsPolicies(), file("/etc/kubernetes/kubelet-ca.crt", none))
	addIf(!c.readsPolicies() || c.rules.MatchesPolicyFolders(),
		file(anchorsDir+"/openshift-config-user-ca-bundle.crt", updateTrust, restarts("crio.service")))
	addIf(c.rules.ReloadsForNamespacePolicies(), file(policiesDir, reloadCRIO))

	kubelet := restarts("kubelet.service")
	addIf(c.rules.RestartsForCredentialProviders(),
		file("/etc/kubernetes/credential-providers", kubelet),
		file(names.UnitDir+"kubelet.service.d/40-kubelet-crio-image-credential-provider.conf", daemonReload, kubelet))

	if c.rules.RestartsForInternalRegistry() {
		registry := restarts("iri-registry.service")
		p.Files = append(p.Files,
			file("/etc/iri-registry", registry),
			file("/usr/local/bin/load-registry-image.sh", registry),
			file(anchorsDir+"/iri-root-ca.crt", updateTrust))
		p.Units = []rule{{Name: "iri-registry.service", Actions: []action{daemonReload, registry}}}
	}
	return p
}

// policies returns the policy in force, and that with the wanted rules over it. The current
// rules stay until the roll-out is over, so that they cover what is removed.
func (c *cluster) policies(drainForRegistries bool) (current, wanted policy) {
	current = c.defaultPolicy(drainForRegistries)
	if !c.readsPolicies() {
		return current, current
	}
	current = current.under(c.settings)
	return current, current.under(c.wantedSettings)
}

// under returns the policy with a cluster's own rules over it.
func (p policy) under(settings *manifests.MachineConfiguration) policy {
	if settings == nil {
		return p
	}
	own := settings.Spec.NodeDisruptionPolicy
	p.Files = addons.JoinRules(own.Files, p.Files)
	p.Units = addons.JoinRules(own.Units, p.Units)
	if len(own.SSHKey.Actions) > 0 {
		p.SSHKey = own.SSHKey
	}
	return p
}

// forFile follows the rule with the longest path.
func (p policy) forFile(name string) []action {
	closest := rule{Actions: rebooting()}
	for _, r := range p.Files {
		if len(r.Path) > len(closest.Path) && p.covers(r.Path, name) {
			closest = r
		}
	}
	return closest.Actions
}

func (p policy) covers(rulePath, name string) bool {
	if p.coversFolders {
		return rulePath == name || strings.HasPrefix(name, path.Clean(rulePath)+"/")
	}
	isKnownFolder := rulePath == nmstateDir || rulePath == signaturesDir
	return rulePath == name || (isKnownFolder && path.Dir(name) == rulePath)
}

func (p policy) forUnit(name string) []action {
	for _, r := range p.Units {
		if r.Name == name {
			return r.Actions
		}
	}
	return rebooting()
}
