package manifests

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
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

func folderLayouts() []dumpLayout {
	const cluster = "cluster-scoped-resources/"
	return []dumpLayout{
		{"a must-gather", []string{cluster + configGroup + "/", cluster + machineGroup + "/"}, readsOfMustGather},
		{"an Insights archive", []string{"insights-operator/gathers.json", "config/clusteroperator/"}, readsOfInsights},
		{"a log bundle", []string{"rendered-assets/openshift/", "bootstrap/journals/"}, readsOfLogBundle},
	}
}

// archiveLayouts adds our own output folder, whose other parts hold the pools again as they were before the render.
func archiveLayouts() []dumpLayout {
	reads := func(name string) bool { return isBelow(name, layout.Server, layout.Fragments) }
	return append(folderLayouts(), dumpLayout{"", []string{path.Join(layout.Server, layout.Configs) + "/"}, reads})
}

// dumpRoots are the trees that have shown so far in a folder or an archive, by the path of each one's top.
type dumpRoots struct {
	layouts []dumpLayout
	tops    map[string]*dumpLayout
}

// see learns from a file's path what tree it is part of.
func (d *dumpRoots) see(name string, layouts func() []dumpLayout) {
	if d.tops == nil {
		d.layouts = layouts()
		d.tops = map[string]*dumpLayout{}
	}
	for i := range d.layouts {
		for _, marker := range d.layouts[i].markers {
			at := strings.Index(name, marker)
			if at == 0 || (at > 0 && name[at-1] == '/') {
				d.tops[name[:at]] = &d.layouts[i]
			}
		}
	}
}

// passesOver reports, and notes, whether a file is in a part of a dump that is not read.
func (r *reading) passesOver(file Source) bool {
	name := file.File
	for at := range len(name) {
		if at > 0 && name[at-1] != '/' {
			continue
		}
		tree := r.dumps.tops[name[:at]]
		if tree == nil || tree.reads(name[at:]) {
			continue
		}
		if tree.name != "" {
			top := Source{Dir: file.Dir, File: path.Clean(name[:at])}
			r.passOver(top.place(), partOfDump(tree.name))
		}
		return true
	}
	return false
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
		isOurs := slices.Contains([]string{configGroup, machineGroup, operatorGroup}, parts[1])
		return isOurs || (parts[1] == "core" && stem(parts[2]) == "nodes")
	case parts[0] == "namespaces" && len(parts) > 3 && (isAPIGroup(parts[2]) || parts[2] == "pods"):
		isStore := parts[2] == "core" && slices.Contains([]string{"configmaps", "secrets"}, stem(parts[3]))
		return parts[2] == configGroup || (isStore && slices.Contains(clusterNamespaces(), parts[1]))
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

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func readsOfLogBundle(name string) bool {
	folder, file := path.Split(name)
	wanted := []string{"machineconfigs", "machineconfigpools", "nodes", "clusterversion", "configmaps"}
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
	case !strings.HasSuffix(folder, "/config/"):
		return "", ""
	case file == "version.json":
		return configGroup + "/v1", "ClusterVersion"
	}
	for _, kind := range []string{"APIServer", "FeatureGate", "Image", "Infrastructure", "Network", "Proxy"} {
		if stem(file) == strings.ToLower(kind) {
			return configGroup + "/v1", kind
		}
	}
	return "", ""
}

// noteStripped knows a MachineConfig whose files and users the Insights operator has set to null.
func (r *reading) noteStripped(d document) {
	config := d.Source.root.Get("spec", "config")
	files, users := config.Get("storage", "files"), config.Get("passwd", "users")
	isNulled := files != nil && files.Kind == doc.Null && users != nil && users.Kind == doc.Null
	if d.Kind == "MachineConfig" && isNulled && strings.Contains("/"+d.Source.File, "/config/machineconfigs/") {
		r.passOver(d.Source.place(), strippedByInsights())
	}
}

// RenderRecord returns the origins.json of an output folder that was added as an archive, or no data.
func (c *Collection) RenderRecord() Blob { return c.renderRecord }

func isRenderRecord(name string) bool { return strings.HasSuffix("/"+name, "/"+layout.Origins) }

func (c *Collection) keepRenderRecord(source Source, content io.Reader) {
	data, err := readAll(content, new(bytes.Buffer))
	if err != nil {
		c.cannotRead(source.place(), err)
	}
	c.renderRecord = Blob{data, source.place()}
}
