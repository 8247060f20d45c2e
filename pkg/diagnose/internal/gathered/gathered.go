// Package gathered reads what a log bundle or a must-gather holds beside the cluster's objects:
// the nodes' own copies of their configs, the installer's manifests, and a few logs.
package gathered

import (
	"cmp"
	"io"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Files is what has been read. Make one with [New].
type Files struct {
	// Bundle is set if the input has the layout of the installer's log bundle.
	Bundle bool
	// Copies are rendered configs from outside the API, by name.
	Copies map[string]Copy
	// Assets are the manifests that the bootstrap node rendered from.
	Assets manifests.Collection
	// Hosts are the control plane's machines that the installer reached, by address.
	Hosts map[string]*Host
	// BootstrapFailure is why the bootstrap node rendered nothing, and FailedStages where its services stopped.
	BootstrapFailure Line
	FailedStages     []Line
	// ServerStarted and ServerAsked are about the bootstrap node's machine-config server.
	ServerStarted, ServerAsked bool
	// Distrusting has, by address, the machines that refused that server's certificate and never got a config.
	Distrusting map[string]Line
	// Expired is the last time that a program on the bootstrap node met a certificate outside its dates.
	Expired Line
	// BootstrapEnded is set if bootkube.sh ran to its end.
	BootstrapEnded bool
	// Pods has what a must-gather holds of the machine-config operator's pods, by name.
	Pods map[string]*Pod
	// ImageConfigFailure is the last error of the controller that writes registries.conf.
	ImageConfigFailure Line
	// Drains has the last failed drain of each node.
	Drains map[string]Line
	// Findings are the files that could not be read.
	Findings finding.List
}

// Host is a machine of the control plane, which need not have become a Node.
type Host struct {
	Address, Name string
	// Failure is the last thing that went wrong in applying its config.
	Failure Line
	// FailedPull is why it has not got the daemon's image, which comes before that.
	FailedPull Line
}

// LastFailure returns the failure of the furthest step that the host has reached. It has no Text if there is none.
func (h *Host) LastFailure() Line { return cmp.Or(h.Failure, h.FailedPull) }

// New returns an empty set of files.
func New() *Files {
	return &Files{
		Copies: map[string]Copy{}, Hosts: map[string]*Host{}, Pods: map[string]*Pod{},
		Drains: map[string]Line{}, Distrusting: map[string]Line{},
	}
}

// layout matches the ends of paths, since a bundle or a must-gather may lie in any folder.
var layout = sync.OnceValue(func() (l struct{ bundle, host, controller, pod *regexp.Regexp }) {
	l.bundle = regexp.MustCompile(`(?:^|/)((?:rendered-assets|bootstrap/(?:journals|containers|pods|services))/.*)`)
	l.host = regexp.MustCompile(`(?:^|/)control-plane/([^/]+)/((?:journals|containers|network)/[^/]+)$`)
	l.controller = regexp.MustCompile(`/pods/machine-config-controller-[^/]+/.*/current\.log$`)
	l.pod = regexp.MustCompile(`/pods/((machine-config-(?:daemon|controller|operator|server))-[^/]+)/(.+)$`)
	return l
})

// Claim returns the reader of a file that is no object of the cluster, or else nil.
func (f *Files) Claim(name string) func(io.Reader) {
	read := f.readerOf(name)
	if read == nil {
		return nil
	}
	return func(content io.Reader) {
		if err := read(content); err != nil {
			f.passOver(name, err)
		}
	}
}

type reader func(io.Reader) error

func ignore(io.Reader) error { return nil }

func (f *Files) readerOf(name string) reader {
	if isCopy(name) {
		return func(content io.Reader) error { return f.readCopy(name, content) }
	}
	if groups := layout().host.FindStringSubmatch(name); groups != nil {
		f.Bundle = true
		return f.hostReader(f.host(groups[1]), name, groups[2])
	}
	if groups := layout().bundle.FindStringSubmatch(name); groups != nil {
		f.Bundle = true
		return f.bootstrapReader(name, groups[1])
	}
	if layout().controller.MatchString(name) {
		return func(log io.Reader) error { return f.readControllerLog(name, log) }
	}
	if groups := layout().pod.FindStringSubmatch(name); groups != nil {
		return f.pod(groups[1], groups[2]).reader(name, groups[3])
	}
	return nil
}

func (f *Files) host(address string) *Host {
	if f.Hosts[address] == nil {
		f.Hosts[address] = &Host{Address: address, Name: address}
	}
	return f.Hosts[address]
}

func matches(name string, patterns ...string) bool {
	for _, pattern := range patterns {
		if ok, _ := path.Match(pattern, name); ok { // the patterns are valid
			return true
		}
	}
	return false
}

// hostReader takes a file by its path below control-plane/ADDRESS.
func (f *Files) hostReader(host *Host, name, below string) reader {
	switch {
	case matches(below, "containers/machine-config-daemon-*.log"):
		return func(log io.Reader) error { return host.readDaemonLog(name, log) }
	case below == "journals/machine-config-daemon-firstboot.log":
		return func(log io.Reader) error { return host.readFirstBootLog(name, log) }
	case below == "journals/"+pullUnit+".log":
		return func(log io.Reader) error { return host.readPullLog(name, log) }
	case below == "journals/journal.log.gz":
		return func(log io.Reader) error { return host.readWholeJournal(name, log) }
	case below == "network/hostname.txt":
		return host.readName
	}
	return ignore
}

func (h *Host) readName(content io.Reader) error {
	const longestName = 255
	data, err := io.ReadAll(io.LimitReader(content, longestName))
	if words := strings.Fields(string(data)); len(words) == 1 && !strings.HasPrefix(words[0], "localhost") {
		h.Name = words[0]
	}
	return err
}

// bootstrapReader takes a file of the bootstrap node by its path in the bundle.
func (f *Files) bootstrapReader(name, below string) reader {
	switch {
	case matches(below, "rendered-assets/openshift/manifests/*", "rendered-assets/openshift/openshift/*"):
		return func(content io.Reader) error { return f.readAsset(name, content) }
	case matches(below, "bootstrap/journals/bootkube.log", "bootstrap/journals/kubelet.log",
		"bootstrap/journals/approve-csr.log", "bootstrap/containers/machine-config-controller-*.log"):
		return func(log io.Reader) error { return f.readBootstrapLog(name, log) }
	case matches(below, "bootstrap/containers/machine-config-server-*.log"):
		return func(log io.Reader) error { return f.readServerLog(name, log) }
	case matches(below, "bootstrap/services/*.json"):
		return func(record io.Reader) error { return f.readServiceRecord(name, record) }
	}
	return ignore
}
