// Package addons turns the add-ons file into ordinary MachineConfigs, and the files that go with them.
package addons

import (
	"cmp"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// specVersion is one that every release reads.
const specVersion = "3.2.0"

const policyFile = layout.Manifests + "/99-node-disruption-policy.yaml"

// built is what valid add-ons become.
type built struct {
	machineConfigs []manifests.MachineConfig
	// withPods has the names of those that write a system container's pods.
	withPods map[string]bool
	// policy lets the add-ons change without a reboot.
	policy manifests.DisruptionPolicy
}

func build(a *manifests.Addons, context Context, split bool) (*built, error) {
	b := &built{withPods: map[string]bool{}}
	for _, pool := range context.Pools {
		for _, c := range a.SystemContainers {
			if c.Pool != pool.Name {
				continue
			}
			c.Image = context.resolve(c.Image)
			config, err := staticPods(c, split)
			if err != nil {
				return nil, err
			}
			name := b.add(a, &pool, "system-container-"+c.Name, config)
			b.withPods[name] = true
			// Both forms are listed, so that a move between them needs no reboot either.
			for _, pod := range podNames(c) {
				b.allow(podPath(pod))
			}
		}
		if images := imagesOf(a, pool.Name, context); len(images) > 0 {
			b.add(a, &pool, "prepull", prepull(pool.Name, images))
			b.allow(scriptPath)
			b.allow(ListDir)
			rule := manifests.DisruptionRule{Name: prepullUnit(pool.Name), Actions: noAction()}
			b.policy.Units = append(b.policy.Units, rule)
		}
	}
	return b, nil
}

func (c Context) resolve(image string) string { return cmp.Or(c.Tags[image], image) }

// imagesOf lists what a pool pulls ahead of need, sorted and each once.
func imagesOf(a *manifests.Addons, pool string, context Context) []string {
	var images []string
	for _, p := range a.Prepull {
		if slices.Contains(p.Pools, pool) {
			images = append(images, p.Images...)
		}
	}
	for _, c := range a.SystemContainers {
		if c.Pool == pool {
			images = append(images, c.Image)
		}
	}
	for i, image := range images {
		images[i] = context.resolve(image)
	}
	slices.Sort(images)
	return slices.Compact(images)
}

func noAction() []manifests.DisruptionAction { return []manifests.DisruptionAction{{Type: "None"}} }

func (b *built) allow(path string) {
	if !slices.ContainsFunc(b.policy.Files, func(r manifests.DisruptionRule) bool { return r.Path == path }) {
		b.policy.Files = append(b.policy.Files, manifests.DisruptionRule{Path: path, Actions: noAction()})
	}
}

// add returns the new MachineConfig's name.
func (b *built) add(
	a *manifests.Addons, pool *manifests.MachineConfigPool, purpose string, config types.Config,
) string {
	config.Ignition.Version = specVersion
	mc := manifests.MachineConfig{Object: merge.Header("MachineConfig", "99-"+pool.Name+"-"+purpose)}
	mc.Labels = labelsFor(pool)
	mc.Spec.Config = doc.Encode(config).JSON()
	mc.Source = manifests.Source{Dir: a.Source.Dir, File: a.Source.File}
	b.machineConfigs = append(b.machineConfigs, mc)
	return mc.Name
}

// labelsFor returns labels by which the pool selects a MachineConfig, or nil.
func labelsFor(pool *manifests.MachineConfigPool) map[string]string {
	selector := optional.Value(pool.Spec.MachineConfigSelector)
	for _, labels := range []map[string]string{{manifests.RoleLabel: pool.Name}, maps.Clone(selector.MatchLabels)} {
		if selector.Matches(labels) {
			return labels
		}
	}
	return nil
}

// joinPolicy returns the cluster's MachineConfiguration with the policy added.
// The cluster's own rule for a path or a unit wins. It is nil if there is nothing to say.
func (b *built) joinPolicy(own *manifests.MachineConfiguration) *manifests.MachineConfiguration {
	if len(b.policy.Files) == 0 {
		return own
	}
	joined := optional.Value(own)
	joined.APIVersion, joined.Kind, joined.Name = "operator.openshift.io/v1", "MachineConfiguration", "cluster"
	if own == nil {
		joined.Spec.Other = manifests.Other{"managementState": []byte(`"Managed"`)}
	}
	policy := &joined.Spec.NodeDisruptionPolicy
	policy.Files = JoinRules(policy.Files, b.policy.Files)
	policy.Units = JoinRules(policy.Units, b.policy.Units)
	return &joined
}

// JoinRules returns the first rules, and those of the second for other paths and units.
func JoinRules(first, second []manifests.DisruptionRule) []manifests.DisruptionRule {
	joined := slices.Clone(first)
	for _, rule := range second {
		isForTheSame := func(r manifests.DisruptionRule) bool { return r.Path == rule.Path && r.Name == rule.Name }
		if !slices.ContainsFunc(first, isForTheSame) {
			joined = append(joined, rule)
		}
	}
	return joined
}

func (b *built) files(a *manifests.Addons, configuration *manifests.MachineConfiguration) layout.Files {
	var files layout.Files
	for _, mc := range b.machineConfigs {
		files.Add(layout.Manifests+"/"+mc.Name+".yaml", doc.Encode(mc), layout.Secret)
	}
	if len(b.policy.Files) > 0 {
		files.Add(policyFile, doc.Encode(configuration), layout.Public)
	}
	if len(a.Nodes) > 0 {
		header := manifests.Object{APIVersion: "bootstrap-render/v1", Kind: "Addons"}
		nodes := doc.Encode(manifests.Addons{Object: header, Nodes: a.Nodes}).Without("metadata")
		files.Add("bootstrap/addons.yaml", &nodes, layout.Public)
		files.AddText("bootstrap/"+NodesUnitName, NodesUnit, layout.Public)
	}
	return files
}

// NodesUnitName is the name of [NodesUnit].
const NodesUnitName = "bootstrap-render-nodes.service"

// NodesUnit runs on the bootstrap node. It may start long before the API does, and tries again for late nodes.
const NodesUnit = `[Unit]
Description=Set the schedulability and labels of nodes as they join
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=infinity
StartLimitBurst=30

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/bin/env bootstrap-render nodes --addons=/etc/bootstrap-render/addons.yaml` +
	` --kubeconfig=/opt/openshift/auth/kubeconfig --api-timeout=2h
Restart=on-failure
RestartSec=10
RestartPreventExitStatus=2

[Install]
WantedBy=multi-user.target
`
