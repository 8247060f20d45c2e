package preview

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/foresight"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

const (
	userBundlePath = "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt"
	giveTemplates  = "add --release cluster to read those, or give them with --templates"
	giveDump       = "give a must-gather with --cluster"
	mayChangeOS    = "the nodes reboot into this OS stream, unless they run it already"
	tryIt          = "review it by hand, or try it on a test cluster"
)

// outlook is what the changed objects do that the second render does not show: with a known cost, or with none.
type outlook struct {
	foresight.Foresight
	unread finding.List
	// judged are the objects of which the report has its own word, in place of the render's.
	judged map[string]bool

	change        change
	cluster       *cluster
	before, after *manifests.Input
	renders       [2]*render.Result
	// isReused is set if the cluster's MachineConfigs stood in for the templates.
	isReused bool
}

func foresee(c change, t *transition, target *cluster, update update) *outlook {
	o := &outlook{
		judged: map[string]bool{}, change: c, cluster: target, before: t.before.in, after: t.after.in,
		renders:  [2]*render.Result{t.before.result, t.after.result},
		isReused: t.after.result.ControllerConfig == nil,
	}
	// Without the new release's templates, the render shows only part of the update, and not the real names.
	if update.name() != "" && (!target.isUpdated || o.isReused) {
		o.add("the update to "+update.name(), "")
	}
	if update.asked != "" {
		o.cannotTell(update.at, "this asks for "+update.asked+", but the release that was given is "+update.name(),
			"give "+update.asked+" with --release")
	}
	if o.isReused {
		o.addPrinted()
	}
	for _, d := range slices.Concat(c.came, c.went) {
		if !o.judged[d.At("").Object] {
			o.judge(d)
		}
	}
	for _, d := range c.came {
		if d.Kind == names.KindPool {
			o.judgePool(d)
		}
	}
	for _, pool := range t.after.result.Pools {
		if pendingArguments(&pool) == "" && pendingArguments(t.before.result.Pool(pool.Name)) != "" {
			o.add("the kernel arguments from TuneD", "", pool.Name) // they go again
		}
		if isStuck(&pool) && isStuck(t.before.result.Pool(pool.Name)) && len(c.came)+len(c.went) > 0 {
			o.cannotTell(finding.Place{Object: names.KindPool + " " + pool.Name},
				"the pool already refuses to update: "+pool.Refusals[0], "fix that, and run the preview again")
		}
	}
	return o
}

func (o *outlook) add(name, path string, pools ...string) {
	o.Changes = append(o.Changes, foresight.Change{Name: name, Path: path, Pools: pools})
}

func (o *outlook) cannotTell(at finding.Place, message, remedy string) {
	o.unread = append(o.unread, report.New(finding.CodeIncompleteInput, at, message, remedy))
}

// withoutJudged drops what a render says it cannot see of the objects that were judged here,
// what it says of names that are not printed, and of an update's path, which is a blocker here.
func (o *outlook) withoutJudged(found finding.List) finding.List {
	return slices.DeleteFunc(found, func(f finding.Finding) bool {
		isOfName := slices.Contains([]string{
			finding.CodeNameUnknown, finding.CodeKernelArgumentsPending,
			finding.CodeUnsettledBuild, finding.CodeUnreadBuild,
		}, f.Code)
		isUnseen := o.judged[f.Object] && f.Field == "" && f.Code == finding.CodeIncompleteInput
		return isUnseen || f.Code == finding.CodeUpgradePath || (isOfName && o.cluster.isAssumed)
	})
}

// addPrinted adds the changes that every release's templates put on all nodes.
func (o *outlook) addPrinted() {
	before, after := optional.Value(o.before.Proxy), optional.Value(o.after.Proxy)
	if before.Status != after.Status {
		o.add("the cluster-wide proxy", "")
	}
	if !doc.Equal(tlsProfileOf(o.before), tlsProfileOf(o.after)) {
		o.add("the TLS security profile", "")
	}
	isSame := func(a, b manifests.Blob) bool { return bytes.Equal(a.Data, b.Data) }
	if before.Spec.TrustedCA != after.Spec.TrustedCA ||
		!slices.EqualFunc(o.before.TrustBundles, o.after.TrustBundles, isSame) {
		o.add("the trusted CA bundle", userBundlePath)
	}
	if !isSame(o.before.PullSecret, o.after.PullSecret) {
		o.add("the pull secret", names.PullSecretPath)
	}
}

// tlsProfileOf returns the zero profile for the default one.
func tlsProfileOf(in *manifests.Input) manifests.TLSProfile {
	profile := optional.Value(optional.Value(in.APIServer).Spec.TLSSecurityProfile)
	if profile.Type == "Intermediate" {
		return manifests.TLSProfile{}
	}
	return manifests.TLSProfile{Type: profile.Type, Custom: profile.Custom}
}

// judge deals with one object that came, went or was edited.
func (o *outlook) judge(d read.Document) {
	at, isJudged := d.At(""), true
	object := manifests.Object{}
	object.APIVersion, object.Kind, object.Name, object.Namespace = d.APIVersion, d.Kind, d.Name, d.Namespace
	isOfConfig := d.IsStore() && d.Namespace == names.ConfigNamespace
	switch {
	case d.Kind == "FeatureGate":
		if !o.cluster.knowsGates() && (o.differs(d, "spec", "featureSet") || o.differs(d, "spec", "customNoUpgrade")) {
			o.add("the feature gates", "")
		}
	case d.Kind == "MachineOSConfig":
		if o.differs(d, "spec") {
			o.add(at.Object, "", d.Root.Str("spec", "machineConfigPool", "name"))
		}
	case d.Kind == "OSImageStream" && o.cluster.isAssumed:
		if o.differs(d, "spec") {
			o.cannotTell(at, mayChangeOS, giveDump)
		}
	case d.Kind == names.KindProfile:
		if o.differs(d, "spec") && !o.reachesPool(d) && !isBlamed(d, o.renders[1].Rejected) {
			o.cannotTell(at, "this changes no MachineConfig, but TuneD may apply it to running nodes", tryIt)
		}
	case d.Kind == names.KindTuned:
		if o.differs(d, "spec") {
			o.cannotTell(at, "TuneD applies this on each node, which reboots if its kernel arguments change", tryIt)
		}
	case d.Kind == "Network" && d.Group() == names.OperatorGroup:
		if o.differs(d, "spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig") ||
			o.differs(d, "spec", "migration") {
			o.cannotTell(at, "the Cluster Network Operator reconfigures nodes for IPsec and for a migration",
				"plan for every node to reboot")
		}
	case d.Kind == "Infrastructure", d.Kind == "Network":
		if o.differs(d, "spec") {
			o.cannotTell(at, "a cluster operator may copy this change into the nodes' configuration", tryIt)
		}
	case isOfConfig && d.Name == o.cloudConfigName():
		o.cannotTell(at, "a cluster operator makes the nodes' cloud config from this", "plan for every node to reboot")
	case isOfConfig && d.Root.Get("data", "ca-bundle.crt") != nil &&
		!facts.IsPrinted(object, o.after) && !o.knowsProxy():
		o.cannotTell(at, "nodes trust this bundle if the cluster's Proxy names it, and the Proxy was not given",
			giveDump+", or add the Proxy to the manifests")
	case !o.isReused || (!facts.IsPrinted(object, o.before) && !facts.IsPrinted(object, o.after)):
		isJudged = false
	case d.Kind == "Proxy", d.Kind == "APIServer", isOfConfig && d.Name != "initial-kube-apiserver-server-ca":
		// addPrinted has compared what the templates take from these.
	case d.IsStore() || o.differs(d, "spec"):
		o.cannotTell(at, "this reaches nodes through the release's templates, which were not given", giveTemplates)
	}
	o.judged[at.Object] = isJudged
}

// pendingArguments stands for the kernel arguments that TuneD has yet to work out for a pool, which may be nil.
func pendingArguments(pool *render.Pool) string {
	return optional.Value(pool).Config.Annotations[names.RetunedAnnotation]
}

// reachesPool reports whether a pool that takes a PerformanceProfile's MachineConfig has another config afterwards.
func (o *outlook) reachesPool(profile read.Document) bool {
	isMade := func(source manifests.Reference) bool { return source.Name == "50-performance-"+profile.Name }
	for i, result := range o.renders {
		for _, pool := range result.Pools {
			other := o.renders[1-i].Pool(pool.Name)
			isSame := other != nil && other.Config.Name == pool.Config.Name &&
				pendingArguments(other) == pendingArguments(&pool)
			if !isSame && slices.ContainsFunc(pool.Object.Spec.Configuration.Source, isMade) {
				return true
			}
		}
	}
	return false
}

// cloudConfigName is the tree's or else the cluster's. Without either it is the one that the installer gives.
func (o *outlook) cloudConfigName() string {
	own := read.Find(o.change.to, read.Identity{Group: names.ConfigGroup, Kind: "Infrastructure", Name: "cluster"})
	return cmp.Or(optional.Value(own).Root.Str("spec", "cloudConfig", "name"),
		optional.Value(o.after.Infrastructure).Spec.CloudConfig.Name, "cloud-provider-config")
}

// knowsProxy reports whether the Proxy is the dump's or the tree's, and not an assumed one.
func (o *outlook) knowsProxy() bool {
	id := read.Identity{Group: names.ConfigGroup, Kind: "Proxy", Name: "cluster"}
	isDumped := !o.cluster.isAssumed && read.Find(collections.Documents(o.cluster.objects), id) != nil
	return isDumped || read.Find(o.change.to, id) != nil
}

// differs reports whether the change alters a field of an object.
func (o *outlook) differs(d read.Document, field ...string) bool {
	return valueOf(o.oldState(d), field) != valueOf(read.Find(o.change.to, d.Identity()), field)
}

// oldState returns an object as it was before the change, or nil. For one that is new to the tree it is the cluster's.
func (o *outlook) oldState(d read.Document) *read.Document {
	id := d.Identity()
	return cmp.Or(read.Find(o.change.from, id), read.Find(collections.Documents(o.cluster.objects), id))
}

// valueOf returns a field as JSON, or "" if it is absent or empty.
func valueOf(d *read.Document, field []string) string {
	value := optional.Value(d).Root.Get(field...)
	if value == nil || (value.Text == "" && len(value.Items) == 0) {
		return ""
	}
	return string(value.JSON())
}
