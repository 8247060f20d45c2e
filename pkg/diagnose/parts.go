package diagnose

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
)

// The kinds of part that are no file, unit or kernel argument.
const (
	extensionPart = "extension"
	kernelPart    = "kernelType"
	imagePart     = "osImageURL"
	userPart      = "user"
)

// part is one thing that a config asks of a node.
type part struct {
	merge.Item
	// names are the words by which an error speaks of it. hints count as well, if the update touches it.
	names, hints []string
	// path is where the daemon writes it, if anywhere. For a masked unit, it writes a link.
	path     string
	isMasked bool
	// change has no Action if the update leaves the part as it is.
	change diff.Change
	// owner is the MachineConfig that asks for it, or nil, and input the object behind that.
	owner *merge.Fragment
	input input
}

func (p part) isTouched() bool { return p.change.Action != "" }

// isUsers reports whether someone asked for the part, as against the release.
func (p part) isUsers() bool { return p.input.edit != "" }

// extensionPackages has, from upstream's SupportedExtensions, the packages that are not named as their extension.
func extensionPackages(extension string) []string {
	return map[string][]string{
		"two-node-ha":          {"pacemaker", "pcs", "fence-agents-all"},
		"ipsec":                {"NetworkManager-libreswan", "libreswan", "openvswitch3.5-ipsec"},
		"kerberos":             {"krb5-workstation", "libkadm5"},
		"kernel-devel":         {"kernel-headers"},
		"sandboxed-containers": {"kata-containers"},
		"wasm":                 {"crun-wasm"},
	}[extension]
}

func kernelPackages(kernelType string) []string {
	stem := map[string]string{"realtime": "kernel-rt", "64k-pages": "kernel-64k"}[kernelType]
	return []string{stem, stem + "-core", stem + "-modules", stem + "-modules-extra", stem + "-kvm"}
}

// partsOf lists what a MachineConfig asks for.
func partsOf(f *merge.Fragment) []part {
	var parts []part
	add := func(kind, name string, hints []string, more ...string) *part {
		parts = append(parts, part{Item: merge.Item{Kind: kind, Name: name}, names: append(more, name), hints: hints})
		return &parts[len(parts)-1]
	}
	for _, extension := range f.Spec.Extensions {
		add(extensionPart, extension, []string{"extensions"}, extensionPackages(extension)...)
	}
	if kernel := f.Spec.KernelType; kernel != "" && kernel != "default" {
		add(kernelPart, kernel, nil, kernelPackages(kernel)...)
	}
	for _, argument := range kernelargs.Split(f.Spec.KernelArguments...) {
		key, _, _ := strings.Cut(argument, "=")
		add(merge.KernelArgument, argument, nil, "'"+key+"'")
	}
	if f.Spec.OSImageURL != "" {
		add(imagePart, f.Spec.OSImageURL, nil)
	}
	config := optional.Value(f.Config)
	for _, file := range config.Storage.Files {
		add(merge.File, file.Path, hintsOfFile(file.Path, file.User.Name, file.Group.Name)).path = file.Path
	}
	for _, unit := range config.Systemd.Units {
		asked := add(merge.Unit, unit.Name, nil)
		asked.isMasked = optional.Value(unit.Mask)
		if asked.isMasked || optional.Value(unit.Contents) != "" {
			asked.path = names.UnitDir + unit.Name
		}
		for _, dropin := range unit.Dropins {
			name := unit.Name + ".d/" + dropin.Name
			add(merge.Dropin, name, []string{unit.Name}, dropin.Name).path = names.UnitDir + name
		}
	}
	for _, user := range config.Passwd.Users {
		add(userPart, user.Name, []string{"SSH", ".ssh", "password"})
	}
	return parts
}

// hintsOfFile are the folders that the daemon makes for a file, its owners, and the service that reads it.
func hintsOfFile(file string, user, group *string) []string {
	hints := []string{"username: " + optional.Value(user), "group: " + optional.Value(group)}
	hints = slices.DeleteFunc(hints, func(hint string) bool { return strings.HasSuffix(hint, " ") })
	for dir := path.Dir(file); strings.Count(dir, "/") > 1; dir = path.Dir(dir) {
		hints = append(hints, dir)
	}
	if strings.HasPrefix(file, "/etc/crio/") || strings.HasPrefix(file, "/etc/containers/") {
		hints = append(hints, "crio", "crio.service")
	}
	if unit, isUnit := strings.CutPrefix(file, names.UnitDir); isUnit {
		hints = append(hints, unit)
	}
	return hints
}

var packageVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-\d+[.:][\w.:+~-]*`) })

// isNamedIn is given some words of a message, and the whole of it.
func (p part) isNamedIn(words, whole string) bool {
	if p.Kind == extensionPart || p.Kind == kernelPart {
		words = packageVersion().ReplaceAllString(words, "")
	}
	// A plain word, such as the argument "debug" or the user "core", could match by chance.
	topic := map[string]string{merge.KernelArgument: "karg", userPart: "user"}[p.Kind]
	isOnTopic := strings.Contains(whole, topic) || strings.Contains(p.Name, "=")
	return isOnTopic && slices.ContainsFunc(p.names, func(name string) bool { return message.Mentions(words, name) })
}

// describe words a part for a sentence, as "the kernel argument nosmt".
func (c *cluster) describe(p part) string {
	noun := map[string]string{
		merge.KernelArgument: "kernel argument", merge.Dropin: "drop-in", kernelPart: "kernel type",
		imagePart: "OS image",
	}[p.Kind]
	return "the " + cmp.Or(noun, p.Kind) + " " + c.nameOf(p.Item)
}
