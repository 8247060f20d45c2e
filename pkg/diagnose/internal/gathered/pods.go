package gathered

import (
	"cmp"
	"io"
	"path"
	"regexp"
	"strings"
	"sync"
)

// Daemon is the program that runs on every node.
const Daemon = "machine-config-daemon"

// Pod is one of the machine-config operator's pods.
type Pod struct {
	// Program is also the name of its main container.
	Name, Program string
	// Node is empty if neither the pod nor its log names it.
	Node string
	// Waits is the kubelet's reason for which the main container does not run, and Why its message.
	Waits, Why string
	// Crash is the fatal error or the panic that ended the container's last run.
	Crash Line
	// FailedRebase is a daemon's last error of a move to a new OS image.
	FailedRebase Line
}

func (f *Files) pod(name, program string) *Pod {
	f.Pods[name] = cmp.Or(f.Pods[name], &Pod{Name: name, Program: program})
	return f.Pods[name]
}

// reader takes a file by its path below the pod's folder.
func (p *Pod) reader(name, below string) reader {
	isProgramsLog := strings.HasPrefix(below, p.Program+"/")
	switch {
	case below == p.Name+".yaml":
		return p.readObject
	case isProgramsLog && path.Base(below) == "previous.log":
		return func(log io.Reader) error { return p.readLastRun(name, log) }
	case isProgramsLog && path.Base(below) == "current.log" && p.Program == Daemon:
		return func(log io.Reader) error { return p.readDaemonLog(name, log) }
	}
	return nil
}

func (p *Pod) readObject(content io.Reader) error {
	object, err := readDocument(content)
	if err != nil {
		return err
	}
	p.Node = cmp.Or(object.Str("spec", "nodeName"), p.Node)
	for _, container := range object.Each("status", "containerStatuses") {
		if container.Str("name") == p.Program {
			p.Waits, p.Why = container.Str("state", "waiting", "reason"), container.Str("state", "waiting", "message")
		}
	}
	return nil
}

// fatalHeader matches what klog puts between a line's F and its text.
var fatalHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4} [\d:.]+ +\d+ \S+\] `) })

// readLastRun looks just after the time, ending in Z, with which a must-gather starts each line.
func (p *Pod) readLastRun(name string, log io.Reader) error {
	const fatal, panicked = "Z F", "Z panic: "
	return scan(log, func(marker, rest string) {
		if marker == panicked {
			p.Crash = Line{name, "panic: " + rest}
		} else if header := fatalHeader().FindString(rest); header != "" {
			p.Crash = Line{name, rest[len(header):]}
		}
	}, panicked, fatal)
}

// readDaemonLog takes what updateLayeredOS logs of each try. From 4.16 to 4.21 it reports only the timeout.
func (p *Pod) readDaemonLog(name string, log io.Reader) error {
	const failed, node = "] Failed to update OS to ", "] Node "
	return scan(log, func(marker, rest string) {
		subject, text, _ := strings.Cut(rest, " ")
		switch {
		case marker == failed && strings.HasPrefix(text, "(will retry): "):
			p.FailedRebase = Line{name, "Failed to update OS to " + rest}
		case marker == node && (strings.HasPrefix(text, "is not labeled") || strings.HasPrefix(text, "is part of")):
			p.Node = subject
		}
	}, failed, node)
}
