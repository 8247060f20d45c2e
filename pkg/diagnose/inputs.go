package diagnose

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
)

const proxyPath = "/etc/mco/proxy.env"

// input is an object from which a render is made, and the commands that change and delete it, if a user may.
type input struct{ name, edit, remove string }

func objectInput(kind, name string) input {
	resource := strings.ToLower(kind)
	return input{kind + " " + name, oc("edit", resource, name), oc("delete", resource, name)}
}

// configInput is an object of config.openshift.io. Other groups have kinds of some of those names.
func configInput(kind string) input {
	return input{name: kind + " cluster", edit: oc("edit", strings.ToLower(kind)+".config.openshift.io", "cluster")}
}

func namespacedInput(kind, namespace, name string) input {
	return input{name: kind + " " + namespace + "/" + name,
		edit: oc("edit", strings.ToLower(kind), name, "-n", namespace)}
}

// sourceOf returns the object that a person edits to change a MachineConfig: a controller would undo any other edit.
func (c *cluster) sourceOf(f *merge.Fragment) input {
	source, owners := objectInput("MachineConfig", f.Name), f.OwnerReferences
	if in, found := configBehind(f); found {
		source = in
	}
	for _, config := range c.objects.KubeletConfigs {
		if config.At("").Object == source.name {
			owners = config.OwnerReferences
		}
	}
	for _, owner := range owners {
		if owner.Kind == "PerformanceProfile" {
			return objectInput(owner.Kind, owner.Name)
		}
	}
	if strings.HasPrefix(f.Name, "50-nto-") { //nolint:misspell // the Node Tuning Operator
		const namespace = "openshift-cluster-node-tuning-operator"
		return input{name: "a Tuned profile", edit: command("oc", "edit", "tuneds", "-n", namespace)}
	}
	return source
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
	if gateLine().MatchString(changedLines(change)) {
		return configInput("FeatureGate")
	}
	return input{}
}

var gateLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^. +"?[A-Z]\w+"?: (true|false)`) })

// configBehind returns the KubeletConfig or ContainerRuntimeConfig from which a MachineConfig was made, if any.
func configBehind(f *merge.Fragment) (input, bool) {
	for _, reference := range f.OwnerReferences {
		if reference.Kind == names.KindKubeletConfig || reference.Kind == names.KindRuntimeConfig {
			return objectInput(reference.Kind, reference.Name), true
		}
	}
	return input{}, false
}

func (c *cluster) registriesInput(change diff.Change) input {
	if change.Name != names.RegistriesPath {
		return input{name: "Image cluster, or an image policy", edit: imageInput().edit}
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
		return input{name: "a mirror set", edit: command("oc", "edit", kinds)}
	}
	return imageInput()
}

func namesAMirror(lines string, entry doc.Node) bool {
	return slices.ContainsFunc(entry.Each("mirrors"), func(mirror doc.Node) bool {
		return strings.Contains(lines, `"`+mirror.Text)
	})
}

// templateInput returns what upstream's templates print in an item, going by its name or by the lines that differ.
func templateInput(change diff.Change) input {
	const config = "openshift-config"
	switch change.Name {
	case proxyPath:
		return configInput("Proxy")
	case names.PullSecretPath:
		return namespacedInput("Secret", config, "pull-secret")
	case "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt":
		return namespacedInput("ConfigMap", config, "user-ca-bundle")
	case "/etc/kubernetes/cloud.conf", "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem":
		return namespacedInput("ConfigMap", config, "cloud-provider-config")
	case "/etc/kubernetes/kubelet-ca.crt", "/etc/kubernetes/ca.crt":
		return input{name: "the cluster's CA certificates"}
	case "/etc/kubernetes/apiserver-url.env":
		return configInput("Infrastructure")
	case "spec.osImageURL", "spec.baseOSExtensionsContainerImage":
		return releaseInput()
	}
	return inputInLines(change)
}

// inputInLines looks only at the words that differ, since a line may hold values of several inputs.
func inputInLines(change diff.Change) input {
	words := changedWords(change)
	for _, known := range []struct {
		input
		marks []string
	}{
		{configInput("Proxy"), []string{"_PROXY=", "proxy.env"}},
		{configInput("APIServer"), []string{"VersionTLS1", "TLS_"}},
		{releaseInput(), []string{"@sha256:"}},
		{configInput("Network"), []string{"OVNKubernetes", "OpenShiftSDN"}},
		{configInput("Infrastructure"), []string{"--cloud-provider"}},
	} {
		if slices.ContainsFunc(known.marks, func(mark string) bool { return strings.Contains(words, mark) }) {
			return known.input
		}
	}
	if strings.Contains(changedLines(change), "nodeStatusUpdateFrequency") {
		return configInput("Node")
	}
	return input{}
}

// changedWords returns the words that only the removed lines have, or only the added ones.
func changedWords(change diff.Change) string {
	balance := map[string]int{}
	for line := range strings.Lines(changedLines(change)) {
		for word := range strings.FieldsSeq(line[1:]) {
			if line[0] == '+' {
				balance[word]++
			} else {
				balance[word]--
			}
		}
	}
	maps.DeleteFunc(balance, func(_ string, count int) bool { return count == 0 })
	return strings.Join(slices.Collect(maps.Keys(balance)), " ")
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
