package read

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// A git tree also holds the input of other tools: templates, patches, and objects from which MachineConfigs are made.

// isTemplate knows a text that does not parse because Helm, Jinja or the like has yet to fill it in.
// Braces in the text of a unit or a script are ordinary, and a syntax error beside them is still one.
func isTemplate(text []byte, err *doc.Error) bool {
	return err != nil && !err.Limit && hasActionInStructure(text)
}

// passOverTemplate warns where the user named a template of our kinds, and so expects it to count.
func (res *result) passOverTemplate(text []byte) {
	why := otherToolsTemplate()
	if res.named && (len(res.documents) > 0 || bytes.Contains(text, []byte(names.MachineGroup))) {
		why = namedTemplate()
	}
	res.drop()
	res.hasAction = true
	if bytes.Contains(text, []byte(".openshift.io/")) {
		res.takes |= valuesFiles
	}
	res.passOver(res.Place(), why)
}

func (d *Document) isKustomization() bool {
	isNamedSo := d.Kind == "" && strings.EqualFold(stem(path.Base(d.File)), "kustomization")
	return isNamedSo || d.Group() == "kustomize.config.k8s.io"
}

// noteMaker notes an object from which another program makes or changes MachineConfigs.
func (res *result) noteMaker(d Document) {
	what, remedy := "a "+d.Kind, "add the MachineConfigs that it makes to the input"
	review := missed("an operator makes MachineConfigs from this, and they are not included here", byHand)
	switch d.Kind + "." + d.Group() {
	case "KataConfig.kataconfiguration.openshift.io",
		"NUMAResourcesOperator.nodetopology.openshift.io", "ComplianceRemediation.compliance.openshift.io":
	case "PolicyGenerator.policy.open-cluster-management.io", "PolicyGenTemplate.ran.openshift.io",
		"SiteConfig.ran.openshift.io":
		review = missed("a plugin of kustomize makes manifests from this", BuildWithPlugins)
		res.takes |= configMaps | placements
	default:
		if res.carriesConfigs(d) {
			remedy = "give the objects that it holds as files of their own"
			review = missed("this holds MachineConfigs or the like for another tool to apply, and they are not read",
				"preview them in a folder of their own")
			break
		}
		if !d.isKustomization() {
			res.noteBystander(d)
			return
		}
		what, remedy = "a kustomization", "give the output of kustomize build instead"
		review = missed("this kustomization is not built", BuildKustomization)
		res.kustomizations = append(res.kustomizations, d)
	}
	unseen := res.noteUnseen(d, review)
	unseen.isKept = res.Kinds.has(&d)
	message := what + " can add or change MachineConfigs, which are not included here"
	at := finding.Place{File: d.Path(), Line: int(d.Root.Line)}
	maker := Gap{at, Reason{finding.CodeOutOfSight, message, remedy}}
	if d.isKustomization() && listsOnlyLocalFiles(d.Root) {
		res.choosers = append(res.choosers, maker)
	} else {
		res.makers = append(res.makers, maker)
	}
}

// carriesConfigs knows an object that is not unwrapped here, and takes MachineConfigs or the like to a cluster:
// a Hive SyncSet, a ManifestWork, or the ConfigMap of an install's extra manifests.
func (res *result) carriesConfigs(d Document) bool {
	isDealtWith := res.Kinds.has(&d) || d.isPolicy() || d.isKustomization() || d.Kind == "Template"
	switch {
	case d.Kind == "", d.hasUID(), isDealtWith:
		return false
	case d.IsStore():
		return slices.ContainsFunc(d.Root.Each("data"), func(file doc.Node) bool {
			isIn := func(k Kind) bool {
				return strings.Contains(file.Text, k.Group+"/v") && strings.Contains(file.Text, k.Name)
			}
			return formOf(file.Key) == formManifests && slices.ContainsFunc(res.Kinds, isIn)
		})
	}
	return slices.ContainsFunc(d.Root.Items, res.holdsConfig)
}

func (res *result) holdsConfig(n doc.Node) bool {
	held := Document{APIVersion: n.Str("apiVersion"), Kind: n.Str("kind"), Root: &doc.Node{}}
	setsSomething := n.Get("spec") != nil || n.Get("patch") != nil
	return (setsSomething && res.Kinds.has(&held)) || slices.ContainsFunc(n.Items, res.holdsConfig)
}

// BuildWithPlugins is the remedy for a kustomization that needs a plugin.
const BuildWithPlugins = "give --build 'kustomize build --enable-alpha-plugins .'"

const byHand = "review it by hand"

// noteBystander notes an object that makes no MachineConfig, and whose change can reach nodes all the same.
func (res *result) noteBystander(d Document) {
	if d.hasUID() {
		return
	}
	switch d.Kind + "." + d.Group() {
	case "SriovNetworkNodePolicy.sriovnetwork.openshift.io", "SriovNetworkPoolConfig.sriovnetwork.openshift.io":
		res.noteUnseen(d, missed("the SR-IOV operator applies this to nodes, and may drain or reboot them", byHand))
	case "NodeNetworkConfigurationPolicy.nmstate.io":
		res.noteUnseen(d, missed("NMState applies this to the network of running nodes", byHand))
	case "NodePool.hypershift.openshift.io":
		res.noteUnseen(d, missed("HyperShift may replace or reboot the nodes of this NodePool", byHand))
	case "Placement.cluster.open-cluster-management.io", "PlacementRule.apps.open-cluster-management.io",
		"PlacementBinding.policy.open-cluster-management.io", "PolicySet.policy.open-cluster-management.io":
		res.notePlacing(d)
	case "ManagedCluster.cluster.open-cluster-management.io",
		"ManagedClusterSetBinding.cluster.open-cluster-management.io":
		res.noteUnseen(d, missed("this may bring a cluster under a Policy for nodes", byHand)).feeds = placements
	case "ClusterGroupUpgrade.ran.openshift.io":
		res.noteUnseen(d, missed("this has Policies enforced on its clusters, which may reboot their nodes", byHand))
	case "ImageBasedUpgrade.lca.openshift.io", "ImageBasedGroupUpgrade.lcm.openshift.io",
		"ClusterCurator.cluster.open-cluster-management.io", "UpgradeConfig.upgrade.managed.openshift.io":
		res.noteUnseen(d, missed("this may update a cluster, which reboots its nodes", byHand))
	case "HostedCluster.hypershift.openshift.io":
		res.noteUnseen(d, missed("HyperShift may replace or reboot the nodes of this cluster's NodePools", byHand))
	case "Template.template.openshift.io":
		if slices.ContainsFunc(d.Root.Each("objects"), res.holdsConfig) {
			res.noteUnseen(d, missed("a Template's objects are not read", "give --build with oc process --local"))
		}
	case "ClusterInstance.siteconfig.open-cluster-management.io":
		res.noteUnseen(d, missed("the SiteConfig operator may install or remove nodes for this", byHand))
	case "ControlPlaneMachineSet.machine.openshift.io":
		res.noteUnseen(d, missed("a change to this may replace the control plane's nodes", byHand))
	case "NodeMaintenance.nodemaintenance.medik8s.io":
		res.noteUnseen(d, missed("the Node Maintenance Operator drains this node", byHand))
	case "ScanSetting.compliance.openshift.io", "ComplianceSuite.compliance.openshift.io",
		"ScanSettingBinding.compliance.openshift.io":
		res.noteScan(d)
	case names.KindConfigMap + ".":
		res.noteUnseen(d, missed("a Policy's templates may take values from this", buildIt)).feeds = configMaps
	case ".":
		if !res.named {
			res.noteUnseen(d, missed("a template may take its values from this file", buildIt)).feeds = valuesFiles
		}
	}
}

// noteScan notes a compliance scan whose remediations are applied unasked. Many of those are MachineConfigs.
func (res *result) noteScan(d Document) {
	const stockSetting = "default-auto-apply"
	why := missed("the Compliance Operator applies this scan's remediations, which may reboot nodes", byHand)
	switch {
	case isTrue(d.Root.Get("autoApplyRemediations")), isTrue(d.Root.Get("spec", "autoApplyRemediations")):
		res.takes |= scans
		res.noteUnseen(d, why)
	case d.Root.Str("settingsRef", "name") == stockSetting:
		res.noteUnseen(d, why)
	case d.Kind == "ScanSettingBinding":
		res.noteUnseen(d, why).feeds = scans
	}
}

func isTrue(value *doc.Node) bool { return value != nil && value.Text == "true" }

func listsOnlyLocalFiles(kustomization *doc.Node) bool {
	isRemote := func(resource doc.Node) bool { return strings.Contains(resource.Text, "//") }
	others := kustomization.Without("apiVersion", "kind", "metadata", "namespace", "resources")
	return len(others.Items) == 0 && !slices.ContainsFunc(kustomization.Each("resources"), isRemote)
}

// noteMakers leaves out kustomizations that only choose among files, if no MachineConfig is there to choose.
func (r *reading) noteMakers() {
	hasChoice := slices.ContainsFunc(r.Documents, func(d Document) bool { return d.Kind == names.KindMachineConfig })
	for _, res := range r.results {
		res.Gaps = append(res.Gaps, res.makers...)
		if hasChoice {
			res.Gaps = append(res.Gaps, res.choosers...)
		}
	}
}

func (s *Set) notePatches(kustomizations []Document) {
	for _, k := range kustomizations {
		for _, patch := range slices.Concat(
			k.Root.Each("patches"), k.Root.Each("patchesStrategicMerge"), k.Root.Each("patchesJson6902"),
		) {
			name := cmp.Or(patch.Str("path"), patch.Text)
			if name == "" {
				continue
			}
			if s.patches == nil {
				s.patches = map[string]bool{}
			}
			s.patches[Source{k.Dir, path.Join(path.Dir(k.File), name)}.Path()] = true
		}
	}
}

// forgetPatches takes back the parts of objects that were read as if they were whole.
func (s *Set) forgetPatches() {
	if len(s.patches) == 0 {
		return
	}
	for _, line := range s.Account {
		if s.patches[line.Path()] {
			line.NoConcern, line.Gaps, line.Unseen = "", []Gap{{line.Place(), kustomizePatch()}}, nil
		}
	}
	s.forget(s.patches)
}
