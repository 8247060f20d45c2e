package facts

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// IsPrinted reports whether the templates print something of an object.
func IsPrinted(o manifests.Object, in *manifests.Input) bool {
	switch o.Kind {
	case "APIServer", names.KindControllerConfig, "DNS", "Etcd", "Infrastructure", "InternalReleaseImage", "Proxy":
		return true
	case "Network":
		return strings.HasPrefix(o.APIVersion, names.ConfigGroup)
	case names.KindConfigMap, names.KindSecret:
		return slices.Contains(printedStores(o.Namespace, in), o.Name)
	}
	return false
}

// printedStores names the ConfigMaps and Secrets of a namespace that the operator reads for its templates.
func printedStores(namespace string, in *manifests.Input) []string {
	switch namespace {
	case names.ConfigNamespace:
		return []string{
			"pull-secret", "user-ca-bundle", "initial-kube-apiserver-server-ca",
			optional.Value(in.Proxy).Spec.TrustedCA.Name, optional.Value(in.Infrastructure).Spec.CloudConfig.Name,
		}
	case names.ManagedNamespace:
		return []string{"kube-cloud-config", "kube-apiserver-client-ca"}
	case names.SystemNamespace:
		return []string{"root-ca"}
	case names.OperatorNamespace:
		return []string{
			names.ImagesConfigMap, "machine-config-server-ca",
			"internal-release-image-tls", "internal-release-image-registry-auth",
		}
	}
	return nil
}
