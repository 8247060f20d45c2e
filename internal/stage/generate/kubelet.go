package generate

import (
	"slices"
	"sync"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// kubeletBase is a pool's kubelet config before any KubeletConfig.
type kubeletBase struct {
	kubelet.Base
	file types.File
	// err says why the templates' config cannot be used. It matters only once something is made from it.
	err error
}

// kubeletBases returns each pool's base. Pools that start alike share one.
func (g Generator) kubeletBases() map[string]*kubeletBase {
	type variant struct{ role, latency string }
	variants, byPool := map[variant]*kubeletBase{}, map[string]*kubeletBase{}
	var making sync.WaitGroup
	for _, pool := range g.Pools {
		v := variant{role: BaseRole(pool.Name, g.Rules)}
		if pool.Name == names.Worker {
			v.latency = optional.Value(g.Input.Node).Spec.WorkerLatencyProfile
		}
		if variants[v] == nil {
			base := &kubeletBase{}
			making.Go(func() { *base = *g.newKubeletBase(pool.Name, v.latency) })
			variants[v] = base
		}
		byPool[pool.Name] = variants[v]
	}
	making.Wait()
	return byPool
}

func (g Generator) newKubeletBase(pool, latency string) *kubeletBase {
	text, err := g.originals(pool)(kubelet.ConfigPath)
	if err != nil {
		return &kubeletBase{err: err}
	}
	template, err := doc.ParseOne(text)
	if err != nil {
		return &kubeletBase{err: err}
	}
	base := kubelet.Base{
		Template: template, Gates: g.Gates, Latency: latency, APIServer: g.Input.APIServer, Rules: g.Rules,
	}
	file, err := base.File()
	return &kubeletBase{base, file, err}
}

func (b *kubeletBase) report(pool string, log *report.Log) {
	at := finding.Place{Object: "MachineConfig " + names.FromFeatureGates(pool), Field: kubelet.ConfigPath}
	reportError(b.err, at, log)
}

func (b *kubeletBase) files(config *manifests.KubeletConfig, pool string, log *report.Log) []types.File {
	if b.err != nil {
		b.report(pool, log)
		return nil
	}
	files, err := b.Files(config)
	reportError(err, config.At("spec.kubeletConfig"), log)
	return files
}

// fromNodeConfig edits the kernel arguments that the MachineConfig had, if it was there before.
func (g Generator) fromNodeConfig(pool string, base *kubeletBase, had []string) *merge.Fragment {
	node := optional.Value(g.Input.Node)
	f := fragment(names.FromNodeConfig(pool), pool, node.Object, base.file)
	f.Spec.KernelArguments = had
	// A custom pool has these arguments from worker; upstream's bootstrap gives them twice.
	if pool == BaseRole(pool, g.Rules) {
		f.Spec.KernelArguments = g.withCgroupMode(had)
	}
	return f
}

const (
	cgroupV1 = "v1"
	cgroupV2 = "v2"
)

// withCgroupMode removes the other mode's arguments, adds those that are missing, and leaves the rest.
func (g Generator) withCgroupMode(arguments []string) []string {
	arguments = slices.DeleteFunc(slices.Clone(arguments), g.isOfOtherCgroupMode)
	for _, argument := range kubelet.CgroupArguments(g.cgroupMode(), g.Rules) {
		if !slices.Contains(arguments, argument) {
			arguments = append(arguments, argument)
		}
	}
	return arguments
}

func (g Generator) cgroupMode() string { return optional.Value(g.Input.Node).Spec.CgroupMode }

func (g Generator) isOfOtherCgroupMode(argument string) bool {
	other := cgroupV1
	if g.cgroupMode() == cgroupV1 {
		other = cgroupV2
	}
	return slices.Contains(kubelet.CgroupArguments(other, g.Rules), argument)
}

func (g Generator) hasGatesConfig() bool {
	return !g.Rules.OmitsDefaultGatesConfig() || g.Input.FeatureGate.Spec.FeatureSet != ""
}

func (g Generator) fromFeatureGates(pool string, base *kubeletBase) *merge.Fragment {
	return fragment(names.FromFeatureGates(pool), pool, g.Input.FeatureGate.Object, base.file)
}
