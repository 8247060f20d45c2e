package gathered

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// Line is what a program said in a log.
type Line struct {
	File string
	Text string
}

// longestLine is as much of a log's line as is looked at.
const longestLine = 16 << 10

// scan calls found with what follows a marker, for each line that holds one.
// It takes constant memory, however long the log or its lines.
func scan(log io.Reader, found func(marker, rest string), markers ...string) error {
	reader := bufio.NewReaderSize(log, longestLine)
	needles := make([][]byte, len(markers))
	for i, marker := range markers {
		needles[i] = []byte(marker)
	}
	for {
		line, err := reader.ReadSlice('\n')
		for i, needle := range needles {
			if _, rest, ok := bytes.Cut(line, needle); ok {
				found(markers[i], strings.TrimSpace(string(rest)))
				break
			}
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = reader.ReadSlice('\n')
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// lastFailure returns the last failure in a log, unless the line that marks a success follows it.
func lastFailure(log io.Reader, success string, failures ...string) (string, error) {
	var last string
	err := scan(log, func(marker, rest string) {
		last = message.Unquote(rest)
		if marker == success {
			last = ""
		}
	}, append(failures, success)...)
	return last, err
}

// readDaemonLog takes why a control plane host's daemon marked it degraded.
func (h *Host) readDaemonLog(name string, log io.Reader) error {
	text, err := lastFailure(log, "] In desired state ", "Marking Degraded due to: ", "Marking Unreconcilable due to: ")
	if text != "" {
		h.Failure = Line{name, text}
	}
	return err
}

// readFirstBootLog takes why a control plane host could not apply its config before the kubelet's first start.
func (h *Host) readFirstBootLog(name string, log io.Reader) error {
	text, err := lastFailure(log, "Rebooting node", "] error: ")
	if text != "" {
		h.Failure = Line{name, text}
	}
	return err
}

// readBootstrapLog takes why one of upstream's two bootstrap steps stopped.
func (f *Files) readBootstrapLog(name string, log io.Reader) error {
	return scan(log, func(_, rest string) {
		f.BootstrapFailure = Line{name, rest}
	}, "error rendering bootstrap manifests: ", "error running MCC[BOOTSTRAP]: ")
}

// readServerLog notes whether the bootstrap node's machine-config server was asked for a config.
func (f *Files) readServerLog(log io.Reader) error {
	const started, asked = "Launching server on ", `" requested by `
	return scan(log, func(marker, _ string) {
		f.ServerStarted = true
		f.ServerAsked = f.ServerAsked || marker == asked
	}, started, asked)
}

// readControllerLog takes each node's last failed drain, unless a later one succeeded.
func (f *Files) readControllerLog(name string, log io.Reader) error {
	return scan(log, func(_, rest string) {
		node, text, _ := strings.Cut(rest, ": ")
		switch {
		case strings.HasPrefix(text, "Drain failed."):
			f.Drains[node] = Line{name, text}
		case strings.HasPrefix(text, "operation successful"):
			delete(f.Drains, node)
		}
	}, "] node ")
}
