// Package addons turns the add-ons file into ordinary MachineConfigs, and the files that go with them.
package addons

import (
	"cmp"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// specVersion is one that every release reads.
const specVersion = "3.2.0"

// Output is what valid add-ons give.
type Output struct {
	MachineConfigs []manifests.MachineConfig
	// Policy lets the add-ons change without a reboot.
	Policy manifests.DisruptionPolicy
}

// Build expands valid add-ons. split is set when the control plane is highly available.
func Build(a *manifests.Addons, context Context, split bool) (Output, error) {
	var out Output
	resolve := func(image string) string { return cmp.Or(context.Tags[image], image) }
	for _, pool := range context.Pools {
		var images []string
		for _, p := range a.Prepull {
			for _, image := range p.Images {
				if slices.Contains(p.Pools, pool.Name) {
					images = append(images, resolve(image))
				}
			}
		}
		for _, c := range a.SystemContainers {
			if c.Pool != pool.Name {
				continue
			}
			c.Image = resolve(c.Image)
			images = append(images, c.Image)
			config, err := staticPods(c, split)
			if err != nil {
				return out, err
			}
			out.add(a, &pool, "system-container-"+c.Name, config)
			// Both forms are listed, so that a move between them needs no reboot either.
			for _, name := range podNames(c) {
				out.allow(podPath(name))
			}
		}
		if slices.Sort(images); len(images) > 0 {
			out.add(a, &pool, "prepull", prepull(pool.Name, slices.Compact(images)))
			out.allow(scriptPath)
			out.allow(ListDir)
			out.Policy.Units = append(out.Policy.Units, manifests.DisruptionRule{Name: prepullUnit(pool.Name), Actions: noAction()})
		}
	}
	return out, nil
}

func noAction() []manifests.DisruptionAction { return []manifests.DisruptionAction{{Type: "None"}} }

func (o *Output) allow(path string) {
	if !slices.ContainsFunc(o.Policy.Files, func(r manifests.DisruptionRule) bool { return r.Path == path }) {
		o.Policy.Files = append(o.Policy.Files, manifests.DisruptionRule{Path: path, Actions: noAction()})
	}
}

func (o *Output) add(a *manifests.Addons, pool *manifests.MachineConfigPool, purpose string, config types.Config) {
	config.Ignition.Version = specVersion
	mc := manifests.MachineConfig{Object: merge.Header("MachineConfig", "99-"+pool.Name+"-"+purpose)}
	mc.Labels, mc.Spec.Config = labelsFor(pool), doc.Encode(config).JSON()
	mc.Source = manifests.Source{Dir: a.Source.Dir, File: a.Source.File}
	o.MachineConfigs = append(o.MachineConfigs, mc)
}

// labelsFor returns labels by which the pool selects a MachineConfig, or nil.
func labelsFor(pool *manifests.MachineConfigPool) map[string]string {
	selector := ignition.Value(pool.Spec.MachineConfigSelector)
	for _, labels := range []map[string]string{{manifests.RoleLabel: pool.Name}, maps.Clone(selector.MatchLabels)} {
		if selector.Matches(labels) {
			return labels
		}
	}
	return nil
}

// Configuration returns the cluster's MachineConfiguration with the policy added.
// The cluster's own rule for a path or a unit wins. It is nil if there is nothing to say.
func (o *Output) Configuration(own *manifests.MachineConfiguration) *manifests.MachineConfiguration {
	if len(o.Policy.Files) == 0 {
		return own
	}
	joined := ignition.Value(own)
	joined.APIVersion, joined.Kind, joined.Name = "operator.openshift.io/v1", "MachineConfiguration", "cluster"
	if own == nil {
		joined.Spec.Other = manifests.Other{"managementState": []byte(`"Managed"`)}
	}
	policy := &joined.Spec.NodeDisruptionPolicy
	policy.Files, policy.Units = JoinRules(policy.Files, o.Policy.Files), JoinRules(policy.Units, o.Policy.Units)
	return &joined
}

// JoinRules returns the first rules, and those of the second for other paths and units.
func JoinRules(first, second []manifests.DisruptionRule) []manifests.DisruptionRule {
	joined := slices.Clone(first)
	for _, rule := range second {
		if !slices.ContainsFunc(first, func(r manifests.DisruptionRule) bool { return r.Path == rule.Path && r.Name == rule.Name }) {
			joined = append(joined, rule)
		}
	}
	return joined
}

// Write adds the manifests that the cluster must hold, and the bootstrap host's unit.
func (o *Output) Write(files *layout.Files, a *manifests.Addons, configuration *manifests.MachineConfiguration) {
	for _, mc := range o.MachineConfigs {
		files.Add(layout.Manifests+"/"+mc.Name+".yaml", doc.Encode(mc), layout.Secret)
	}
	if len(o.Policy.Files) > 0 {
		files.Add(layout.Manifests+"/99-node-disruption-policy.yaml", doc.Encode(configuration), layout.Public)
	}
	if len(a.Nodes) > 0 {
		nodes := doc.Encode(manifests.Addons{Object: manifests.Object{APIVersion: "bootstrap-render/v1", Kind: "Addons"}, Nodes: a.Nodes}).Without("metadata")
		files.Add("bootstrap/addons.yaml", &nodes, layout.Public)
		files.AddText("bootstrap/bootstrap-render-nodes.service", nodesUnit, layout.Public)
	}
}

// nodesUnit tries again because an install takes longer than the command's default waits.
const nodesUnit = `[Unit]
Description=Set the schedulability and labels of nodes as they join
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=infinity
StartLimitBurst=30

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/bin/env bootstrap-render nodes --addons=/etc/bootstrap-render/addons.yaml --kubeconfig=/opt/openshift/auth/kubeconfig
Restart=on-failure
RestartSec=10
RestartPreventExitStatus=2

[Install]
WantedBy=multi-user.target
`
