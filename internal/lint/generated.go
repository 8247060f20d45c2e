package lint

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	sizingPath      = "/etc/node-sizing-enabled.env"
	storageConfPath = "/etc/containers/storage.conf"
)

// checkRivals reports a file that both a user's MachineConfig and a generated one write.
// It returns the user's, and whether that is what reaches the node.
func (n *node) checkRivals(item merge.Item) (origin, bool) {
	writers := n.Writers[item]
	if !slices.ContainsFunc(writers, isUsers) {
		return origin{}, false
	}
	if foreseen := n.foreseen[item.Name]; len(foreseen) > 0 {
		writers = slices.Concat(writers, merge.Select(n.Pool, foreseen))
		merge.Sort(writers)
	}
	var users, generated *merge.Fragment
	for _, f := range writers {
		if isUsers(f) {
			users = f
		} else {
			generated = f
		}
	}
	from := origin{users, item}
	if writers[len(writers)-1] == generated {
		message := fmt.Sprintf("%s writes %s later, so this has no effect", generated.Name, item.Name)
		n.report(finding.CodeGeneratedFile, from, "path", message, rivalRemedy(generated, item.Name))
		return from, false
	}
	if generated != nil && isFromConfigObject(generated, item.Name) {
		const message = "this replaces the %s that %s writes, so the cluster's own settings in it are lost"
		remedy := rivalRemedy(generated, item.Name)
		n.report(finding.CodeGeneratedFile, from, "path", fmt.Sprintf(message, item.Name, generated.Name), remedy)
	}
	return from, true
}

// isFromConfigObject tells a generated file that holds somebody's settings. kubelet.conf has findings of its own.
func isFromConfigObject(generated *merge.Fragment, name string) bool {
	family := generated.Family()
	return family == names.Runtime || family == names.Registries ||
		(family == names.Kubelet && name != kubeletConfPath)
}

func rivalRemedy(generated *merge.Fragment, name string) string {
	switch family := generated.Family(); {
	case family == names.Kubelet || name == kubeletConfPath:
		return "put the settings in a KubeletConfig"
	case family == names.Runtime:
		return "keep the setting in either this file or the ContainerRuntimeConfig"
	case family == names.Registries && name == names.RegistriesPath:
		return "put the settings in a file in /etc/containers/registries.conf.d"
	case family == names.Registries:
		return "put the settings in the Image config or a ClusterImagePolicy, and remove this file"
	}
	return "give this MachineConfig a name that sorts after " + generated.Name
}

// foresight has, by path, stand-ins for the generated MachineConfigs that write it.
type foresight map[string][]*merge.Fragment

func (f foresight) add(name, role string, paths ...string) {
	standIn := merge.Generate(name, role, ignition.Config{}, merge.Source{})
	for _, p := range paths {
		f[p] = append(f[p], standIn)
	}
}

// foreseeGenerated works out which files the cluster will generate. It has nothing to do in a render,
// whose merges hold the generated MachineConfigs themselves.
func (c *cluster) foreseeGenerated() foresight {
	isGenerated := func(f *merge.Fragment) bool { return f.Generated && f.Family() != names.NotGenerated }
	for _, m := range c.merges {
		if slices.ContainsFunc(m.Fragments, isGenerated) {
			return nil
		}
	}
	foreseen := foresight{}
	for _, m := range c.merges {
		role := m.Pool.Name
		foreseen.add("98-"+role+"-generated-kubelet", role, kubeletConfPath)
		c.foreseeKubeletConfigs(foreseen, m.Pool)
		c.foreseeRuntimeConfigs(foreseen, m.Pool)
		if names.IsBuiltIn(role) {
			c.foreseeTemplates(foreseen, role)
			foreseen.add("99-"+role+"-generated-registries", role, registriesFiles(&c.in.Objects)...)
		}
	}
	return foreseen
}

// foreseeTemplates knows the files of the templates that people set out to replace.
func (c *cluster) foreseeTemplates(foreseen foresight, role string) {
	foreseen.add("00-"+role, role, storageConfPath, sizingPath, names.PullSecretPath)
	foreseen.add("01-"+role+"-container-runtime", role,
		names.RegistriesPath, names.PolicyPath, crioDropinDir+"/00-default")
	foreseen.add("01-"+role+"-kubelet", role, "/etc/kubernetes/cloud.conf")
	if c.rules.PinsAutoSizing() && role != names.Arbiter {
		foreseen.add(names.AutoSizing(role), role, sizingPath)
	}
}

func (c *cluster) foreseeKubeletConfigs(foreseen foresight, pool *manifests.MachineConfigPool) {
	for i := range c.in.KubeletConfigs {
		config := &c.in.KubeletConfigs[i]
		if !config.Spec.MachineConfigPoolSelector.Matches(pool.Labels) {
			continue
		}
		paths := []string{kubeletConfPath}
		if setsSizing(config) {
			paths = append(paths, sizingPath)
		}
		if config.Spec.LogLevel != nil {
			paths = append(paths, names.UnitDir+"kubelet.service.d/20-logging.conf")
		}
		foreseen.add("99-"+pool.Name+"-generated-kubelet", pool.Name, paths...)
	}
}

func (c *cluster) foreseeRuntimeConfigs(foreseen foresight, pool *manifests.MachineConfigPool) {
	for _, config := range c.in.RuntimeConfigs {
		if !config.Spec.MachineConfigPoolSelector.Matches(pool.Labels) {
			continue
		}
		var paths []string
		for _, setting := range doc.Encode(optional.Value(config.Spec.ContainerRuntimeConfig)).Items {
			switch setting.Key {
			case "overlaySize", "additionalLayerStores", "additionalImageStores":
				paths = append(paths, storageConfPath)
			default:
				paths = append(paths, crioDropinDir+"/01-ctrcfg-"+setting.Key)
			}
		}
		foreseen.add("99-"+pool.Name+"-generated-containerruntime", pool.Name, paths...)
	}
}

func registriesFiles(o *manifests.Objects) []string {
	lists := optional.Value(o.Image).Spec.RegistrySources
	var paths []string
	if lists.InsecureRegistries != nil || len(lists.BlockedRegistries) > 0 || len(o.MirrorSets) > 0 {
		paths = append(paths, names.RegistriesPath)
	}
	if len(lists.AllowedRegistries)+len(lists.BlockedRegistries)+len(o.ClusterImagePolicies) > 0 {
		paths = append(paths, names.PolicyPath)
	}
	if len(o.ClusterImagePolicies) > 0 {
		paths = append(paths, "/etc/containers/registries.d/sigstore-registries.yaml")
	}
	if lists.ContainerRuntimeSearchRegistries != nil {
		paths = append(paths, "/etc/containers/registries.conf.d/01-image-searchRegistries.conf")
	}
	return paths
}
