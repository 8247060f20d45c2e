package lint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func (c *configCheck) checkKernelArguments() {
	for i, entry := range c.mc.Spec.KernelArguments {
		say := func(code, message, remedy string) {
			c.log.Add(unlessPlaceholder(code, entry), c.mc.At(doc.Index("spec.kernelArguments", i)), message, remedy)
		}
		if strings.TrimSpace(entry) == "" || strings.ContainsAny(entry, "\r\n") {
			say(finding.CodeOddContent, "the argument is empty or holds a line end", "write one argument per entry")
		}
		for _, argument := range kernelargs.Split(entry) {
			checkKernelArgument(argument, say)
		}
	}
}

func checkKernelArgument(argument string, say func(code, message, remedy string)) {
	_, value, _ := strings.Cut(argument, "=")
	switch {
	case strings.Count(argument, `"`)%2 == 1:
		const message = "%s leaves a quote open, which swallows the arguments after it"
		say(finding.CodeKernelArgument, fmt.Sprintf(message, shownArgument(argument)), "close the quote, or remove it")
	case strings.Contains(argument, " "):
		const message = "%s holds a space; a node splits its command line at every space, never finds this, " +
			"and degrades"
		const remedy = "write the value without spaces; a module's option can go in a file in /etc/modprobe.d"
		say(finding.CodeKernelArgument, fmt.Sprintf(message, shownArgument(argument)), remedy)
	case strings.HasPrefix(value, "'") && strings.Count(value, "'") == 1:
		const message = "%s ends at the first space, since single quotes mean nothing to the kernel"
		say(finding.CodeOddContent, fmt.Sprintf(message, shownArgument(argument)),
			"write the value without quotes and spaces")
	case setsProtectedSysctl(argument):
		message := fmt.Sprintf("%s has no effect: the kubelet's %s sets it again", argument, stockSysctlFile)
		say(finding.CodeOddContent, message, "remove it; the kubelet exits on any other value")
	}
}

// shownArgument returns an argument for a message: whole, or only its name if it holds a secret.
func shownArgument(argument string) string {
	name, _, _ := strings.Cut(argument, "=")
	if secrets.Mask(argument) != argument {
		return secrets.Mask(name) + "=" + secrets.Hidden
	}
	return argument
}

// cgroupVersionOf returns "v1" or "v2" if a kernel argument chooses the hierarchy, and else "".
func cgroupVersionOf(argument string) string {
	name, value, _ := strings.Cut(strings.ReplaceAll(argument, `"`, ""), "=")
	switch {
	case name == "systemd.unified_cgroup_hierarchy" && isFalse(value):
		return "v1"
	case name == "systemd.unified_cgroup_hierarchy", name == "cgroup_no_v1" && strings.HasPrefix(value, "all"):
		return "v2"
	}
	return ""
}

// checkCgroupArguments finds a user's argument that asks for another cgroup version than the rest of the pool does.
func (n *node) checkCgroupArguments() {
	askedBy := map[string]string{}
	if config := n.in.Node; config != nil && config.Spec.CgroupMode != "" {
		askedBy[config.Spec.CgroupMode] = "spec.cgroupMode of the Node config"
	}
	each := func(visit func(f *merge.Fragment, i int, argument, version string)) {
		for _, f := range n.Fragments {
			for i, entry := range f.Spec.KernelArguments {
				for _, argument := range kernelargs.Split(entry) {
					if version := cgroupVersionOf(argument); version != "" {
						visit(f, i, argument, version)
					}
				}
			}
		}
	}
	each(func(f *merge.Fragment, _ int, _, version string) { askedBy[version] = cmp.Or(askedBy[version], f.Name) })
	each(func(f *merge.Fragment, i int, argument, version string) {
		other := map[string]string{"v1": "v2", "v2": "v1"}[version]
		if isUsers(f) && askedBy[other] != "" {
			message := fmt.Sprintf("%s asks for cgroup %s, but %s asks for %s on the same nodes",
				argument, version, askedBy[other], other)
			n.log.Add(finding.CodeOddContent, f.At(doc.Index("spec.kernelArguments", i)), message,
				"remove the argument, and choose the version with spec.cgroupMode of nodes.config/cluster")
		}
	})
}
