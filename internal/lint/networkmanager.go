package lint

import (
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	networkConfigDir = "/etc/NetworkManager/conf.d"
	keyfileDir       = "/etc/NetworkManager/system-connections"
	keyfileRemedy    = `write only [section] and key=value lines, a section first, and start comments with "#"`
)

func (n *node) checkNetworkFile(f *file) {
	folder := path.Dir(f.Path)
	switch {
	case f.Path == "/etc/NetworkManager/NetworkManager.conf", folder == networkConfigDir && path.Ext(f.Path) == ".conf":
		text, _ := n.read(f)
		if _, badLine := parseKeyfile(text); badLine > 0 {
			n.refuseFile(f, "NetworkManager", fmt.Sprintf("line %d is not valid", badLine), keyfileRemedy)
		}
	case folder == keyfileDir && !isSetAside(f.Path):
		n.checkConnection(f)
	}
}

// checkConnection reads a connection's keyfile. Its lines stay out of the messages, since they hold keys.
func (n *node) checkConnection(f *file) {
	text, ok := n.read(f)
	// Certificates and keys are kept in the same folder.
	if path.Ext(f.Path) != ".nmconnection" && !strings.Contains(text, "[connection]") {
		return
	}
	ignore := func(field, reason, remedy string) {
		n.report(finding.CodeIgnoredKeyfile, f.origin, field, "NetworkManager ignores "+f.Path+": "+reason, remedy)
	}
	if f.mode()&0o077 != 0 && f.mode() <= 0o777 {
		ignore("mode", "it has "+f.shownMode()+", which opens it to users other than root",
			"set mode: 0600, or 384 in JSON")
	}
	if !f.isRoots() {
		ignore("user", "root does not own it", "remove user")
	}
	if !ok {
		return
	}
	profile, badLine := parseKeyfile(text)
	if badLine > 0 {
		ignore("contents", fmt.Sprintf("line %d is not valid", badLine), keyfileRemedy)
	} else if reason, remedy := profile.connectionFault(); reason != "" {
		ignore("contents", reason, remedy)
	}
}

// keyfile is a file in GLib's key file format, by section and key.
type keyfile map[string]map[string]string

// parseKeyfile returns the number of the first line that GLib refuses, or 0.
func parseKeyfile(text string) (k keyfile, badLine int) {
	k = keyfile{}
	var section map[string]string
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimLeft(strings.TrimSuffix(line, "\r"), " \t")
		key, value, isSetting := strings.Cut(line, "=")
		header := strings.TrimRight(line, " \t")
		switch {
		case line == "" || line[0] == '#':
		case len(header) > len("[]") && header[0] == '[' && strings.IndexByte(header, ']') == len(header)-1:
			name := header[1 : len(header)-1]
			if k[name] == nil {
				k[name] = map[string]string{}
			}
			section = k[name]
		case isSetting && key != "" && section != nil:
			section[strings.TrimSpace(key)] = strings.TrimLeft(value, " \t")
		default:
			return k, i + 1
		}
	}
	return k, 0
}

// connectionFault returns why NetworkManager does not take a profile, or "".
func (k keyfile) connectionFault() (reason, remedy string) {
	// Without a type, NetworkManager goes by a section such as [ethernet].
	general := []string{"connection", "ipv4", "ipv6", "proxy"}
	namesDevice := func(section string) bool { return !slices.Contains(general, section) }
	if k["connection"]["type"] == "" && !slices.ContainsFunc(slices.Collect(maps.Keys(k)), namesDevice) {
		return "it has no type", "add type=ethernet, or the kind of device, to [connection]"
	}
	reason, remedy = k.addressingFault("ipv4", "auto", "manual", "link-local", "shared", "disabled")
	if reason != "" {
		return reason, remedy
	}
	return k.addressingFault("ipv6", "auto", "dhcp", "manual", "link-local", "shared", "disabled", "ignore")
}

func (k keyfile) addressingFault(family string, methods ...string) (reason, remedy string) {
	method, hasMethod := k[family]["method"]
	switch {
	case hasMethod && method == "dhcp" && family == "ipv4":
		return `[ipv4] has no method "dhcp"`, "write method=auto"
	case hasMethod && method == "static":
		return fmt.Sprintf(`[%s] has no method "static"`, family), "write method=manual"
	case hasMethod && !slices.Contains(methods, method):
		return fmt.Sprintf("[%s] has no method %.20q", family, method), suggest.Remedy(method, methods)
	case method == "manual" && family == "ipv4" && !k.hasAddress(family):
		return "[ipv4] has method=manual and no valid address", "add one, as address1=192.0.2.10/24"
	}
	return "", ""
}

func (k keyfile) hasAddress(family string) bool {
	for key, value := range k[family] {
		name := strings.TrimRight(key, "0123456789")
		end := strings.IndexAny(value+"/", "/,;")
		_, err := netip.ParseAddr(strings.TrimSpace(value[:end]))
		if (name == "address" || name == "addresses") && err == nil {
			return true
		}
	}
	return false
}
