package read

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// dumpLayout is a tree that a tool writes, of which only some parts concern nodes.
type dumpLayout struct {
	// name is for the note about what was passed over. With none, there is no note.
	name string
	// markers are paths, any of which shows the folder that holds it to be the tree's top.
	markers []string
	// reads is given a path below the top.
	reads func(name string) bool
}

func dumpLayouts() []dumpLayout {
	const cluster = "cluster-scoped-resources/"
	inMustGather := []string{cluster + names.ConfigGroup + "/", cluster + names.MachineGroup + "/"}
	// The other parts of our own output folder hold the pools again, as they were before the render.
	readsOfOutput := func(name string) bool { return isBelow(name, layout.Server, layout.Fragments) }
	return []dumpLayout{
		{"a must-gather", inMustGather, readsOfMustGather},
		{"an Insights archive", []string{"insights-operator/gathers.json", "config/clusteroperator/"}, readsOfInsights},
		{"a log bundle", []string{"rendered-assets/openshift/", "bootstrap/journals/"}, readsOfLogBundle},
		{"", []string{path.Join(layout.Server, layout.Configs) + "/"}, readsOfOutput},
	}
}

// layouts are the dumps and Helm charts seen so far in a folder or an archive, by the path of each one's top.
type layouts struct {
	known  []dumpLayout
	dumps  map[string]*dump
	charts map[string]bool
}

type dump struct {
	*dumpLayout
	top string
}

// see learns from a file's path what it is part of.
func (l *layouts) see(name string) {
	if l.known == nil {
		l.known, l.dumps, l.charts = dumpLayouts(), map[string]*dump{}, map[string]bool{}
	}
	if folder, file := path.Split(name); file == "Chart.yaml" {
		l.charts[folder] = true
	}
	for i := range l.known {
		for _, marker := range l.known[i].markers {
			at := strings.Index(name, marker)
			if at == 0 || (at > 0 && name[at-1] == '/') {
				l.dumps[name[:at]] = &dump{&l.known[i], name[:at]}
			}
		}
	}
}

// foldersOf yields the folders that hold a path, from the top down. Each but the top one ends in a slash.
func foldersOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := range len(name) {
			if (at == 0 || name[at-1] == '/') && !yield(name[:at]) {
				return
			}
		}
	}
}

// dumpOf returns the dump that a path is part of, or nil.
func (l *layouts) dumpOf(name string) *dump {
	for folder := range foldersOf(name) {
		if d := l.dumps[folder]; d != nil {
			return d
		}
	}
	return nil
}

// passesOver returns the dump in an unread part of which a path lies, or nil.
func (l *layouts) passesOver(name string) *dump {
	for folder := range foldersOf(name) {
		if d := l.dumps[folder]; d != nil && !d.reads(name[len(folder):]) {
			return d
		}
	}
	return nil
}

func (l *layouts) isInChart(name string) bool {
	return slices.ContainsFunc(slices.Collect(foldersOf(name)), func(folder string) bool { return l.charts[folder] })
}

// placeInLayout decides what depends on the dump or the chart that an entry is part of.
func (r *reading) placeInLayout(res *result) {
	form := formOf(res.File)
	isOther := form != formManifests && form != formButane && res.Sum != ""
	switch d := r.layouts.passesOver(res.File); {
	case res.isClaimed, res.named, r.skipped[res.File], r.container != nil && res.Source == r.container.source:
	case d != nil:
		res.drop()
		res.isManifests, res.NoConcern = false, "it is in a part of a dump that does not concern nodes"
		note := Gap{Source{res.Dir, path.Clean(d.top)}.Place(), partOfDump(d.name)}
		if d.name != "" && form == formManifests && !slices.Contains(r.noted, note) {
			r.noted = append(r.noted, note)
		}
	case isOther && r.layouts.dumpOf(res.File) != nil:
		res.drop()
		res.NoConcern = "it is no manifest"
	case r.layouts.isInChart(res.File) && res.isChartsInput():
		res.drop()
		res.passOver(res.Place(), partOfChart())
	}
}

// isChartsInput knows the files of a chart that only Helm can make manifests of: its templates, values and data.
func (res *result) isChartsInput() bool {
	isPlainManifest := res.hasObject && !res.hasAction && path.Base(res.File) != "Chart.yaml"
	return !isPlainManifest && !hasExtension(res.File, ".md")
}

func isBelow(name string, folders ...string) bool {
	top, _, isNested := strings.Cut(name, "/")
	return isNested && slices.Contains(folders, top)
}

// readsOfMustGather passes over only what it knows: a git tree may borrow the layout, and add folders of its own.
func readsOfMustGather(name string) bool {
	parts := strings.Split(name, "/")
	switch {
	case parts[0] == "cluster-scoped-resources" && len(parts) > 2 && isAPIGroup(parts[1]):
		groups := []string{names.ConfigGroup, names.MachineGroup, names.OperatorGroup, names.CertificatesGroup}
		return slices.Contains(groups, parts[1]) || (parts[1] == "core" && stem(parts[2]) == "nodes")
	case parts[0] == "namespaces" && len(parts) > 3 && (isAPIGroup(parts[2]) || parts[2] == "pods"):
		isStore := parts[2] == "core" && slices.Contains([]string{"configmaps", "secrets"}, stem(parts[3]))
		return parts[2] == names.ConfigGroup || (isStore && isClusterNamespace(parts[1]))
	}
	// The copies of rendered configs on the nodes' disks are not the cluster's objects.
	return !isBelow(name, "machine_config_ondisk", "machine_config_termination_logs", "audit_logs", "etcd_info",
		"host_service_logs", "ingress_controllers", "insights-data", "network_logs",
		"pod_network_connectivity_check", "static-pods") && !isCollectorOutput(name)
}

// isCollectorOutput knows the JSON that a must-gather's scripts leave in folders whose names a git tree may have too.
func isCollectorOutput(name string) bool {
	return isBelow(name, "monitoring", "nodes", "istio") && path.Ext(name) == ".json"
}

func isAPIGroup(name string) bool {
	undotted := []string{"core", "apps", "autoscaling", "batch", "policy"}
	return strings.Contains(name, ".") || slices.Contains(undotted, name)
}

func readsOfLogBundle(name string) bool {
	folder, file := path.Split(name)
	wanted := []string{
		"machineconfigs", "machineconfigpools", "nodes", "clusterversion", "clusteroperators", "csr", "configmaps",
	}
	return folder == "resources/" && slices.Contains(wanted, stem(file))
}

func readsOfInsights(name string) bool {
	if _, kind := insightsKind(name); kind != "" {
		return true
	}
	return slices.Contains([]string{
		"config/machineconfigs", "config/machineconfigpools", "config/kubeletconfigs", "config/containerruntimeconfigs",
	}, path.Dir(name))
}

// insightsKind returns the kind that a path in an Insights archive implies. The objects at these paths have none.
func insightsKind(name string) (apiVersion, kind string) {
	folder, file := path.Split("/" + name)
	switch {
	case path.Ext(file) != ".json":
		return "", ""
	case strings.HasSuffix(folder, "/config/node/"):
		return "v1", "Node"
	case strings.HasSuffix(folder, "/config/clusteroperator/") && stem(file) == "machine-config":
		return names.ConfigGroup + "/v1", "ClusterOperator"
	case !strings.HasSuffix(folder, "/config/"):
		return "", ""
	case file == "version.json":
		return names.ConfigGroup + "/v1", "ClusterVersion"
	}
	for _, kind := range []string{"APIServer", "FeatureGate", "Image", "Infrastructure", "Network", "Proxy"} {
		if stem(file) == strings.ToLower(kind) {
			return names.ConfigGroup + "/v1", kind
		}
	}
	return "", ""
}

// noteStripped knows a MachineConfig whose files and users the Insights operator has set to null.
func (res *result) noteStripped(d Document) {
	config := d.Root.Get("spec", "config")
	files, users := config.Get("storage", "files"), config.Get("passwd", "users")
	isNulled := files != nil && files.Kind == doc.Null && users != nil && users.Kind == doc.Null
	if d.Kind == names.KindMachineConfig && isNulled && strings.Contains("/"+d.File, "/config/machineconfigs/") {
		res.passOver(d.Place(), strippedByInsights())
	}
}
