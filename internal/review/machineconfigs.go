package review

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	configField = "spec.config"
	// etcdLimit is the most that etcd takes in one request.
	etcdLimit = 3 << 19
)

// MachineConfigs parses and checks each MachineConfig, on every core. What is
// wrong with one that is idle, if that is not nil, stops nothing, and is only a warning.
func MachineConfigs(configs []manifests.MachineConfig, idle func(manifests.MachineConfig) bool, rules release.Rules, log *report.Log) []*merge.Fragment {
	var active, rest []manifests.MachineConfig
	for _, mc := range configs {
		if idle != nil && idle(mc) {
			rest = append(rest, mc)
		} else {
			active = append(active, mc)
		}
	}
	var (
		decoded atomic.Int64
		mild    report.Log
	)
	used, unused := parseAll(active, rules, &decoded, log), parseAll(rest, rules, &decoded, &mild)
	for _, f := range mild.Findings() {
		if f.Severity == finding.Error && f.Code != string(report.Limit) {
			f.Severity = finding.Warning
		}
		log.Append(f)
	}
	// The cluster keeps one object of a name, whether or not a pool selects it.
	for _, f := range unused {
		if i, found := slices.BinarySearchFunc(used, f.Name, byName); found {
			log.Append(report.Twice(f.At("metadata.name"), used[i].At("metadata.name")))
		}
	}
	return append(used, unused...)
}

func byName(f *merge.Fragment, name string) int { return strings.Compare(f.Name, name) }

// Unselected tells the MachineConfigs that none of the pools takes. Upstream never looks into those.
func Unselected(pools []manifests.MachineConfigPool) func(manifests.MachineConfig) bool {
	return func(mc manifests.MachineConfig) bool {
		return !slices.ContainsFunc(pools, func(p manifests.MachineConfigPool) bool { return p.Spec.MachineConfigSelector.Matches(mc.Labels) })
	}
}

func parseAll(configs []manifests.MachineConfig, rules release.Rules, decoded *atomic.Int64, log *report.Log) []*merge.Fragment {
	configs = Distinct(configs, log)
	fragments := make([]*merge.Fragment, len(configs))
	const workers = 4 // each may hold 64 MiB of content, twice
	parallel.Limited(workers, len(configs), func(i int) {
		c := configCheck{mc: &configs[i], rules: rules, log: log, decoded: decoded}
		fragments[i] = c.run()
	})
	return fragments
}

type configCheck struct {
	mc    *manifests.MachineConfig
	rules release.Rules
	log   *report.Log
	// root is the Ignition config as written.
	root *doc.Node
	// decoded counts the bytes of content of the whole run.
	decoded *atomic.Int64
}

// at locates a field of the Ignition config.
func (c *configCheck) at(field string) finding.Place { return c.mc.At(doc.Join(configField, field)) }

func (c *configCheck) run() *merge.Fragment {
	config, said := ignition.Parse(c.mc.Spec.Config, c.rules.WritesIgnition35())
	c.root = said.Root
	c.log.Append(report.Problems(said.Fields, c.at, "Ignition ignores it")...)
	for _, r := range said.Errors {
		c.log.Add(report.Ignition, c.at(r.Field), r.Message, r.Remedy)
	}
	for _, r := range said.Warnings {
		c.log.Add(report.OddContent, c.at(r.Field), r.Message, r.Remedy)
	}
	f := &merge.Fragment{MachineConfig: *c.mc, Config: config, From: merge.SourceOf(c.mc.Object, "spec")}
	c.checkSpec(config != nil)
	if config != nil {
		f.Sources = c.sources()
		c.checkFiles(config)
		c.checkFirstBoot(config)
	}
	return f
}

func (c *configCheck) checkSpec(hasConfig bool) {
	spec := c.mc.Spec
	if kernels := []string{"default", "realtime", "64k-pages"}; spec.KernelType != "" && !slices.Contains(kernels, spec.KernelType) {
		c.log.Add(report.Invalid, c.mc.At("spec.kernelType"), fmt.Sprintf("there is no kernel type %q", spec.KernelType), suggest.Remedy(spec.KernelType, kernels))
	}
	known := extensions(c.rules)
	for i, name := range spec.Extensions {
		code := report.Extension
		if hasConfig {
			code = report.Invalid // upstream looks at extensions only beside a config
		}
		if !slices.Contains(known, name) {
			c.log.Add(code, c.mc.At(doc.Index("spec.extensions", i)), fmt.Sprintf("release %s has no extension %q", c.rules.Name(), name), suggest.Remedy(name, known))
		}
	}
	for i, argument := range spec.KernelArguments {
		if strings.TrimSpace(argument) == "" || strings.ContainsAny(argument, "\r\n") {
			c.log.Add(report.OddContent, c.mc.At(doc.Index("spec.kernelArguments", i)), "the argument is empty or holds a line end", "write one argument an entry")
		}
	}
	if len(spec.Config) > etcdLimit {
		c.log.Add(report.TooBig, c.at(""), fmt.Sprintf("at %d bytes it will not fit etcd, which takes 1.5 MiB", len(spec.Config)), "compress large files, or ship them in an image")
	}
}

func extensions(rules release.Rules) []string {
	known := []string{"ipsec", "kerberos", "kernel-devel", "sandboxed-containers", "sysstat", "usbguard"}
	if rules.HasSmallTopologies() {
		known = append(known, "two-node-ha")
	}
	if rules.HasWasmExtension() {
		known = append(known, "wasm")
	}
	return known
}

// sources finds the line of each file and unit.
func (c *configCheck) sources() map[merge.Item][]merge.Source {
	sources := map[merge.Item][]merge.Source{}
	note := func(kind, name, field string) {
		sources[merge.Item{Kind: kind, Name: name}] = []merge.Source{merge.SourceOf(c.mc.Object, doc.Join(configField, field))}
	}
	for list, kind := range map[string]string{"files": merge.File, "directories": merge.Directory, "links": merge.Link} {
		for i, entry := range c.root.Each("storage", list) {
			note(kind, entry.Str("path"), doc.Index("storage."+list, i))
		}
	}
	for i, unit := range c.root.Each("systemd", "units") {
		note(merge.Unit, unit.Str("name"), doc.Index("systemd.units", i))
		for j, dropin := range unit.Each("dropins") {
			note(merge.Dropin, unit.Str("name")+".d/"+dropin.Str("name"), doc.Index(doc.Index("systemd.units", i)+".dropins", j))
		}
	}
	return sources
}

// checkFirstBoot reports the sections that only Ignition acts on, and a running node does not.
func (c *configCheck) checkFirstBoot(config *ignition.Config) {
	const (
		refused   = "this applies at first boot only; a running node refuses a change to it, and degrades"
		ignored   = "this applies at first boot only; a running node ignores it"
		atInstall = "set it at install and leave it, or give new nodes a pool of their own"
	)
	say := func(when bool, field, message, remedy string) {
		if when {
			c.log.Add(report.FirstBoot, c.at(field), message, remedy)
		}
	}
	storage, kernel := config.Storage, config.KernelArguments
	say(len(kernel.ShouldExist)+len(kernel.ShouldNotExist) > 0, "kernelArguments", refused, "use spec.kernelArguments")
	say(len(storage.Links) > 0, "storage.links", refused, "make links from a unit or a tmpfiles.d file")
	say(len(storage.Directories) > 0, "storage.directories", refused, "make directories from a tmpfiles.d file")
	say(len(storage.Disks) > 0, "storage.disks", refused, atInstall)
	say(len(storage.Filesystems) > 0, "storage.filesystems", refused, atInstall)
	say(len(storage.Raid) > 0, "storage.raid", refused, atInstall)
	say(len(storage.Luks) > 0, "storage.luks", ignored, atInstall)
	say(len(config.Passwd.Groups) > 0, "passwd.groups", refused, "make groups from a sysusers.d file")
	remote := config.Ignition.Config
	say(len(remote.Merge) > 0 || remote.Replace.Source != nil, "ignition.config", ignored, "put that content in the MachineConfig itself")
	for i, user := range config.Passwd.Users {
		field := doc.Index("passwd.users", i)
		say(user.Name != "core", field+".name", "a running node manages only the user core, and degrades on a change to any other", "use core")
		if extra := UnmanagedFields(user); user.Name == "core" && len(extra) > 0 {
			say(true, field+"."+extra[0].Key, refused, "set only sshAuthorizedKeys and passwordHash")
		}
	}
}

// UnmanagedFields returns the fields of a user that a running node cannot change.
func UnmanagedFields(user types.PasswdUser) []doc.Node {
	return doc.Encode(user).Without("name", "sshAuthorizedKeys", "passwordHash").Items
}

// Roles reports the users' MachineConfigs that no pool selects.
func Roles(fragments []*merge.Fragment, pools []manifests.MachineConfigPool, log *report.Log) {
	var roles []string
	for _, pool := range pools {
		roles = append(roles, pool.Name)
	}
	for _, f := range fragments {
		role := f.Labels[manifests.RoleLabel]
		if names.IsRendered(f.Name, role) || !Unselected(pools)(f.MachineConfig) {
			continue
		}
		if role == "" {
			log.Add(report.NoPool, f.At("metadata.labels"), "no pool selects it, so it has no effect", "add the label "+manifests.RoleLabel+": worker, or master")
			continue
		}
		remedy := "add a MachineConfigPool that selects it"
		if near, ok := suggest.Close(role, roles); ok && near != role {
			remedy = fmt.Sprintf("did you mean %q?", near)
		}
		log.Add(report.NoPool, f.At("metadata.labels."+manifests.RoleLabel), fmt.Sprintf("no known pool selects the role %q, so it has no effect", role), remedy)
	}
}
