package apply

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// proxy has the fields of a Proxy's status.
type proxy struct {
	HTTPProxy  string `json:"httpProxy,omitempty"`
	HTTPSProxy string `json:"httpsProxy,omitempty"`
	NoProxy    string `json:"noProxy,omitempty"`
}

// proxyStatus keeps the noProxy entries that the network operator had added, and swaps the user's.
func proxyStatus(applied, old *doc.Node) proxy {
	status := proxy{HTTPProxy: applied.Str("spec", "httpProxy"), HTTPSProxy: applied.Str("spec", "httpsProxy")}
	if status == (proxy{}) {
		return status
	}
	entries := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) }
	wasUsers := func(entry string) bool { return slices.Contains(entries(old.Str("spec", "noProxy")), entry) }
	all := slices.DeleteFunc(entries(old.Str("status", "noProxy")), wasUsers)
	all = append(all, entries(applied.Str("spec", "noProxy"))...)
	slices.Sort(all)
	status.NoProxy = strings.Join(slices.Compact(all), ",")
	return status
}
