// Package lint finds the mistakes in users' manifests, and builds nothing.
// A render and "check" both go through it, and so report the same findings.
//
// [MachineConfigs] looks at each MachineConfig alone. [Pools] looks at what each pool's nodes end up with, and
// reads every file as the program on the node will. Each of those programs has files of its own here.
package lint

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const configField = "spec.config"

// MachineConfigs returns the check of one run's MachineConfigs, for [fragments.Parse].
func MachineConfigs(rules release.Rules) fragments.Check {
	var decoded atomic.Int64
	return func(f *merge.Fragment, written *doc.Node, log *report.Log) {
		c := configCheck{mc: &f.MachineConfig, rules: rules, log: log, root: written, decoded: &decoded}
		c.checkKernelType()
		c.checkKernelArguments()
		c.checkExtensions(f.Config != nil)
		c.checkSize()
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

// report records a finding at a field of the Ignition config.
func (c *configCheck) report(code, field, message, remedy string) {
	c.log.Add(code, c.mc.At(doc.Join(configField, field)), message, remedy)
}

func (c *configCheck) checkKernelType() {
	kernel := c.mc.Spec.KernelType
	kernels := []string{"default", "realtime", "64k-pages"}
	if kernel != "" && !slices.Contains(kernels, kernel) {
		message := fmt.Sprintf("there is no kernel type %q", kernel)
		c.log.Add(finding.CodeInvalidValue, c.mc.At("spec.kernelType"), message, suggest.Remedy(kernel, kernels))
	}
}

func (c *configCheck) checkExtensions(hasConfig bool) {
	// What the controller lets through, the node refuses.
	code := finding.CodeUnknownExtension
	if c.rules.ValidatesBareExtensions() || (hasConfig && c.rules.ValidatesExtensions()) {
		code = finding.CodeInvalidValue
	}
	for i, name := range c.mc.Spec.Extensions {
		known := extensions(c.rules)
		if !slices.Contains(known, name) {
			message := fmt.Sprintf("release %s has no extension %q", c.rules.Name(), name)
			c.log.Add(code, c.mc.At(doc.Index("spec.extensions", i)), message, suggest.Remedy(name, known))
		}
	}
}

func extensions(rules release.Rules) []string {
	known := []string{"ipsec", "kerberos", "kernel-devel", "sandboxed-containers", "usbguard"}
	if rules.HasSysstatExtension() {
		known = append(known, "sysstat")
	}
	if rules.HasTwoNodeExtension() {
		known = append(known, "two-node-ha")
	}
	if rules.HasWasmExtension() {
		known = append(known, "wasm")
	}
	return known
}

func (c *configCheck) checkSize() {
	if size := len(c.mc.Spec.Config); size > names.EtcdLimit {
		message := fmt.Sprintf("at %d bytes it will not fit etcd, which takes 1.5 MiB", size)
		c.report(finding.CodeTooBig, "", message, "compress large files, or ship them in an image")
	}
}
