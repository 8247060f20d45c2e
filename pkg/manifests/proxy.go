package manifests

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// maskedPassword is what must-gather leaves of the password in a Proxy's URL.
const maskedPassword = ":****@"

// unmaskProxy restores the Proxy's masked passwords from the copies that must-gather does not mask.
func (in *Input) unmaskProxy(log *report.Log) {
	proxy := in.Proxy
	if proxy == nil || !strings.Contains(proxy.Status.HTTPProxy+proxy.Status.HTTPSProxy, maskedPassword) {
		return
	}
	copies := in.Cluster.proxyCopies()
	restore := func(field string, status, spec *string) {
		masked := *status
		if !strings.Contains(masked, maskedPassword) {
			return
		}
		whole := unmask(masked, field, copies)
		if whole == "" {
			log.Add(finding.CodeIncompleteInput, proxy.At("status."+field),
				"the password is masked, and the dump has no copy of it, so the files that hold the proxy will differ",
				"add the output of oc get proxy -o yaml")
			return
		}
		*status = whole
		if *spec == masked {
			*spec = whole
		}
		log.Add(finding.CodeAssumed, proxy.At("status."+field),
			"the password is masked, so it is taken from what the cluster has rendered",
			"to see a pending change, add the output of oc get proxy -o yaml")
	}
	restore("httpProxy", &proxy.Status.HTTPProxy, &proxy.Spec.HTTPProxy)
	restore("httpsProxy", &proxy.Status.HTTPSProxy, &proxy.Spec.HTTPSProxy)
}

// proxyCopies returns text that has the proxy's URLs whole, each after the name of its variable.
func (cluster *Cluster) proxyCopies() string {
	var text strings.Builder
	if stored := cluster.ControllerConfig; stored != nil && stored.Spec.Proxy != nil {
		fmt.Fprintf(&text, "HTTP_PROXY=%s\nHTTPS_PROXY=%s\n", stored.Spec.Proxy.HTTPProxy, stored.Spec.Proxy.HTTPSProxy)
	}
	for _, mc := range cluster.Generated {
		if mc.family() != names.Templates {
			continue
		}
		config := optional.Value(cluster.ignitionOf(&mc))
		for _, file := range config.Storage.Files {
			data, _ := ignition.Decode(file.Contents) // content that does not decode has no copy
			fmt.Fprintf(&text, "%s\n", data)
		}
	}
	return text.String()
}

// unmask returns the URL in copies that differs from a masked one in its password alone, or "".
func unmask(masked, field, copies string) string {
	variable := "HTTP_PROXY"
	if field == "httpsProxy" {
		variable = "HTTPS_PROXY"
	}
	user, host, _ := strings.Cut(masked, maskedPassword)
	for line := range strings.Lines(copies) {
		whole, isVariable := strings.CutPrefix(strings.TrimSpace(line), variable+"=")
		if isVariable && whole != masked && strings.HasPrefix(whole, user+":") && strings.HasSuffix(whole, "@"+host) {
			return whole
		}
	}
	return ""
}
