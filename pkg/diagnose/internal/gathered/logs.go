package gathered

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"net"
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

// pullUnit fetches the daemon's image at a machine's first boot, and tries until it has it.
const (
	pullUnit     = "machine-config-daemon-pull"
	pullFinished = "Finished Machine Config Daemon Pull"
)

func (h *Host) readPullLog(name string, log io.Reader) error {
	text, err := lastFailure(log, pullFinished, "]: Error: ")
	h.FailedPull = Line{name, text}
	return err
}

// readWholeJournal is for the bundles that have no log of the pull by itself. Each line names its unit.
func (h *Host) readWholeJournal(name string, packed io.Reader) error {
	log, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	return scan(log, func(marker, rest string) {
		if marker == pullFinished {
			h.FailedPull = Line{}
		} else if _, text, failed := strings.Cut(rest, "]: Error: "); failed {
			h.FailedPull = Line{name, text}
		}
	}, pullFinished, " "+pullUnit+".service[")
}

// readBootstrapLog takes why one of upstream's two bootstrap steps stopped, and how bootkube.sh fared.
func (f *Files) readBootstrapLog(name string, log io.Reader) error {
	const expired, ended = "certificate has expired or is not yet valid", "bootkube.service complete"
	return scan(log, func(marker, rest string) {
		switch marker {
		case expired:
			f.Expired = Line{name, expired + rest}
		case ended:
			f.BootstrapEnded = true
		default:
			f.BootstrapFailure = Line{name, rest}
		}
	}, "error rendering bootstrap manifests: ", "error running MCC[BOOTSTRAP]: ", expired, ended)
}

// readServerLog notes which machines asked the bootstrap node's machine-config server for a config, or tried to.
func (f *Files) readServerLog(name string, log io.Reader) error {
	const started, asked, refused = "Launching server on ", `" requested by `, "TLS handshake error from "
	return scan(log, func(marker, rest string) {
		f.ServerStarted = true
		switch marker {
		case asked:
			f.ServerAsked = true
			address, _, _ := strings.Cut(strings.TrimPrefix(rest, `address:"`), `"`)
			delete(f.Distrusting, hostOf(address))
		case refused:
			// A load balancer's health check also ends a handshake, but says nothing of the certificate.
			address, why, _ := strings.Cut(rest, ": ")
			if strings.HasPrefix(why, "remote error: ") && strings.Contains(why, "certificate") {
				f.Distrusting[hostOf(address)] = Line{name, why}
			}
		}
	}, started, asked, refused)
}

func hostOf(address string) string {
	host, _, _ := net.SplitHostPort(address) // empty if it has no port
	return cmp.Or(host, address)
}

// readControllerLog takes each node's last failed drain, unless a later one succeeded.
func (f *Files) readControllerLog(name string, log io.Reader) error {
	const imageConfig = "Error syncing image config "
	return scan(log, func(marker, rest string) {
		subject, text, _ := strings.Cut(rest, ": ")
		switch {
		case marker == imageConfig:
			f.ImageConfigFailure = Line{name, text}
		case strings.HasPrefix(text, "Drain failed."):
			f.Drains[subject] = Line{name, text}
		case strings.HasPrefix(text, "operation successful"):
			delete(f.Drains, subject)
		}
	}, "] node ", imageConfig)
}
