// Package lint finds the mistakes in users' MachineConfigs, and builds nothing.
// A render and "check" both go through it, and so report the same findings.
package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	configField = "spec.config"
	// etcdLimit is the most that etcd takes in one request.
	etcdLimit = 3 << 19
)

// MachineConfigs returns the check of one run's MachineConfigs, for [fragments.Parse].
func MachineConfigs(rules release.Rules) fragments.Check {
	var decoded atomic.Int64
	return func(f *merge.Fragment, written *doc.Node, log *report.Log) {
		c := configCheck{mc: &f.MachineConfig, rules: rules, log: log, root: written, decoded: &decoded}
		c.checkSpec(f.Config != nil)
		if f.Config != nil {
			c.checkFiles(f.Config)
			c.checkFirstBoot(f.Config)
		}
	}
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

func (c *configCheck) checkSpec(hasConfig bool) {
	spec := c.mc.Spec
	if kernels := []string{"default", "realtime", "64k-pages"}; spec.KernelType != "" && !slices.Contains(kernels, spec.KernelType) {
		c.log.Add(finding.CodeInvalidValue, c.mc.At("spec.kernelType"), fmt.Sprintf("there is no kernel type %q", spec.KernelType), suggest.Remedy(spec.KernelType, kernels))
	}
	known := extensions(c.rules)
	for i, name := range spec.Extensions {
		code := finding.CodeUnknownExtension
		if hasConfig {
			code = finding.CodeInvalidValue // upstream looks at extensions only beside a config
		}
		if !slices.Contains(known, name) {
			c.log.Add(code, c.mc.At(doc.Index("spec.extensions", i)), fmt.Sprintf("release %s has no extension %q", c.rules.Name(), name), suggest.Remedy(name, known))
		}
	}
	for i, argument := range spec.KernelArguments {
		if strings.TrimSpace(argument) == "" || strings.ContainsAny(argument, "\r\n") {
			c.log.Add(finding.CodeOddContent, c.mc.At(doc.Index("spec.kernelArguments", i)), "the argument is empty or holds a line end", "write one argument an entry")
		}
	}
	if len(spec.Config) > etcdLimit {
		c.log.Add(finding.CodeTooBig, c.at(""), fmt.Sprintf("at %d bytes it will not fit etcd, which takes 1.5 MiB", len(spec.Config)), "compress large files, or ship them in an image")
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

// checkFirstBoot reports the sections that only Ignition acts on, and a running node does not.
func (c *configCheck) checkFirstBoot(config *ignition.Config) {
	const (
		refused   = "this applies at first boot only; a running node refuses a change to it, and degrades"
		ignored   = "this applies at first boot only; a running node ignores it"
		atInstall = "set it at install and leave it, or give new nodes a pool of their own"
	)
	say := func(when bool, field, message, remedy string) {
		if when {
			c.log.Add(finding.CodeFirstBootOnly, c.at(field), message, remedy)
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
func Roles(users []*merge.Fragment, known []manifests.MachineConfigPool, log *report.Log) {
	var roles []string
	for _, pool := range known {
		roles = append(roles, pool.Name)
	}
	for _, f := range users {
		role := f.Labels[manifests.RoleLabel]
		if names.IsRendered(f.Name, role) || !pools.Unselected(known)(f.MachineConfig) {
			continue
		}
		if role == "" {
			log.Add(finding.CodeNoPool, f.At("metadata.labels"), "no pool selects it, so it has no effect", "add the label "+manifests.RoleLabel+": worker, or master")
			continue
		}
		remedy := "add a MachineConfigPool that selects it"
		if near, ok := suggest.Close(role, roles); ok && near != role {
			remedy = fmt.Sprintf("did you mean %q?", near)
		}
		log.Add(finding.CodeNoPool, f.At("metadata.labels."+manifests.RoleLabel), fmt.Sprintf("no known pool selects the role %q, so it has no effect", role), remedy)
	}
}
