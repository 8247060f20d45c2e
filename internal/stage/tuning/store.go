package tuning

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// find returns nil if no object has the name.
func find[T any, P objects.Pointer[T]](items []T, name string) *T {
	for i := range items {
		if P(&items[i]).Header().Name == name {
			return &items[i]
		}
	}
	return nil
}

func without[T any, P objects.Pointer[T]](items []T, name string) []T {
	return slices.DeleteFunc(items, func(item T) bool { return P(&item).Header().Name == name })
}

// putMachineConfig creates or replaces one, keeping what others have put on it.
func (o *operator) putMachineConfig(mc manifests.MachineConfig) {
	in := o.out.Input
	held := find(in.MachineConfigs, mc.Name)
	if held == nil || !o.sameMachineConfig(held, &mc) {
		o.noteChange(mc.Object)
	} else {
		mc.Spec = held.Spec
	}
	if held != nil {
		mc.Metadata = updated(held.Metadata, mc.Labels)
	}
	in.MachineConfigs = append(without(in.MachineConfigs, mc.Name), mc)
}

func (o *operator) putKubeletConfig(kc manifests.KubeletConfig) {
	in := o.out.Input
	held := find(in.KubeletConfigs, kc.Name)
	if held == nil || !o.sameKubeletConfig(held, &kc) {
		o.noteChange(kc.Object)
	} else {
		kc.Spec = held.Spec // the operator compares no other field, so one such as logLevel stays
	}
	if held != nil {
		kc.Metadata = held.Metadata
	}
	in.KubeletConfigs = append(without(in.KubeletConfigs, kc.Name), kc)
}

func updated(held manifests.Metadata, labels map[string]string) manifests.Metadata {
	merged := map[string]string{}
	maps.Copy(merged, held.Labels)
	maps.Copy(merged, labels)
	held.Labels = merged
	return held
}

func (o *operator) noteChange(object manifests.Object) {
	if cluster := o.out.Input.Cluster; cluster != nil {
		cluster.Changed = append(cluster.Changed, object)
	}
}

func (o *operator) sameMachineConfig(held, made *manifests.MachineConfig) bool {
	hasLabels := maps.Equal(held.Labels, updated(held.Metadata, made.Labels).Labels)
	return hasLabels && doc.Equal(besideIgnition(held.Spec), besideIgnition(made.Spec)) &&
		doc.Equal(o.ignitionOf(held), o.ignitionOf(made))
}

// besideIgnition returns the rest of a spec, in the one spelling that equal ones share.
func besideIgnition(spec manifests.MachineConfigSpec) manifests.MachineConfigSpec {
	spec.Config, spec.KernelType = nil, cmp.Or(spec.KernelType, "default")
	spec.KernelArguments = append([]string{}, spec.KernelArguments...)
	spec.Extensions = append([]string{}, spec.Extensions...)
	return spec
}

// sameKubeletConfig compares selectors by the pools that they select: the operator spells one in two ways.
func (o *operator) sameKubeletConfig(held, made *manifests.KubeletConfig) bool {
	differs := func(pool manifests.MachineConfigPool) bool {
		return held.Spec.MachineConfigPoolSelector.Matches(pool.Labels) !=
			made.Spec.MachineConfigPoolSelector.Matches(pool.Labels)
	}
	return !slices.ContainsFunc(o.Pools, differs) &&
		bytes.Equal(settingsOf(held, o.Rules).JSON(), settingsOf(made, o.Rules).JSON())
}
