package diagnose

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
)

const proxyPath = "/etc/mco/proxy.env"

// input is an object from which a render is made, and the command that changes it, if a user may.
type input struct{ name, edit string }

func objectInput(kind, name string) input {
	return input{kind + " " + name, oc("edit", strings.ToLower(kind), name)}
}

// configInput is an object of config.openshift.io. Other groups have kinds of some of those names.
func configInput(kind string) input {
	return input{kind + " cluster", oc("edit", strings.ToLower(kind)+".config.openshift.io", "cluster")}
}

func namespacedInput(kind, namespace, name string) input {
	return input{kind + " " + namespace + "/" + name, oc("edit", strings.ToLower(kind), name, "-n", namespace)}
}

func imageInput() input   { return configInput("Image") }
func releaseInput() input { return input{name: "the release image"} }

// generatedInput returns the object from which a controller made this part of a MachineConfig.
func (c *cluster) generatedInput(owner *merge.Fragment, change diff.Change) input {
	if in, found := configBehind(owner); found {
		return in
	}
	if familyOf(owner) == names.Registries {
		return c.registriesInput(change)
	}
	if in := templateInput(change); in.name != "" || familyOf(owner) != names.Kubelet {
		return in
	}
	if strings.HasPrefix(owner.Name, "97-") && change.Kind == "field" {
		return configInput("Node")
	}
	return configInput("FeatureGate")
}

// configBehind returns the KubeletConfig or ContainerRuntimeConfig from which a MachineConfig was made, if any.
func configBehind(f *merge.Fragment) (input, bool) {
	for _, reference := range f.OwnerReferences {
		if reference.Kind == "KubeletConfig" || reference.Kind == "ContainerRuntimeConfig" {
			return objectInput(reference.Kind, reference.Name), true
		}
	}
	return input{}, false
}

func (c *cluster) registriesInput(change diff.Change) input {
	if change.Name != names.RegistriesPath {
		return input{"Image cluster, or an image policy", imageInput().edit}
	}
	lines := changedLines(change)
	for _, set := range c.objects.MirrorSets {
		spec := doc.Encode(set).Get("spec")
		for _, list := range spec.Each() {
			if slices.ContainsFunc(list.Items, func(mirror doc.Node) bool { return namesAMirror(lines, mirror) }) {
				return objectInput(set.Kind, set.Name)
			}
		}
	}
	if strings.Contains(lines, "[[registry.mirror]]") {
		const kinds = "imagedigestmirrorsets,imagetagmirrorsets,imagecontentsourcepolicies"
		return input{"a mirror set", command("oc", "edit", kinds)}
	}
	return imageInput()
}

func namesAMirror(lines string, entry doc.Node) bool {
	return slices.ContainsFunc(entry.Each("mirrors"), func(mirror doc.Node) bool {
		return strings.Contains(lines, `"`+mirror.Text)
	})
}

// templateInput returns what upstream's templates print in a file, going by its path or by the lines that differ.
func templateInput(change diff.Change) input {
	const config = "openshift-config"
	text := change.Name + "\n" + changedLines(change)
	for _, known := range []struct {
		input
		marks []string
	}{
		{configInput("Proxy"), []string{proxyPath, "_PROXY="}},
		{namespacedInput("Secret", config, "pull-secret"), []string{names.PullSecretPath}},
		{namespacedInput("ConfigMap", config, "user-ca-bundle"), []string{"openshift-config-user-ca-bundle.crt"}},
		{namespacedInput("ConfigMap", config, "cloud-provider-config"), []string{"/cloud.conf\n", "/cloud-config/"}},
		{input{name: "the cluster's CA certificates"}, []string{"/etc/kubernetes/kubelet-ca.crt", "/etc/kubernetes/ca.crt"}},
		{configInput("APIServer"), []string{"tlsMinVersion", "VersionTLS1", "TLS_"}},
		{configInput("Node"), []string{"nodeStatusUpdateFrequency"}},
		{configInput("Network"), []string{"mtu-migration", "clusterDNS", "OVNKubernetes", "OpenShiftSDN"}},
		{releaseInput(), []string{"spec.osImageURL", "spec.baseOSExtensionsContainerImage", "@sha256:"}},
		{configInput("Infrastructure"), []string{"apiserver-url.env", "keepalived", "haproxy", "coredns", "--cloud-provider"}},
	} {
		if slices.ContainsFunc(known.marks, func(mark string) bool { return strings.Contains(text, mark) }) {
			return known.input
		}
	}
	return input{}
}

// changedLines returns a change's patch without its context.
func changedLines(change diff.Change) string {
	var b strings.Builder
	for _, line := range hunks(change.Patch) {
		if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
			b.WriteString(line + "\n")
		}
	}
	return b.String()
}

// hunks returns the lines of a unified diff, without the two that name the file.
func hunks(patch string) []string {
	start := strings.Index(patch, "\n@@")
	if start < 0 {
		return nil
	}
	return strings.Split(strings.Trim(patch[start:], "\n"), "\n")
}
