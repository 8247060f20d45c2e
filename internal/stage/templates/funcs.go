package templates

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"text/template"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Data is a template's ".". Its exported names are upstream's, apart from EtcdOperatorEnabled.
type Data struct {
	*manifests.ControllerConfigSpec
	PullSecret          string
	TLSMinVersion       string
	TLSCipherSuites     []string
	EtcdOperatorEnabled bool
	Constants           map[string]string
	// InternalRegistryPullSecret is text in the builds that print it, and bytes in the others.
	InternalRegistryPullSecret any

	rules release.Rules
}

func (d Data) status() *manifests.PlatformStatus { return d.Infra.Status.PlatformStatus }

// functions returns what a template can call. Their errors quote no argument, which may be a secret.
var functions = sync.OnceValue(newFunctions)

// lackingFunctions lists those that the build does not have. Of a release that is not promised, that is not known.
func lackingFunctions(rules release.Rules) []string {
	var lacking []string
	need := func(has bool, names ...string) {
		if !has && rules.Promised() {
			lacking = append(lacking, names...)
		}
	}
	need(rules.HasCloudConfigFlag(), "cloudConfigFlag")
	need(rules.HasAWSCredentialProvider(), "credentialProviderConfigFlag")
	need(rules.HostsDNSOnGCP(),
		"cloudPlatformAPIIntLoadBalancerIPs", "cloudPlatformAPILoadBalancerIPs", "cloudPlatformIngressLoadBalancerIPs")
	need(rules.TemplatesSeeTLSProfile(), "join")
	need(rules.HasCloudDNSOverlay(), "platformType")
	need(rules.HasDNSRecordsType(), "dnsRecordsType")
	return lacking
}

func newFunctions() template.FuncMap {
	apiVIPs := func(p *manifests.OnPremPlatform) []string { return p.APIServerInternalIPs }
	ingressVIPs := func(p *manifests.OnPremPlatform) []string { return p.IngressIPs }
	internalAPI := func(b *manifests.LoadBalancerIPs) []string { return b.APIIntLoadBalancerIPs }
	publicAPI := func(b *manifests.LoadBalancerIPs) []string { return b.APILoadBalancerIPs }
	ingress := func(b *manifests.LoadBalancerIPs) []string { return b.IngressLoadBalancerIPs }
	return template.FuncMap{
		"toString": toString,
		"indent":   indent,
		"join":     func(list []string, between string) (string, error) { return bounded(strings.Join(list, between)) },
		"skip":     func(key string) string { return "{{." + key + "}}" },
		"urlHost":  urlHost,
		"urlPort":  urlPort,
		// These three are built in, but could double a string without end.
		"print":   func(args ...any) (string, error) { return bounded(fmt.Sprint(args...)) },
		"println": func(args ...any) (string, error) { return bounded(fmt.Sprintln(args...)) },
		"printf":  func(format string, args ...any) (string, error) { return bounded(fmt.Sprintf(format, args...)) },

		"platformType":                 func(d Data) string { return d.status().Type },
		"cloudConfigFlag":              func(Data) string { return "" }, // only in-tree cloud providers took it
		"cloudProvider":                cloudProvider,
		"credentialProviderConfigFlag": credentialProviderFlags,
		"isOpenShiftManagedDefaultLB":  func(d Data) bool { return platform.ManagesVIPs(d.status()) },
		"dnsRecordsType":               dnsRecordsType,
		"onPremPlatformShortName": func(d Data) string {
			_, name := platform.OnPrem(d.status())
			return name
		},
		"onPremPlatformAPIServerInternalIPs": allVIPs(apiVIPs),
		"onPremPlatformAPIServerInternalIP":  firstVIP(apiVIPs),
		"onPremPlatformIngressIPs":           allVIPs(ingressVIPs),
		"onPremPlatformIngressIP":            firstVIP(ingressVIPs),

		"cloudPlatformAPIIntLoadBalancerIPs":  balancers(internalAPI),
		"cloudPlatformAPILoadBalancerIPs":     balancers(publicAPI),
		"cloudPlatformIngressLoadBalancerIPs": balancers(ingress),
	}
}

var errTooLong = fmt.Errorf("the text grows past the limit of %d MiB", doc.MaxSize>>20)

func bounded(text string) (string, error) {
	if len(text) > doc.MaxSize {
		return "", errTooLong
	}
	return text, nil
}

func toString(value any) string {
	if data, ok := value.([]byte); ok {
		return string(data)
	}
	return fmt.Sprint(value)
}

func indent(width int, text string) (string, error) {
	if width < 0 || width > (doc.MaxSize-len(text))/(strings.Count(text, "\n")+1) {
		return "", errTooLong
	}
	margin := strings.Repeat(" ", width)
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin), nil
}

var errURL = errors.New("the argument is not an http or https URL")

func urlHost(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil {
		return "", errURL
	}
	return u.Hostname(), nil
}

func urlPort(address string) (string, error) {
	switch u, err := url.Parse(address); {
	case err != nil:
	case u.Port() != "":
		return u.Port(), nil
	case u.Scheme == "https":
		return "443", nil
	case u.Scheme == "http":
		return "80", nil
	}
	return "", errURL
}

func cloudProvider(d Data) string {
	if platform.HasCloudProvider(d.status()) {
		return "external"
	}
	return ""
}

func credentialProviderFlags(d Data) string {
	var registry string
	switch platformType := d.status().Type; {
	case platformType == "AWS":
		registry = "ecr"
	case platformType == "Azure" && d.rules.HasAzureCredentialProvider():
		registry = "acr"
	case platformType == "GCP" && d.rules.HasGCPCredentialProvider():
		registry = "gcr"
	default:
		return ""
	}
	return "--image-credential-provider-bin-dir=/usr/libexec/kubelet-image-credential-provider-plugins" +
		" --image-credential-provider-config=/etc/kubernetes/credential-providers/" +
		registry + "-credential-provider.yaml"
}

func dnsRecordsType(d Data) string {
	if details, name := platform.OnPrem(d.status()); details != nil && name != "ovirt" {
		return details.DNSRecordsType
	}
	return "Internal"
}

type vipList = func(*manifests.OnPremPlatform) []string

func allVIPs(pick vipList) func(Data) ([]string, error) {
	return func(d Data) ([]string, error) {
		switch details, name := platform.OnPrem(d.status()); {
		case details != nil:
			return pick(details), nil
		case name == "vsphere": // it may do without virtual IPs
			return nil, nil
		}
		return nil, errors.New("the Infrastructure's status.platformStatus has no virtual IPs for its type")
	}
}

// firstVIP returns any, because on vSphere a template sees no value at all where there is no address.
func firstVIP(pick vipList) func(Data) (any, error) {
	return func(d Data) (any, error) {
		addresses, err := allVIPs(pick)(d)
		switch {
		case len(addresses) > 0:
			return addresses[0], nil
		case err == nil && d.status().Type != "VSphere":
			err = errors.New("the Infrastructure's status.platformStatus lacks apiServerInternalIPs or ingressIPs")
		}
		return nil, err
	}
}

func balancers(pick func(*manifests.LoadBalancerIPs) []string) func(Data) ([]string, error) {
	return func(d Data) ([]string, error) {
		if hosted := platform.HostedDNS(d.status(), d.rules); hosted != nil {
			return pick(hosted), nil
		}
		return nil, errors.New("the Infrastructure's platformStatus has no cloudLoadBalancerConfig.clusterHosted")
	}
}
