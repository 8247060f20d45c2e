package merge

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Sort puts fragments in the order of merging: the worker role's by name, then
// the others by name, so that a custom pool's own always win.
func Sort(fragments []*Fragment) {
	rank := func(f *Fragment) int {
		if f.Role() == names.Worker {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(fragments, func(a, b *Fragment) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name))
	})
}

// Select returns the fragments that a pool takes, in their order.
func Select(pool *manifests.MachineConfigPool, fragments []*Fragment) []*Fragment {
	var selected []*Fragment
	for _, f := range fragments {
		if pool.Spec.MachineConfigSelector.Matches(f.Labels) {
			selected = append(selected, f)
		}
	}
	return selected
}

// Merged is one pool's merge.
type Merged struct {
	Pool      *manifests.MachineConfigPool
	Fragments []*Fragment
	Config    ignition.Config
	Spec      manifests.MachineConfigSpec
	// Name is the rendered name. It is empty where CheckName reports why.
	Name    string
	nameErr error
	// Writers has the fragments that wrote each item, in order.
	Writers map[Item][]*Fragment
}

// Merge merges sorted fragments over the pool's default OS image, and names the result.
func Merge(
	pool *manifests.MachineConfigPool, fragments []*Fragment, os manifests.OSImage, rules release.Rules,
) *Merged {
	m := &Merged{
		Pool: pool, Fragments: fragments, Config: mergeConfigs(fragments, rules), Writers: map[Item][]*Fragment{},
	}
	m.Spec = manifests.MachineConfigSpec{
		KernelArguments: []string{}, Extensions: []string{}, KernelType: "default",
		OSImageURL: os.URL(), BaseOSExtensionsContainerImage: os.Extensions,
	}
	for _, f := range fragments {
		m.addSpec(f, rules)
		for _, item := range Items(f.Config) {
			m.Writers[item] = append(m.Writers[item], f)
		}
	}
	config := doc.Encode(m.Config)
	spec := doc.Encode(m.Spec).With(*config, "config")
	m.Spec.Config = config.JSON()
	m.Name, m.nameErr = hashedName(pool.Name, &spec)
	return m
}

func mergeConfigs(fragments []*Fragment, rules release.Rules) ignition.Config {
	var stack Stack
	reset := false
	for i, f := range fragments {
		if f.Config != nil {
			reset = i > 0 && rules.ResetsCompression()
			stack.push(f.Config, reset)
		}
	}
	config := stack.Config()
	config.Ignition.Version = rules.IgnitionSpec()
	for i := range config.Storage.Files {
		f := &config.Storage.Files[i]
		if f.Overwrite == nil {
			f.Overwrite = optional.Of(true)
		}
		if reset && optional.Value(f.Contents.Compression) == "" {
			f.Contents.Compression = nil
		}
	}
	return config
}

func (m *Merged) addSpec(f *Fragment, rules release.Rules) {
	spec := &m.Spec
	spec.FIPS = spec.FIPS || f.Spec.FIPS
	spec.KernelArguments = append(spec.KernelArguments, f.Spec.KernelArguments...)
	spec.Extensions = append(spec.Extensions, f.Spec.Extensions...)
	if f.Spec.KernelType != "" && f.Spec.KernelType != "default" {
		spec.KernelType = f.Spec.KernelType
	}
	if rules.TemplatesCarryOSImage() || f.Annotations[names.ControllerVersionAnnotation] == "" {
		spec.OSImageURL = cmp.Or(f.Spec.OSImageURL, spec.OSImageURL)
		extensions := cmp.Or(f.Spec.BaseOSExtensionsContainerImage, spec.BaseOSExtensionsContainerImage)
		spec.BaseOSExtensionsContainerImage = extensions
	}
}
