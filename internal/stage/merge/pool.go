package merge

import (
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Sort puts fragments in the order of merging: the worker role's by name, then
// the others by name, so that a custom pool's own always win.
func Sort(fragments []*Fragment) {
	rank := func(f *Fragment) int {
		if f.Labels[manifests.RoleLabel] == names.Worker {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(fragments, func(a, b *Fragment) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name)) })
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
	// Spec lacks its Config until Seal is called.
	Spec manifests.MachineConfigSpec
	// Writers has the fragments that wrote each item, in order.
	Writers map[Item][]*Fragment
}

// Merge merges sorted fragments over the pool's default OS image.
func Merge(pool *manifests.MachineConfigPool, fragments []*Fragment, os manifests.OSImage, rules release.Rules) *Merged {
	m := &Merged{Pool: pool, Fragments: fragments, Writers: map[Item][]*Fragment{}, Spec: manifests.MachineConfigSpec{
		KernelArguments: []string{}, Extensions: []string{}, KernelType: "default",
		OSImageURL: cmp.Or(os.Base, os.Legacy), BaseOSExtensionsContainerImage: os.Extensions,
	}}
	var stack Stack
	reset := false
	for i, f := range fragments {
		m.addSpec(f, rules)
		if f.Config == nil {
			continue
		}
		reset = i > 0 && rules.ResetsCompression()
		stack.push(f.Config, reset)
		for _, item := range Items(f.Config) {
			m.Writers[item] = append(m.Writers[item], f)
		}
	}
	m.Config = stack.Config()
	m.Config.Ignition.Version = ignition.Version(rules.WritesIgnition35())
	for i := range m.Config.Storage.Files {
		f := &m.Config.Storage.Files[i]
		if f.Overwrite == nil {
			f.Overwrite = ignition.Ptr(true)
		}
		if reset && ignition.Value(f.Contents.Compression) == "" {
			f.Contents.Compression = nil
		}
	}
	return m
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
		spec.BaseOSExtensionsContainerImage = cmp.Or(f.Spec.BaseOSExtensionsContainerImage, spec.BaseOSExtensionsContainerImage)
	}
}

// Seal completes the spec, and returns its rendered name.
func (m *Merged) Seal() (string, error) {
	config := doc.Encode(m.Config)
	spec := doc.Encode(m.Spec).With(*config, "config")
	m.Spec.Config = config.JSON()
	return hashedName(m.Pool.Name, &spec)
}

// Name returns the name that a pool's spec is rendered under.
func Name(pool string, spec manifests.MachineConfigSpec) (string, error) {
	return hashedName(pool, doc.Encode(spec))
}

// salt is part of the format of a rendered name.
const salt = "\x10\x7c\xce\xe4\x8b\x38\xaf\xaf\x4f\xe5\x86\x76\x9d\x9a\xd3\x6e\x19\x5d\x2f\xfd\xac\x6a\x25\x07\xae\x0d\xa0\xb9\x6e\x11\x57\x34" +
	"\xdb\x83\x0c\xce\xda\x8d\x74\x87\xbc\xb5\xc0\x97\xe9\x3e\x7e\xa5\x40\x53\xb3\x77\x0f\xa8\xd0\xc5\x92\x6b\x3a\xe3\x85\xbc\xee\x1a" +
	"\x21\x1a\xeb\xca\x20\xad\x1f\xea\x29\x90\x94\x4f\x06\xce\x17\x16"

func hashedName(pool string, spec *doc.Node) (string, error) {
	text, err := spec.YAML()
	if err != nil {
		return "", err
	}
	hash := md5.New() // a name, not a safeguard
	hash.Write([]byte(salt))
	hash.Write(text)
	return "rendered-" + pool + "-" + hex.EncodeToString(hash.Sum(nil)), nil
}
