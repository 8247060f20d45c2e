package tuning

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/cpuset"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// validate applies the rules of the operator's webhook that need only the profile.
// A value from which the operator can make nothing refuses a render; the rest is an error of the profile's.
func (p *profile) validate(log *report.Log) {
	p.validateCPUs(log)
	p.validateSelectors(log)
	p.validatePages(log)
	p.validateHints(log)
	p.validateDevices(log)
	policies := []string{"none", "best-effort", "restricted", "single-numa-node"}
	if policy := p.Spec.NUMA.TopologyPolicy; policy != nil && !slices.Contains(policies, *policy) {
		p.invalid(log, "spec.numa.topologyPolicy", fmt.Sprintf("%.40q is no topology policy", *policy), oneOf(policies))
	}
	hardware := p.Spec.HardwareTuning
	if hardware != nil && (hardware.IsolatedCPUFreq == 0 || hardware.ReservedCPUFreq == 0) {
		p.invalid(log, "spec.hardwareTuning", "a frequency is missing or zero",
			"set both isolatedCpuFreq and reservedCpuFreq, in kHz")
	}
	const dropped = "this release's Node Tuning Operator has no such field, so it is dropped"
	if p.Spec.KernelPageSize != "" && !p.build.HasKernelPageSize() {
		log.Add(finding.CodeUnknownField, p.At("spec.kernelPageSize"), dropped, "remove it")
	}
	if p.Spec.CPU.OVSDPDK != "" && !p.build.HasDPDKCPUs() {
		log.Add(finding.CodeUnknownField, p.At("spec.cpu.ovsDpdk"), dropped, "remove it")
	}
}

func (p *profile) invalid(log *report.Log, field, message, remedy string) {
	log.Add(finding.CodeInvalidProfile, p.At(field), message, remedy)
}

func oneOf(values []string) string { return "use one of " + strings.Join(values, ", ") }

// cpuList is one of a profile's sets of CPUs.
type cpuList struct {
	key, text string
	// ifMissing is the code of the finding for a list that may not be empty.
	ifMissing string
}

func (l cpuList) field() string { return "spec.cpu." + l.key }

func (p *profile) cpuLists() []cpuList {
	cpus := &p.Spec.CPU
	return []cpuList{
		{"reserved", cpus.Reserved, finding.CodeMissingInput}, {"isolated", cpus.Isolated, finding.CodeInvalidProfile},
		{"offlined", optional.Value(cpus.Offlined), ""}, {"shared", cpus.Shared, ""},
		{"ovsDpdk", cpus.OVSDPDK, ""},
	}
}

func (p *profile) validateCPUs(log *report.Log) {
	lists := p.cpuLists()
	for i, list := range lists {
		cpus, err := cpuset.Parse(list.text)
		switch {
		case err != nil:
			log.Add(finding.CodeInvalidValue, p.At(list.field()), err.Error(),
				`write a list such as "0-3,8", with no spaces`)
		case list.ifMissing != "" && list.text == "":
			log.Add(list.ifMissing, p.At(list.field()), "a profile needs at least one "+list.key+" CPU",
				`split the node's CPUs between spec.cpu.reserved and spec.cpu.isolated, as "0-1" and "2-15"`)
		}
		for _, earlier := range lists[:i] {
			if both := cpus.Intersection(cpusOf(earlier.text)).String(); both != "" {
				p.invalid(log, list.field(), fmt.Sprintf("%s overlaps %s in the CPUs %s", list.key, earlier.key, both),
					"list each CPU only once")
			}
		}
	}
}

func (p *profile) validateSelectors(log *report.Log) {
	spec := &p.Spec
	for field, labels := range map[string]map[string]string{
		nodeSelectorField: spec.NodeSelector, "spec.machineConfigLabel": spec.MachineConfigLabel,
		"spec.machineConfigPoolSelector": spec.MachineConfigPoolSelector,
	} {
		if len(labels) > 1 {
			p.invalid(log, field, "the Node Tuning Operator allows only one label here", "keep one")
		}
	}
	const remedy = `select a role, as node-role.kubernetes.io/worker: ""`
	switch {
	case len(spec.NodeSelector) == 0:
		log.Add(finding.CodeMissingInput, p.At(nodeSelectorField), "the profile selects no nodes", remedy)
	case roleOf(p.PerformanceProfile) == "" &&
		(spec.MachineConfigLabel == nil || spec.MachineConfigPoolSelector == nil):
		p.invalid(log, nodeSelectorField, "the label is not of the form DOMAIN/ROLE, so no role follows from it",
			remedy+", or set both spec.machineConfigLabel and spec.machineConfigPoolSelector")
	}
}

// hugePageSizes returns the sizes that a kernel has. An empty architecture stands for any.
func hugePageSizes(architecture, kernelPageSize string) []string {
	switch {
	case architecture == "amd64":
		return []string{"2M", "1G"}
	case architecture == "arm64" && kernelPageSize == "64k":
		return []string{"2M", "512M", "16G"}
	case architecture == "arm64":
		return []string{"64k", "2M", "32M", "1G"}
	}
	return []string{"64k", "2M", "32M", "512M", "1G", "16G"}
}

// pageSizes returns each size of huge pages in the profile, by its field.
func (p *profile) pageSizes() map[string]string {
	sizes := map[string]string{}
	if size := p.Spec.HugePages.DefaultSize; size != "" {
		sizes["spec.hugepages.defaultHugepagesSize"] = size
	}
	for i, page := range p.Spec.HugePages.Pages {
		sizes[pageField(i)+".size"] = page.Size
	}
	return sizes
}

func pageField(i int) string { return doc.Index("spec.hugepages.pages", i) }

func (p *profile) validatePages(log *report.Log) {
	known := hugePageSizes("", "")
	for field, size := range p.pageSizes() {
		if !slices.Contains(known, size) {
			p.invalid(log, field, fmt.Sprintf("no architecture has huge pages of %.40q", size), oneOf(known))
		}
	}
	seen := map[string]bool{}
	for i, page := range p.Spec.HugePages.Pages {
		key := page.Size
		if page.Node != nil {
			key = fmt.Sprint(page.Size, " ", *page.Node)
		}
		if seen[key] {
			p.invalid(log, pageField(i), "an earlier entry has the same size and NUMA node",
				"keep one entry, with the sum of their counts")
		}
		seen[key] = true
		if page.Node != nil && !p.canAllocate(page.Size) {
			log.Add(finding.CodeInvalidValue, p.At(pageField(i)+".node"),
				"this release cannot allocate pages of that size on one NUMA node", "use 2M or 1G")
		}
	}
	switch size := cmp.Or(p.Spec.KernelPageSize, "4k"); {
	case size != "4k" && size != "64k":
		p.invalid(log, "spec.kernelPageSize", fmt.Sprintf("no kernel has pages of %.40q", size), "use 4k or 64k")
	case size == "64k" && p.Spec.RealTimeKernel.Enabled:
		p.invalid(log, "spec.kernelPageSize", "there is no real-time kernel with pages of 64k",
			"use 4k, or turn off spec.realTimeKernel")
	}
}

func (p *profile) canAllocate(size string) bool {
	if p.build.AllocatesAnyPages() {
		return kilobytes(size) > 0
	}
	return size == "2M" || size == "1G" || (p.build.AllocatesARMPages() && (size == "32M" || size == "512M"))
}

func (p *profile) validateHints(log *report.Log) {
	hints := &p.Spec.WorkloadHints
	if p.Spec.RealTimeKernel.Enabled && !wantsRealTime(&p.Spec) {
		p.invalid(log, "spec.workloadHints.realTime", "the hint is off while the real-time kernel is on",
			"turn on the hint, or turn off spec.realTimeKernel")
	}
	if hints.HighPowerConsumption && hints.PerPodPowerManagement {
		p.invalid(log, "spec.workloadHints.perPodPowerManagement",
			"this and highPowerConsumption exclude each other", "turn off one of them")
	}
	if hints.MixedCPUs && p.Spec.CPU.Shared == "" {
		p.invalid(log, "spec.workloadHints.mixedCpus", "the hint is on, and no CPUs are shared", "set spec.cpu.shared")
	}
}

var pciID = regexp.MustCompile("^0x[0-9a-fA-F]{1,4}$")

func (p *profile) validateDevices(log *report.Log) {
	for i, device := range p.Spec.Net.Devices {
		field := doc.Index("spec.net.devices", i)
		if name := device.InterfaceName; name != nil && *name == "" {
			p.invalid(log, field+".interfaceName", "the name is empty", "give one, or remove the field")
		}
		for key, id := range map[string]*string{".vendorID": device.VendorID, ".deviceID": device.DeviceID} {
			if id != nil && !pciID.MatchString(*id) {
				p.invalid(log, field+key, "this is not a PCI ID", `write 0x and four hexadecimal digits, as "0x8086"`)
			}
		}
		if device.DeviceID != nil && device.VendorID == nil {
			p.invalid(log, field+".deviceID", "a device's ID means nothing without its vendor's", "add vendorID")
		}
	}
}
