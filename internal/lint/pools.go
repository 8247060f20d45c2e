package lint

import (
	"fmt"
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Pools reports what goes wrong only once each pool's MachineConfigs and the
// input's config objects are together.
func Pools(in *manifests.Input, merges []*merge.Merged, rules release.Rules, log *report.Log) {
	c := &cluster{in: in, merges: merges, rules: rules, log: log}
	c.foreseen = c.foreseeGenerated()
	c.checkNodeSelectors()
	c.checkKubeletConfigs()
	c.checkRegistryLists()
	c.checkImagePolicies()
	parallel.Each(len(merges), func(i int) { c.nodeOf(merges[i]).check() })
	checkOverridden(merges, log)
}

// cluster is what the checks of all the pools share.
type cluster struct {
	in     *manifests.Input
	merges []*merge.Merged
	rules  release.Rules
	log    *report.Log
	// foreseen has, by path, the generated MachineConfigs that the merges lack.
	foreseen foresight
	// fields caches a func() map[merge.Item]string for each fragment that has a finding.
	fields sync.Map
}

func (n *node) check() {
	n.checkKernelDevel()
	n.checkRenderedSize()
	n.checkPathClashes()
	n.checkFileSystem()
	n.checkCgroupArguments()
	n.checkUnits()
	n.checkOrder()
	n.checkExtensionUnits()
	n.checkSysctls()
	for _, f := range n.files {
		n.checkIsRead(f)
		n.checkOverwrite(f)
		n.checkKubeletFile(f)
		n.checkContainersFile(f)
		n.checkNetworkFile(f)
	}
}

func (n *node) checkKernelDevel() {
	if n.Spec.KernelType == "default" {
		return
	}
	message := fmt.Sprintf("kernel-devel cannot be combined with kernelType %s, which the pool has", n.Spec.KernelType)
	for _, f := range n.Fragments {
		if i := slices.Index(f.Spec.Extensions, "kernel-devel"); i >= 0 {
			n.log.Add(finding.CodeInvalidValue, f.At(doc.Index("spec.extensions", i)), message, "remove one of them")
		}
	}
}

func (n *node) checkRenderedSize() {
	size := len(n.Spec.Config)
	if size <= names.EtcdLimit {
		return
	}
	bySize := func(a, b *merge.Fragment) int { return len(a.Spec.Config) - len(b.Spec.Config) }
	largest := slices.MaxFunc(n.Fragments, bySize)
	const message = "the rendered config of pool %s has %d bytes and will not fit etcd, which takes 1.5 MiB"
	n.log.Add(finding.CodeTooBig, largest.At(configField), fmt.Sprintf(message, n.Pool.Name, size),
		"compress large files, ship them in an image, or list fewer mirrors")
}
