package manifests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	machineGroup  = "machineconfiguration.openshift.io"
	configGroup   = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
	addonsGroup   = "bootstrap-render"

	operatorNamespace = "openshift-machine-config-operator"
	configNamespace   = "openshift-config"
	managedNamespace  = "openshift-config-managed"
	systemNamespace   = "kube-system"
)

// clusterNamespaces hold the ConfigMaps and the Secret that a render reads.
func clusterNamespaces() []string {
	return []string{operatorNamespace, configNamespace, managedNamespace, systemNamespace}
}

// kind is a kind of object that we know.
type kind struct {
	group, name string
	// versions are those that some promised release serves.
	versions string
	// only is the one name that the cluster reads, if it reads only one.
	only string
	// distinct is set if no other project is likely to have a kind of this name.
	distinct bool
}

var kinds = [...]kind{
	{machineGroup, "MachineConfig", "v1", "", true},
	{machineGroup, "MachineConfigPool", "v1", "", true},
	{machineGroup, "KubeletConfig", "v1", "", true},
	{machineGroup, "ContainerRuntimeConfig", "v1", "", true},
	{machineGroup, "ControllerConfig", "v1", "", false},
	{machineGroup, "PinnedImageSet", "v1 v1alpha1", "", true},
	{machineGroup, "MachineOSConfig", "v1 v1alpha1", "", true},
	{machineGroup, "MachineOSBuild", "v1 v1alpha1", "", false},
	{machineGroup, "MachineConfigNode", "v1 v1alpha1", "", false},
	{machineGroup, "OSImageStream", "v1 v1alpha1", "cluster", true},
	{machineGroup, "InternalReleaseImage", "v1 v1alpha1", "cluster", true},
	{configGroup, "Infrastructure", "v1", "cluster", false},
	{configGroup, "Network", "v1", "cluster", false},
	{configGroup, "Proxy", "v1", "cluster", false},
	{configGroup, "DNS", "v1", "cluster", false},
	{configGroup, "FeatureGate", "v1", "cluster", false},
	{configGroup, "Node", "v1", "cluster", false},
	{configGroup, "APIServer", "v1", "cluster", false},
	{configGroup, "Image", "v1", "cluster", false},
	{configGroup, "ClusterVersion", "v1", "version", false},
	{configGroup, "ImageDigestMirrorSet", "v1", "", true},
	{configGroup, "ImageTagMirrorSet", "v1", "", true},
	{configGroup, "ClusterImagePolicy", "v1 v1alpha1", "", true},
	{configGroup, "ImagePolicy", "v1 v1alpha1", "", false},
	{configGroup, "CRIOCredentialProviderConfig", "v1 v1alpha1", "cluster", false},
	{operatorGroup, "ImageContentSourcePolicy", "v1alpha1", "", true},
	{operatorGroup, "Etcd", "v1", "cluster", false},
	{operatorGroup, "Network", "v1", "cluster", false},
	{operatorGroup, "MachineConfiguration", "v1", "cluster", false},
	{"performance.openshift.io", "PerformanceProfile", "v2 v1 v1alpha1", "", false},
	{addonsGroup, "Addons", "v1", "", false},
}

func (k kind) apiVersion() string { return k.group + "/" + strings.Fields(k.versions)[0] }

// usualAPIVersion returns "" for a kind that we do not know.
func usualAPIVersion(kindName string) string {
	if kindName == "ConfigMap" || kindName == "Secret" {
		return "v1"
	}
	for _, k := range kinds {
		if k.name == kindName {
			return k.apiVersion()
		}
	}
	return ""
}

// classify reports whether a document is one to keep, and says why if it nearly is.
func (c *Collection) classify(d document, named bool) (document, bool) {
	if c.NamesOnly && d.APIVersion == "" {
		d.APIVersion = usualAPIVersion(d.Kind)
	}
	if d.Kind == "" || d.APIVersion == "" {
		return c.classifyBare(d, named)
	}
	if d.APIVersion == "v1" && (d.Kind == "ConfigMap" || d.Kind == "Secret" || d.Kind == "Node") {
		return d, true
	}
	i := slices.IndexFunc(kinds[:], func(k kind) bool { return k.group == d.group() && k.name == d.Kind })
	if i < 0 {
		c.nearMiss(d)
		return d, false
	}
	switch k := kinds[i]; {
	case !slices.Contains(strings.Fields(k.versions), strings.TrimPrefix(d.APIVersion, k.group+"/")):
		c.wrongAPIVersion(d, k)
	case k.only != "" && d.Name != k.only && !c.anyName && !c.NamesOnly:
		c.report(finding.CodeIgnored, d.At("metadata.name"), fmt.Sprintf("the cluster reads only the %s named %q, so this one is left out", k.name, k.only), "rename it")
	default:
		if d.Kind != "ImagePolicy" {
			d.Namespace = "" // the API server clears it on the other kinds
		}
		return d, true
	}
	return d, false
}

func (c *Collection) wrongAPIVersion(d document, k kind) {
	code := finding.CodeAPIVersion
	// Build pipelines read mirror sets under either of these groups from files that never reach a cluster.
	if twins := []string{configGroup, operatorGroup}; d.group() != k.group && slices.Contains(twins, d.group()) && slices.Contains(twins, k.group) {
		code = finding.CodeIgnored
	}
	c.report(code, d.At("apiVersion"), fmt.Sprintf("no cluster serves %s as %q, so it is left out", k.name, d.APIVersion), "write apiVersion: "+k.apiVersion())
}

// nearMiss reports an object that was probably meant to be one of ours.
func (c *Collection) nearMiss(d document) {
	group := d.group()
	var siblings []string
	for _, k := range kinds {
		if k.group == group {
			siblings = append(siblings, k.name)
		}
		if k.name != d.Kind {
			continue
		}
		_, typo := suggest.Close(group, []string{k.group})
		if (k.distinct && (group == "" || strings.Contains(group, "openshift"))) || (typo && !strings.HasSuffix(group, ".openshift.io")) {
			c.wrongAPIVersion(d, k)
			return
		}
	}
	// The other groups have many kinds that we do not know, some with short and similar names.
	const longName = 10
	near, typo := suggest.Close(d.Kind, siblings)
	sure := strings.EqualFold(near, d.Kind) || (typo && len(near) >= longName && max(len(near)-len(d.Kind), len(d.Kind)-len(near)) <= 2)
	if group == machineGroup || group == addonsGroup || sure {
		c.report(finding.CodeUnknownKind, d.At("kind"), fmt.Sprintf("%s has no kind %q, so the object is left out", group, d.Kind), suggest.Remedy(d.Kind, siblings))
	}
	if group == "template.openshift.io" && slices.ContainsFunc(d.Source.root.Each("objects"), isOurs) {
		c.report(finding.CodeIgnored, d.At("objects"), "neither the installer nor the cluster expands a Template, so its objects are left out", "run it through oc process --local first")
	}
}

func isOurs(object doc.Node) bool { return strings.HasPrefix(object.Str("apiVersion"), machineGroup) }

// classifyBare deals with a document that lacks its kind or apiVersion.
func (c *Collection) classifyBare(d document, named bool) (document, bool) {
	root := d.Source.root
	isIgnition := root.Str("ignition", "version") != ""
	_, ourKind := suggest.Close(d.Kind+root.Str("Kind"), []string{"MachineConfig", "MachineConfigPool", "KubeletConfig", "ContainerRuntimeConfig", "Addons"})
	switch {
	case root.Str("variant") != "" && root.Get("version") != nil:
		c.report(finding.CodeNotAnObject, d.At("variant"), "this is a Butane config, not a MachineConfig", "run it through butane, and keep the source as a .bu file")
	case !c.strict && named && isIgnition:
		wrap := func(key string, n doc.Node) doc.Node {
			n.Key = key
			return doc.Node{Kind: doc.Map, Line: n.Line, Items: []doc.Node{n}}
		}
		wrapped := wrap("spec", wrap("config", *root))
		d.APIVersion, d.Kind, d.Name, d.Source.root = machineGroup+"/v1", "MachineConfig", "ignition", &wrapped
		return d, true
	case !c.strict && strings.HasPrefix(d.Name, "rendered-") && root.Get("spec", "config") != nil:
		// A node's mcs-machine-config-content.json may have no kind.
		d.APIVersion, d.Kind = machineGroup+"/v1", "MachineConfig"
		return d, true
	case c.strict || ourKind || isOurs(*root):
		field := "kind"
		if d.Kind != "" {
			field = "apiVersion"
		}
		c.report(finding.CodeNotAnObject, d.At(field), "the document has no "+field, "add it at the top level, in this case; or move the file away if it is no manifest")
	}
	return d, false
}
