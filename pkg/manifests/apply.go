package manifests

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Apply lays the changes over the collection, as "oc apply" would: each replaces
// the object of its name, and keeps what the cluster itself had added to that.
func (c *Collection) Apply(changes *Collection) {
	c.Findings = append(c.Findings, changes.Findings...)
	replaced := map[identity]*doc.Node{}
	for _, d := range changes.documents {
		replaced[d.identity()] = nil
	}
	c.documents = slices.DeleteFunc(c.latest(), func(d document) bool {
		_, ok := replaced[d.identity()]
		if ok {
			replaced[d.identity()] = d.Source.root
		}
		return ok
	})
	for _, d := range changes.documents {
		root, old := *d.Source.root, replaced[d.identity()]
		keep := func(path ...string) {
			if value := old.Get(path...); value != nil && root.Get(path...) == nil {
				root = root.With(*value, path...)
			}
		}
		switch d.Kind {
		case "FeatureGate": // its old status would hide the change
		case "Proxy":
			if len(root.Each("status")) == 0 {
				root = root.With(*doc.Encode(proxyStatus(&root, old)), "status")
				c.report(finding.CodeAssumed, d.At("status"), "the network operator will work out the status that nodes get; it is estimated from the spec and the old status",
					"give the status to be exact")
			}
		default:
			keep("status")
		}
		keep("metadata", "creationTimestamp")
		keep("metadata", "annotations", names.SuffixAnnotation)
		keep("spec", "configuration")
		d.Source.root = &root
		c.documents = append(c.documents, d)
		c.changed = append(c.changed, d.Object)
	}
}

// proxyStatus keeps the noProxy entries that the operator had added, and swaps the user's.
func proxyStatus(proxy, old *doc.Node) ProxyStatus {
	status := ProxyStatus{HTTPProxy: proxy.Str("spec", "httpProxy"), HTTPSProxy: proxy.Str("spec", "httpsProxy")}
	if status == (ProxyStatus{}) {
		return status
	}
	entries := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) }
	oldOwn := entries(old.Str("spec", "noProxy"))
	all := slices.DeleteFunc(entries(old.Str("status", "noProxy")), func(e string) bool { return slices.Contains(oldOwn, e) })
	all = append(all, entries(proxy.Str("spec", "noProxy"))...)
	slices.Sort(all)
	status.NoProxy = strings.Join(slices.Compact(all), ",")
	return status
}
