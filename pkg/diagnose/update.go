package diagnose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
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
	// change has no Action if the update leaves the part as it is.
	change diff.Change
	// owner is the MachineConfig that asks for it, or nil, and input the object behind that.
	owner *merge.Fragment
	input input
}

func (p part) isTouched() bool { return p.change.Action != "" }

// isUsers reports whether someone asked for the part, as against the release.
func (p part) isUsers() bool { return p.input.edit != "" }

// nodeUpdate is the way from the config that a node runs to the one that it was sent to. The two may be the same.
type nodeUpdate struct {
	pool     *pool
	from, to string
	parts    []part
}

func (u *nodeUpdate) where(test func(part) bool) []part {
	return slices.DeleteFunc(slices.Clone(u.parts), func(p part) bool { return !test(p) })
}

// updateOf decodes what a node was doing. Where the dump has no Node, its pool tells.
func (c *cluster) updateOf(n *node) *nodeUpdate {
	p := c.poolOrStandIn(n.poolName())
	if n.isListed {
		return c.decodeUpdate(p, n.current, n.desired)
	}
	return c.decodeUpdate(p, p.Status.Configuration.Name, p.target())
}

func (c *cluster) decodeUpdate(p *pool, from, to string) *nodeUpdate {
	u := &nodeUpdate{pool: p, from: from, to: to}
	owners := map[merge.Item]*merge.Fragment{}
	for _, f := range c.selected(p) {
		for _, asked := range partsOf(f) {
			if owners[asked.Item] == nil && c.rendered[to] == nil {
				u.parts = append(u.parts, asked)
			}
			owners[asked.Item] = f
		}
	}
	if after := c.rendered[to]; after != nil {
		u.parts = partsOf(c.parse(*after)[0])
	}
	if c.rendered[from] != nil && c.rendered[to] != nil && from != to {
		c.markChanges(u)
	}
	for i := range u.parts {
		asked := &u.parts[i]
		asked.owner = owners[asked.Item]
		asked.input = c.inputOf(*asked)
	}
	return u
}

// markChanges says of each part what the update does to it, and adds those that it removes.
func (c *cluster) markChanges(u *nodeUpdate) {
	found, _ := c.compare(c.rendered[u.from], c.rendered[u.to]) // the render controller has parsed both
	edits := map[merge.Item]diff.Change{}
	for _, change := range found {
		if strings.HasPrefix(change.Name, "spec.config.passwd") {
			change.Kind, change.Name = userPart, "core"
		}
		if change.Action != "encoding" {
			edits[merge.Item{Kind: change.Kind, Name: change.Name}] = change
		}
	}
	changeOf := func(item merge.Item, action string) diff.Change {
		if change, isEdited := edits[item]; isEdited || action == "" {
			return change
		}
		return diff.Change{Kind: item.Kind, Name: c.nameOf(item), Action: action}
	}
	before := partsOf(c.parse(*c.rendered[u.from])[0])
	had, has := itemsIn(before), itemsIn(u.parts)
	for i, asked := range u.parts {
		if had[asked.Item] {
			u.parts[i].change = changeOf(asked.Item, "")
		} else {
			u.parts[i].change = changeOf(asked.Item, "added")
		}
	}
	for _, old := range before {
		if !has[old.Item] && old.Kind != imagePart {
			old.change = changeOf(old.Item, "removed")
			u.parts = append(u.parts, old)
		}
	}
}

func itemsIn(parts []part) map[merge.Item]bool {
	items := map[merge.Item]bool{}
	for _, p := range parts {
		items[p.Item] = true
	}
	return items
}

func (c *cluster) inputOf(p part) input {
	change := p.change
	change.Name = p.Name
	switch {
	case p.owner != nil && !isGenerated(p.owner):
		return c.sourceOf(p.owner)
	case p.Kind == imagePart:
		return releaseInput()
	case p.owner == nil:
		return input{}
	}
	if _, found := configBehind(p.owner); found {
		return c.sourceOf(p.owner)
	}
	if !p.isTouched() {
		return input{}
	}
	return c.generatedInput(p.owner, change)
}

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
	add := func(kind, name string, hints []string, more ...string) {
		parts = append(parts, part{Item: merge.Item{Kind: kind, Name: name}, names: append(more, name), hints: hints})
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
	config := ignition.Value(f.Config)
	for _, file := range config.Storage.Files {
		add(merge.File, file.Path, hintsOfFile(file.Path, file.User.Name, file.Group.Name))
	}
	for _, unit := range config.Systemd.Units {
		add(merge.Unit, unit.Name, nil)
		for _, dropin := range unit.Dropins {
			add(merge.Dropin, unit.Name+".d/"+dropin.Name, []string{unit.Name}, dropin.Name)
		}
	}
	for _, user := range config.Passwd.Users {
		add(userPart, user.Name, []string{"SSH", ".ssh", "password"})
	}
	return parts
}

// hintsOfFile are the folders that the daemon makes for a file, its owners, and the service that reads it.
func hintsOfFile(file string, user, group *string) []string {
	hints := []string{"username: " + ignition.Value(user), "group: " + ignition.Value(group)}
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

// namedIn returns the parts that a message speaks of. The innermost error counts first, since the command line
// before it names every package and argument of the update; with onlyInner, that line does not count at all.
func (u *nodeUpdate) namedIn(text string, onlyInner bool) []part {
	places := []string{message.Innermost(text)}
	if !onlyInner {
		places = append(places, text)
	}
	for _, words := range places {
		mentions := func(name string) bool { return message.Mentions(words, name) }
		for _, isNamed := range []func(part) bool{
			func(p part) bool {
				isToBlame := p.isUsers() || (p.isTouched() && p.Kind != imagePart)
				return isToBlame && slices.ContainsFunc(p.names, mentions) && p.canBeMeantBy(text)
			},
			func(p part) bool { return p.isTouched() && slices.ContainsFunc(p.hints, mentions) },
		} {
			if named := u.where(isNamed); len(named) > 0 {
				return named
			}
		}
	}
	return nil
}

// canBeMeantBy keeps a plain word, such as the argument "debug" or the user "core", from matching by chance.
func (p part) canBeMeantBy(text string) bool {
	topic := map[string]string{merge.KernelArgument: "karg", userPart: "user"}[p.Kind]
	return strings.Contains(text, topic) || strings.Contains(p.Name, "=")
}

// describe words a part for a sentence, as "the kernel argument nosmt".
func (c *cluster) describe(p part) string {
	noun := map[string]string{
		merge.KernelArgument: "kernel argument", merge.Dropin: "drop-in", kernelPart: "kernel type", imagePart: "OS image",
	}[p.Kind]
	return "the " + cmp.Or(noun, p.Kind) + " " + c.nameOf(p.Item)
}
