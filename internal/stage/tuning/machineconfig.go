package tuning

import (
	"fmt"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	kubeletPinningPath     = "/etc/kubernetes/openshift-workload-pinning"
	mixedCPUsPath          = "/etc/kubernetes/openshift-workload-mixed-cpus"
	crioPinningPath        = "/etc/crio/crio.conf.d/99-workload-pinning.conf"
	defaultCRIOPinningPath = "/etc/crio/crio.conf.d/01-workload-pinning-default.conf"

	hugePagesScript = "hugepages-allocation"
	rpsScript       = "set-rps-mask"
	offlineScript   = "set-cpus-offline"
	irqScript       = "clear-irqbalance-banned-cpus"
	cpusetScript    = "cpuset-configure"
	dpdkScript      = "ovs-dpdk-cpus-configure"

	ovsSlice = "ovs.slice"
)

// draft is a MachineConfig being written. The order of its files and units reaches the hash.
type draft struct {
	*contents
	config ignition.Config
}

func (d *draft) addFile(path, text string) {
	file := types.File{Node: types.Node{Path: path}}
	file.Contents, file.Mode = ignition.Inline([]byte(text)), optional.Of(0o644)
	if strings.HasSuffix(path, ".sh") {
		file.Mode = optional.Of(0o700)
	}
	d.config.Storage.Files = append(d.config.Storage.Files, file)
}

func (d *draft) addAsset(a asset, printed values) { d.addFile(a.path, d.of(a, printed)) }

func (d *draft) addUnit(name, text string, enabled *bool) {
	d.config.Systemd.Units = append(d.config.Systemd.Units, types.Unit{Name: name, Contents: &text, Enabled: enabled})
}

func (d *draft) enable(name string, unit oneShot) {
	d.addUnit(name+".service", unit.String(), optional.Of(true))
}

// machineConfig names the author as the source, so that each file is traced to it.
func (d *draft) machineConfig(name string, labels map[string]string, author manifests.Source) manifests.MachineConfig {
	mc := manifests.MachineConfig{Object: merge.Header("MachineConfig", name)}
	mc.Labels, mc.Source = labels, author
	d.config.Ignition.Version = "3.2.0"
	mc.Spec.Config = doc.Encode(d.config).JSON()
	return mc
}

func pinningValues(reserved string) values {
	return values{"Workload": "management", "ReservedCpus": reserved}
}

// machineConfig returns the profile's 50-performance-NAME.
func (p *profile) machineConfig(from *contents) manifests.MachineConfig {
	d := &draft{contents: from}
	p.addScripts(d)
	d.addAsset(configAt("/etc/crio/crio.conf.d/99-runtimes.conf"), p.runtimeValues(from))
	p.addRPS(d)
	p.addHugePages(d)
	p.addReservedCPUs(d)
	p.addOfflineCPUs(d)
	p.addIRQBalance(d)
	if p.build.RunsTuneDBeforeKubelet() {
		const name = "ocp-tuned-one-shot.service"
		d.addUnit(name, d.of(configAt(name), nil), optional.Of(true))
	}
	p.addOVSSlice(d)
	p.addDPDK(d)
	if p.build.SetsStalldBackend() {
		const settings = "/etc/sysconfig/stalld-backend"
		d.addFile(settings, `BE="-b sched_debug"`+"\n")
		d.addFile("/etc/systemd/system/stalld.service.d/stalld-backend.conf", dropIn("EnvironmentFile="+settings))
	}
	if p.sharedCPUs() != "" {
		d.addAsset(configAt(mixedCPUsPath), values{"ContainersLimit": "256"})
	}
	mc := d.machineConfig(machineConfigName(p.Name), roleLabels(p.PerformanceProfile), p.Source)
	mc.Spec.KernelType = p.kernelType()
	return mc
}

func dropIn(options ...string) string { return "[Service]\n" + strings.Join(options, "\n") + "\n" }

func (p *profile) kernelType() string {
	switch {
	case p.Spec.RealTimeKernel.Enabled:
		return "realtime"
	case p.Spec.KernelPageSize == "64k" && p.build.HasKernelPageSize():
		return "64k-pages"
	}
	return "default"
}

func (p *profile) addScripts(d *draft) {
	d.addAsset(script(hugePagesScript), nil)
	if p.steersPackets() {
		d.addAsset(script(rpsScript), nil)
	}
	d.addAsset(script(offlineScript), nil)
	d.addAsset(script(irqScript), nil)
}

// runtimeValues has what any build's template prints. One that does not know a value leaves it out.
func (p *profile) runtimeValues(from *contents) values {
	printed := values{
		"ReservedCpus": p.Spec.CPU.Reserved, "SharedCpus": p.sharedCPUs(), "CrioSharedCPUsAnnotation": "",
		"RuntimePath": "/bin/runc", "RuntimeRoot": "/run/runc", "ExecCPUAffinity": "", "MinInjectedGOMAXPROCS": "4",
	}
	if p.sharedCPUs() != "" {
		printed["CrioSharedCPUsAnnotation"] = "cpu-shared.crio.io"
	}
	if p.runtime == "crun" {
		printed["RuntimePath"], printed["RuntimeRoot"] = "/usr/bin/crun", "/run/crun"
	}
	if (p.build.PinsExec() || from.assets != nil) && p.annotation("exec-cpu-affinity") != "disable" {
		printed["ExecCPUAffinity"] = "first"
	}
	if !p.build.NamesRuntime() && from.assets == nil {
		delete(printed, "RuntimePath")
		delete(printed, "RuntimeRoot")
	}
	return printed
}

// addRPS has the reserved CPUs handle the packets of virtual devices, and if asked those of physical ones too.
func (p *profile) addRPS(d *draft) {
	if !p.steersPackets() {
		return
	}
	d.addAsset(configAt("/etc/sysctl.d/99-default-rps-mask.conf"), values{"RPSMask": p.rpsMask()})
	if p.annotation("enable-physical-dev-rps") == "true" {
		return
	}
	d.addAsset(configAt("/etc/udev/rules.d/99-netdev-physical-rps.rules"), nil)
	unit := oneShot{description: "Sets network devices RPS mask", command: script(rpsScript).path + " %I 0"}
	d.addUnit("update-rps@.service", unit.String(), nil)
}

// rpsMask spells the reserved CPUs as the kernel reads them: in groups of eight hexadecimal digits.
func (p *profile) rpsMask() string {
	const group, longest = 8, 64
	digits := cpusOf(p.Spec.CPU.Reserved).Hex()
	if len(digits) <= longest || !p.build.TruncatesLongMasks() {
		digits = strings.Repeat("0", (group-len(digits)%group)%group) + digits
	}
	var groups []string
	for ; len(digits) >= group; digits = digits[group:] {
		groups = append(groups, digits[:group])
	}
	return strings.Join(groups, ",")
}

// addHugePages allocates the pages of one NUMA node. Kernel arguments allocate the others.
func (p *profile) addHugePages(d *draft) {
	for _, page := range p.Spec.HugePages.Pages {
		if page.Node == nil {
			continue
		}
		size := kilobytes(page.Size)
		unit := atBoot(hugePagesScript, fmt.Sprintf("Hugepages-%dkB allocation on the node %d", size, *page.Node))
		unit.before = []string{
			environment("HUGEPAGES_COUNT", page.Count), environment("HUGEPAGES_SIZE", size),
			environment("NUMA_NODE", *page.Node),
		}
		d.enable(fmt.Sprintf("%s-%dkB-NUMA%d", hugePagesScript, size, *page.Node), unit)
	}
}

func (p *profile) addReservedCPUs(d *draft) {
	if p.isPartitioned {
		d.addAsset(configAt(crioPinningPath), pinningValues(p.Spec.CPU.Reserved))
		d.addAsset(configAt(kubeletPinningPath), pinningValues(p.Spec.CPU.Reserved))
	}
	unit := oneShot{
		description: "Move services to reserved cpuset", order: []string{"Before=network-online.target"},
		command: script(cpusetScript).path, wantedBy: multiUser + " crio.service",
	}
	if p.build.ConfinesServicesAfterCRIO() {
		unit.order = []string{beforeKubelet, "After=crio.service"}
	}
	d.enable(cpusetScript, unit)
	d.addAsset(script(cpusetScript), values{"OvsSliceName": ovsSlice})
}

func (p *profile) addOfflineCPUs(d *draft) {
	if p.Spec.CPU.Offlined == nil {
		return
	}
	cpus := cpusOf(*p.Spec.CPU.Offlined).Each()
	unit := atBoot(offlineScript, "Set cpus offline: "+cpus)
	unit.before = []string{environment("OFFLINE_CPUS", cpus)}
	d.enable(offlineScript, unit)
}

func (p *profile) addIRQBalance(d *draft) {
	unit := atBoot(irqScript, "Clear the IRQBalance Banned CPU mask early in the boot")
	unit.order = append(unit.order, "Before=irqbalance.service")
	if cpus := p.dpdkCPUs(); cpus != "" {
		unit.after = []string{environment("OVS_DPDK_CPUS", cpusOf(cpus).Hex())}
	}
	d.enable(irqScript, unit)
}

// addOVSSlice lets Open vSwitch run on more CPUs than the reserved ones.
func (p *profile) addOVSSlice(d *draft) {
	printed := values{"OvsSliceName": ovsSlice}
	dropInOf := func(service string) string {
		return "/etc/systemd/system/" + service + ".service.d/01-use-ovs-slice.conf"
	}
	d.addAsset(configAt("/etc/systemd/system/"+ovsSlice), printed)
	usual := d.of(configAt(dropInOf("openvswitch")), printed)
	ofSwitch := usual
	if cpus := p.dpdkCPUs(); cpus != "" {
		ofSwitch = dropIn("Slice="+ovsSlice, "Delegate=cpuset cpu pids", environment("OVS_DPDK_CPUS", cpus))
	}
	d.addFile(dropInOf("openvswitch"), usual)
	if p.build.HasDPDKCPUs() {
		d.addFile(dropInOf("ovsdb-server"), usual)
		d.addFile(dropInOf("ovs-vswitchd"), ofSwitch)
	} else {
		d.addFile(dropInOf("ovs-vswitchd"), usual)
		d.addFile(dropInOf("ovsdb-server"), usual)
	}
	trigger := asset{"configs/ovs-enable-dynamic-cpu-affinity", "/var/lib/ovn-ic/etc/enable_dynamic_cpu_affinity"}
	d.addAsset(trigger, printed)
}

func (p *profile) addDPDK(d *draft) {
	if p.dpdkCPUs() == "" {
		return
	}
	partition := "member"
	if strings.EqualFold(p.annotation("cpu-load-balancing-ovs-dpdk"), "disable") {
		partition = "isolated"
	}
	d.addAsset(script(dpdkScript), values{"OvsDpdkCpus": p.dpdkCPUs(), "PartitionType": partition})
	unit := atBoot(dpdkScript, "Configure OVS-DPDK cpuset partition inside ovs-vswitchd.service cgroup")
	unit.order = []string{"Requires=ovs-vswitchd.service", beforeKubelet, "After=ovs-vswitchd.service"}
	d.enable(dpdkScript, unit)
}
