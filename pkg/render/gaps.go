package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// reportGaps says what a cluster's render could not see, for want of templates or of objects.
func reportGaps(in *manifests.Input, from clusterBase, remade map[names.Family]bool, log *report.Log) {
	reportOtherOperators(in, log)
	if from.isFirst {
		return
	}
	reportAbsentPools(in, log)
	if from.isReused {
		reportReuse(in, log)
	}
	if in.Payload.OSImage.URL() == "" && from.isReused {
		log.Add(finding.CodeIncompleteInput, finding.Place{}, "nothing in the dump names the release's own OS image",
			"add the ControllerConfig, or the ConfigMap machine-config-osimageurl")
	}
	var unseen []string
	for _, object := range in.Cluster.Lacks {
		gap := gapOf(object)
		if gap.isGuessed(in, from, remade) {
			log.Add(finding.CodeIncompleteInput, finding.Place{Object: object},
				"the dump lacks it, so "+gap.shows+" is assumed to be a new cluster's default", "add it to the dump")
		} else {
			unseen = append(unseen, fmt.Sprintf("%s (%s)", object, gap.shows))
		}
	}
	if len(unseen) > 0 && len(in.Cluster.States) == 0 {
		unseen = append(unseen, "any kubelet or runtime config (a failed one would hold up its pools)")
	}
	if len(unseen) > 0 {
		log.Add(finding.CodeAssumed, finding.Place{},
			"the dump lacks these, so a pending change to them does not show: "+strings.Join(unseen, ", "),
			"add them to the dump")
	}
}

// reportAbsentPools warns of a built-in pool that was not dumped, though its rendered configs were.
func reportAbsentPools(in *manifests.Input, log *report.Log) {
	for _, name := range []string{names.Master, names.Worker} {
		isIt := func(pool manifests.MachineConfigPool) bool { return pool.Name == name }
		prefix := "rendered-" + name + "-"
		isItsConfig := func(mc manifests.MachineConfig) bool { return strings.HasPrefix(mc.Name, prefix) }
		if !slices.ContainsFunc(in.Pools, isIt) && slices.ContainsFunc(in.Cluster.Rendered, isItsConfig) {
			log.Add(finding.CodeIncompleteInput, finding.Place{Object: names.KindPool + " " + name},
				"the dump lacks this pool, so the config that it has now is unknown",
				"add the output of oc get mcp -o yaml")
		}
	}
}

// reportOtherOperators names each change on which an operator acts whose work is not modelled here.
func reportOtherOperators(in *manifests.Input, log *report.Log) {
	cluster, cloudConfig := in.Cluster, optional.Value(in.Infrastructure).Spec.CloudConfig.Name
	for _, o := range slices.Concat(cluster.Changed, cluster.Deleted) {
		isNetworkOperators := o.Kind == "Network" && strings.HasPrefix(o.APIVersion, "operator.")
		isCloudConfigSource := o.Kind == "ConfigMap" && o.Name == cloudConfig
		if isNetworkOperators || isCloudConfigSource {
			log.Add(finding.CodeIncompleteInput, o.At(""),
				"this reaches nodes through another operator, whose work does not show here",
				"apply or delete what that operator makes as well")
		}
	}
	for _, o := range cluster.Deleted {
		if o.Name == "cluster" && o.Kind != "CRIOCredentialProviderConfig" && o.Kind != "MachineConfig" {
			log.Add(finding.CodeIncompleteInput, o.At(""),
				"an operator may create it again, or clean up after it, and that does not show here",
				"to reset it, apply one with an empty spec")
		}
	}
}

// gap is an object that a dump may lack.
type gap struct {
	kind string
	// shows is what only that object would show.
	shows string
}

func gapOf(object string) gap {
	kind, _, _ := strings.Cut(object, " ")
	shows := map[string]string{
		"APIServer": "the TLS profile", "ClusterVersion": "the release image", "DNS": "the base domain",
		"FeatureGate": "the feature set", "Image": "the registry settings", "Infrastructure": "the platform",
		"Network": "the service network", "Node": "the cgroup mode and latency profile", "Proxy": "the proxy",
	}
	return gap{kind, shows[kind]}
}

// isGuessed reports whether something was made from the object, with no copy of it to go by.
func (g gap) isGuessed(in *manifests.Input, from clusterBase, remade map[names.Family]bool) bool {
	switch g.kind {
	case "APIServer":
		return !from.isReused
	case "Proxy":
		return !from.isReused && in.Cluster.ControllerConfig == nil
	case "FeatureGate":
		return in.Cluster.Upgrade
	case "Image":
		return remade[names.Registries]
	}
	return false
}

// reportReuse names each change that reaches nodes only through the templates.
func reportReuse(in *manifests.Input, log *report.Log) {
	const remedy = "give the release's templates with --release or --templates"
	log.Add(finding.CodeReusedConfigs, finding.Place{},
		"without templates, a pending change to the proxy, network or CAs does not show", remedy)
	if in.Cluster.Upgrade {
		log.Add(finding.CodeIncompleteInput, in.Payload.Images.From,
			"only the new release's OS image, feature gates and image policy are shown, and not its other images and "+
				"templates", remedy)
	}
	for _, o := range slices.Concat(in.Cluster.Changed, in.Cluster.Deleted) {
		if facts.IsPrinted(o, in) {
			log.Add(finding.CodeIncompleteInput, o.At(""),
				"a change to this object reaches nodes through the templates, and does not show here", remedy)
		}
	}
}

func isPrintedByTemplates(o manifests.Object) bool {
	switch o.Kind {
	case "APIServer", "ControllerConfig", "DNS", "Etcd", "Infrastructure", "InternalReleaseImage", "Network", "Proxy":
		return true
	case "ConfigMap", "Secret":
		isMarker := strings.HasPrefix(o.Name, "crio-default-")
		return isReadByOperator(o.Namespace) && !isOSImageSource(o) && !isMarker
	}
	return false
}

func isReadByOperator(namespace string) bool {
	switch namespace {
	case "kube-system", "openshift-config", "openshift-config-managed", "openshift-machine-config-operator":
		return true
	}
	return false
}
