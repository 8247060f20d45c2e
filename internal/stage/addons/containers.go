package addons

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/pod"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// ContainerLabel holds, on each pod of a system container, that container's name.
const ContainerLabel = "bootstrap-render/system-container"

const commandVariable = "COMMAND"

// podNames lists the pods of both forms: the single one first, then each component's.
func podNames(c manifests.SystemContainer) []string {
	all := []string{c.Name}
	for _, component := range c.Components {
		all = append(all, c.Name+"-"+component)
	}
	return all
}

func podPath(name string) string { return names.StaticPodDir + name + ".yaml" }

func mountPath(m manifests.Mount) string { return cmp.Or(m.MountPath, m.HostPath) }

func staticPods(c manifests.SystemContainer, split bool) (types.Config, error) {
	pods, components := podNames(c)[:1], []string{""}
	if split && len(c.Components) > 0 {
		pods, components = podNames(c)[1:], c.Components
	}
	var config types.Config
	for i, name := range pods {
		text, err := doc.Marshal(staticPod(c, name, components[i]))
		if err != nil {
			return config, err
		}
		file := ignition.TextFile(podPath(name), text)
		file.Mode = optional.Of(0o600) // env may hold a secret
		config.Storage.Files = append(config.Storage.Files, file)
	}
	return config, nil
}

func staticPod(c manifests.SystemContainer, name, component string) *pod.Pod {
	p := pod.New("kube-system", name)
	p.Labels = map[string]string{ContainerLabel: c.Name}
	container := pod.NewContainer(name, c.Image)
	for _, word := range c.Command {
		container.Command = append(container.Command, pod.Literal(word))
	}
	for _, word := range c.Args {
		container.Args = append(container.Args, pod.Literal(word))
	}
	if component != "" {
		container.Env = []pod.Env{{Name: commandVariable, Value: component}}
	}
	for _, variable := range slices.Sorted(maps.Keys(c.Env)) {
		container.Env = append(container.Env, pod.Env{Name: variable, Value: pod.Literal(c.Env[variable])})
	}
	for i, m := range c.Mounts {
		mount := p.Host("host-"+strconv.Itoa(i), m.HostPath, mountPath(m))
		mount.ReadOnly = m.ReadOnly
		container.VolumeMounts = append(container.VolumeMounts, mount)
		container.SecurityContext.SELinuxOptions.Type = "spc_t" // a confined container may not read the host's files
	}
	p.Spec.Containers = []pod.Container{container}
	return p
}
