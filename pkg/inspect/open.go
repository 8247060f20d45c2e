// Package inspect opens a render that already exists, and shows what is in it.
//
// [Open] takes an output folder, a MachineConfig or a list of them, a cluster's
// dump or an Ignition config. Its result is what packages diff and plan take.
package inspect

import (
	"cmp"
	"io"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Reader opens renders. The zero value is usable.
type Reader struct {
	// Config, if set, names the one MachineConfig to take, such as an old rendered one in a dump.
	// The result has that config's pool alone, and its nodes are taken to run it.
	Config string
	// FilesDir is the folder on disk from which Butane files take their local files.
	FilesDir string
}

// Open reads a render from a file, a folder or an archive. The error is a [finding.List], and comes with no result.
func Open(at manifests.Location) (*render.Result, error) { return Reader{}.Open(at) }

// Read is Open for a stream. Findings call it name.
func Read(name string, r io.Reader) (*render.Result, error) { return Reader{}.Read(name, r) }

// Open is [Open] with the reader's settings.
func (r Reader) Open(at manifests.Location) (*render.Result, error) {
	c := r.collection()
	c.Add(at)
	return r.assemble(c, at.String())
}

// Read is [Read] with the reader's settings.
func (r Reader) Read(name string, stream io.Reader) (*render.Result, error) {
	c := r.collection()
	c.AddStream(name, stream)
	return r.assemble(c, name)
}

func (r Reader) collection() *manifests.Collection {
	c := &manifests.Collection{FilesDir: r.FilesDir}
	if r.Config != "" {
		c.KeepRendered = []string{r.Config}
	}
	return c
}

func (r Reader) assemble(c *manifests.Collection, source string) (*render.Result, error) {
	result, err := r.resultOf(c, source)
	if err != nil {
		return nil, err
	}
	if len(result.Pools) == 0 {
		return nil, append(leftOut(c), report.New(finding.CodeMissingInput, finding.Place{File: source},
			"there is no MachineConfig or Ignition config here",
			"give an output folder, MachineConfigs, a cluster's dump or an Ignition config"))
	}
	for _, found := range leftOut(c) {
		if !slices.Contains(result.Findings, found) {
			result.Findings = append(result.Findings, found)
		}
	}
	if result.ControllerConfig == nil {
		// No comparison needs it, so one that does not decode counts as absent.
		result.ControllerConfig, _ = c.ControllerConfig()
	}
	if err := restore(result, collections.RenderRecord(c)); err != nil {
		return nil, err
	}
	return result, nil
}

// leftOut returns the findings about files and objects that could have mattered, and are not in the result.
func leftOut(c *manifests.Collection) finding.List {
	gaps := map[finding.Place]bool{}
	for _, gap := range collections.Account(c).Gaps() {
		gaps[gap.Place] = true
	}
	return report.AsWarnings(slices.DeleteFunc(slices.Clone(c.Findings), func(f finding.Finding) bool {
		return !gaps[f.Place] && f.Code != finding.CodeUnknownKind && f.Code != finding.CodeAPIVersion
	}))
}

func (r Reader) resultOf(c *manifests.Collection, source string) (*render.Result, error) {
	objects := collections.Objects(c)
	if r.Config != "" {
		return pick(objects, r.Config, source)
	}
	if slices.ContainsFunc(objects.MachineConfigs, isRendered) {
		return render.Assemble(objects)
	}
	// A dump with a cluster's inputs and none of its results can only be rendered.
	if objects.Infrastructure != nil {
		if in, err := c.Cluster(nil); err == nil && in.Payload.Version != "" {
			return render.Render(in, render.Options{})
		}
	}
	result, err := render.Assemble(objects)
	if err == nil {
		result.Findings = append(result.Findings, notMerged(c)...)
	}
	return result, err
}

// notMerged names what stands beside loose MachineConfigs, and reaches nodes only through a controller.
func notMerged(c *manifests.Collection) finding.List {
	used := []string{names.KindMachineConfig, names.KindPool, "MachineConfiguration", "ClusterVersion"}
	var others []string
	var first finding.Place
	for _, d := range collections.Documents(c) {
		if !slices.Contains(used, d.Kind) && !d.IsStore() && !d.IsClusterNode() {
			others = append(others, d.At("").Object)
			first.File = cmp.Or(first.File, d.Path())
		}
	}
	if len(others) == 0 {
		return nil
	}
	const most = 3
	return finding.List{report.New(finding.CodeOutOfSight, first,
		"only MachineConfigs are merged, so this leaves out "+report.InWords(others, most),
		"to include everything, use bootstrap-render preview")}
}

func refuse(code, file, message, remedy string) error {
	return finding.List{report.New(code, finding.Place{File: file}, message, remedy)}
}
