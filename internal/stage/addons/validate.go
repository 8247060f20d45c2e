package addons

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const dnsLabelForm = `use up to 63 lower-case letters, digits and "-"`

// Context is what the add-ons may refer to. Whatever is nil is not known, and not checked.
type Context struct {
	Pools []manifests.MachineConfigPool
	Tags  map[string]string
}

type validator struct {
	Context
	addons *manifests.Addons
	log    *report.Log
}

// Validate reports each value that is unknown, or could not stay text.
func Validate(a *manifests.Addons, context Context, log *report.Log) {
	v := validator{context, a, log}
	for i, p := range a.Prepull {
		field := doc.Index("prepull", i)
		v.need(len(p.Pools) > 0, field+".pools", "no pool is named", "list the pools that should pull")
		v.need(len(p.Images) > 0, field+".images", "no image is named", "list payload tags or pull specs")
		for j, pool := range p.Pools {
			v.pool(pool, doc.Index(field+".pools", j))
		}
		for j, image := range p.Images {
			v.image(image, doc.Index(field+".images", j))
		}
	}
	type poolPod struct{ pool, pod string }
	pods := map[poolPod]bool{}
	for i, c := range a.SystemContainers {
		field := doc.Index("systemContainers", i)
		v.container(c, field)
		for _, name := range podNames(c) {
			key := poolPod{c.Pool, name}
			v.need(!pods[key], field+".name",
				fmt.Sprintf("the pool already has a pod %q", name), "rename the container or its component")
			pods[key] = true
		}
	}
	v.nodes()
}

func (v validator) need(ok bool, field, message, remedy string) {
	if !ok {
		v.log.Add(finding.CodeInvalidAddons, v.addons.At(field), message, remedy)
	}
}

func (v validator) pool(name, field string) {
	var known []string
	for _, pool := range v.Pools {
		known = append(known, pool.Name)
		if pool.Name == name {
			v.need(labelsFor(&pool) != nil, field,
				"the pool would not select the MachineConfig that is made for this add-on",
				"make the pool's machineConfigSelector match the label "+manifests.RoleLabel+"="+name)
			v.need(names.IsObjectName(name), field, "the pool's name cannot be part of a unit's name",
				"rename the pool")
			return
		}
	}
	if v.Pools == nil {
		v.need(names.IsObjectName(name), field,
			fmt.Sprintf("%q is not a pool's name", name), "name a pool, such as worker")
		return
	}
	v.need(false, field, fmt.Sprintf("there is no pool %q", name), suggest.Remedy(name, known))
}

func (v validator) image(image, field string) {
	_, isTag := v.Tags[image]
	switch {
	case isTag:
		v.need(imagename.IsPullSpec(v.Tags[image]), field,
			"the release's image-references has no valid pull spec for this tag",
			"extract the release's manifests again, or write a full pull spec here")
	case !names.IsDNSLabel(image):
		v.need(imagename.IsPullSpec(image), field, fmt.Sprintf("%q is neither a payload tag nor a pull spec", image),
			"write registry/repository:tag, or with @sha256:DIGEST")
	case len(v.Tags) > 0:
		v.need(false, field,
			fmt.Sprintf("the payload has no tag %q", image), suggest.Remedy(image, slices.Collect(maps.Keys(v.Tags))))
	default:
		v.need(v.Tags == nil, field,
			fmt.Sprintf("the tag %q cannot be looked up: the release's manifests have no image-references", image),
			"add that file to them, or write a full pull spec here")
	}
}

func (v validator) container(c manifests.SystemContainer, field string) {
	v.need(names.IsDNSLabel(c.Name), field+".name", fmt.Sprintf("%q cannot name a pod", c.Name), dnsLabelForm)
	v.pool(c.Pool, field+".pool")
	v.image(c.Image, field+".image")
	for i, component := range c.Components {
		fits := len(c.Name)+len(component) < 63
		v.need(names.IsDNSLabel(component) && fits, doc.Index(field+".components", i),
			fmt.Sprintf("%q cannot be part of a pod's name", component), dnsLabelForm)
	}
	for list, values := range map[string][]string{"command": c.Command, "args": c.Args} {
		for i, value := range values {
			v.text(value, doc.Index(field+"."+list, i))
		}
	}
	for name, value := range c.Env {
		v.need(isEnvName(name), field+".env."+name, "this is not a valid name for an environment variable",
			`use letters, digits and "_", and do not start with a digit`)
		v.need(name != commandVariable || len(c.Components) == 0, field+".env."+name,
			"each pod gets this variable already, set to its component's name", "remove it from env")
		v.text(value, field+".env."+name)
	}
	v.mounts(c.Mounts, field)
}

// text quotes nothing, because a value may be a secret.
func (v validator) text(value, field string) {
	isOdd := func(r rune) bool {
		return (unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\r') || r == 0xfffe || r == 0xffff
	}
	v.need(!strings.ContainsFunc(value, isOdd), field, "the value holds a control character", "remove it")
}

func (v validator) mounts(mounts []manifests.Mount, field string) {
	const message, remedy = "this is not a plain absolute path", `start it with "/", and use no "..", ":" or line end`
	targets := map[string]bool{}
	for i, m := range mounts {
		mount := doc.Index(field+".mounts", i)
		v.need(isMountPath(m.HostPath), mount+".hostPath", message, remedy)
		v.need(m.MountPath == "" || isMountPath(m.MountPath), mount+".mountPath", message, remedy)
		v.need(!targets[mountPath(m)], mount,
			"another mount has this path in the container", "give one a mountPath of its own")
		targets[mountPath(m)] = true
	}
}

func isEnvName(name string) bool {
	const digits, letters = "0123456789", "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, digits+letters) == ""
}

func isMountPath(p string) bool {
	isOdd := func(r rune) bool { return r == ':' || !unicode.IsPrint(r) }
	return path.IsAbs(p) && !slices.Contains(strings.Split(p, "/"), "..") && !strings.ContainsFunc(p, isOdd)
}

func (v validator) nodes() {
	seen := map[string]bool{}
	for i, node := range v.addons.Nodes {
		field := doc.Index("nodes", i)
		v.need(names.IsObjectName(node.Name), field+".name",
			fmt.Sprintf("%q cannot name a node", node.Name), `use lower-case letters, digits, "-" and "."`)
		v.need(!seen[node.Name], field+".name", "the node is listed twice", "join the two entries")
		seen[node.Name] = true
		for key, value := range node.Labels {
			v.need(names.IsLabelKey(key) && names.IsLabelValue(value), field+".labels."+key,
				"the API server refuses this label",
				`use up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end`)
		}
	}
}
