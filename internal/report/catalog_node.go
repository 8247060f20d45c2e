package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func nodeCodes() []Entry {
	return []Entry{
		fault(finding.CodeAppend, "A file uses append, which a running node refuses."),
		fault(finding.CodeFileSource, "A file's source is not a data URL."),
		fault(finding.CodeCompression, "Content is marked as gzip but is not."),
		fault(finding.CodeHashMismatch, "Content does not match its verification hash."),
		fault(finding.CodeDecimalMode, "An octal mode is written as a decimal number."),
		fault(finding.CodePathClash, "Merged MachineConfigs put two things on one path."),
		fault(finding.CodeUnknownExtension, "The release has no such extension."),
		fault(finding.CodeTooBig, "A MachineConfig is over 1.5 MiB and will not fit etcd."),
		fault(finding.CodeReadOnlyPath, "A path is read-only on a node."),
		fault(finding.CodeUnloadableConfig, "A program that the node needs cannot load its config file."),
		fault(finding.CodeVitalUnit, "systemd refuses a unit that the node needs."),
		fault(finding.CodeKubeletSetting, "A setting, or two that disagree, makes the kubelet exit."),
		fault(finding.CodeProtectedSysctl, "A sysctl's value makes the kubelet exit."),
		fault(finding.CodeRegistryName, "A registry is written as a URL, or in another form that is not a name."),
		fault(finding.CodeKernelArgument, "A kernel argument has a quoted space, or a quote left open."),
		fault(finding.CodeNodeSelector, "A pool's node selector is invalid, or puts nodes in two custom pools."),
		warning(finding.CodeOddMode, "A file's mode is valid but probably not what was meant."),
		warning(finding.CodeOddContent, "A file, unit or config is valid but probably not what was meant."),
		warning(finding.CodeFirstBootOnly, "An Ignition section works at first boot only."),
		warning(finding.CodeOverridden, "Later MachineConfigs override all that this one sets."),
		warning(finding.CodeGeneratedFile, "A MachineConfig writes a file that a generated one writes too."),
		warning(finding.CodeUnknownOwner, "A file's user or group does not exist in the OS image."),
		warning(finding.CodeNotExecutable, "A file that is run as a program is not executable."),
		warning(finding.CodeUnreadFile, "A drop-in has a name or a folder that nothing reads."),
		warning(finding.CodeRefusedUnit, "systemd refuses a unit, and the node runs without it."),
		warning(finding.CodeIgnoredKeyfile, "NetworkManager ignores a connection's keyfile."),
		warning(finding.CodePayloadShutOut, "A registry list or a policy rejects the release's own images."),
		warning(finding.CodeEmptyPool, "No node can ever be in this pool."),
		warning(finding.CodeNothingRead, "The input holds no Kubernetes object."),
		note(finding.CodeUncheckedFile, "A file's content is too large or too odd to be checked."),
		note(finding.CodeUncheckedRelease, "The release is not supported, so the nearest one's rules are used."),
	}
}
