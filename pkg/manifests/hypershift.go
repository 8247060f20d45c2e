package manifests

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// NodePool is what HyperShift's ignition provider holds when it is asked for a NodePool's config.
// The node pools of one hosted cluster differ only in Payload, Config and OSStream.
type NodePool struct {
	// Payload is the NodePool's release.
	Payload Payload
	// Config is the NodePool's manifests as the provider gets them from the token Secret: one YAML stream,
	// already aimed at the workers.
	Config string
	// OSStream is the NodePool's OS stream, if it names one.
	OSStream string

	// ServerConfig is the data of the ConfigMap machine-config-server in the control plane's namespace.
	ServerConfig map[string]string
	// PullSecret is the key .dockerconfigjson of the Secret pull-secret there.
	PullSecret []byte
	// FeatureGate is the manifest of the provider's --feature-gate-manifest. Empty means the default feature set.
	FeatureGate string
	// CloudConfig is the data of the cloud provider's ConfigMap. Only Azure and OpenStack have one.
	CloudConfig map[string]string
}

// serverConfigName is the ConfigMap's, under which findings name its keys.
const serverConfigName = "machine-config-server"

// ReadNodePool reads the input that HyperShift gives upstream's programs, and leaves the pool unchanged.
// In the render, the NodePool's config is that of the pool named master.
//
// The error is a [finding.List].
func ReadNodePool(pool NodePool) (*Input, error) {
	var log report.Log
	in, c := &Input{Payload: pool.Payload}, newSet(read.Install)
	// The provider gives upstream none of the payload's own manifests.
	in.Payload.Etcd, in.Payload.ImagePolicies = nil, nil
	for _, key := range []string{
		"cluster-infrastructure-02-config.yaml", "cluster-network-02-config.yaml", "cluster-proxy-01-config.yaml",
		"cluster-dns-02-config.yaml", "image-config.yaml", "master.machineconfigpool.yaml",
	} {
		file := pool.required(key, &log)
		c.AddText(file.From.File, file.Data)
	}
	for _, key := range slices.Sorted(maps.Keys(pool.ServerConfig)) {
		isOtherPool := strings.HasSuffix(key, ".machineconfigpool.yaml") && key != "master.machineconfigpool.yaml"
		if isOtherPool || key == "cluster-apiserver-config.yaml" {
			c.AddText(path.Join(serverConfigName, key), []byte(pool.ServerConfig[key]))
		}
	}
	c.AddText("feature gate", []byte(pool.FeatureGate))
	c.AddText("config", []byte(pool.Config))
	in.Objects = decodeAll(c, &log)
	in.RootCA, in.KubeCA = pool.required("root-ca.crt", &log), pool.required("signer-ca.crt", &log)
	in.PullSecret = Blob{slices.Clone(pool.PullSecret), finding.Place{File: "pull-secret"}}
	in.TrustBundles = pool.trustBundle(&log)
	if in.Infrastructure != nil && in.Infrastructure.Spec.CloudConfig.Name != "" && pool.CloudConfig != nil {
		in.setCloudConfig(&configMap{Object: Object{Source: Source{File: "cloud config"}}, Data: pool.CloudConfig})
		in.CloudCA = Blob{} // the provider does not pass it on
	}
	if pool.OSStream != "" {
		in.OSImageStream = &OSImageStream{Object: Object{Kind: "OSImageStream", Metadata: Metadata{Name: "cluster"}}}
		in.OSImageStream.Spec.DefaultStream = pool.OSStream
	}
	return in.finish(c, &log)
}

// required returns a key of the server's ConfigMap.
func (p NodePool) required(key string, log *report.Log) Blob {
	at := finding.Place{File: path.Join(serverConfigName, key)}
	if strings.TrimSpace(p.ServerConfig[key]) == "" {
		log.Add(finding.CodeMissingInput, at, "this key of the ConfigMap is missing or empty",
			"give all the data of the ConfigMap "+serverConfigName+" in the control plane's namespace")
	}
	return Blob{[]byte(p.ServerConfig[key]), at}
}

// trustBundle returns the one bundle, in which HyperShift has already joined the cluster's CAs and the proxy's.
func (p NodePool) trustBundle(log *report.Log) []Blob {
	const key = "user-ca-bundle-config.yaml"
	if p.ServerConfig[key] == "" {
		return nil
	}
	name, c := path.Join(serverConfigName, key), newSet(read.Install)
	c.AnyName = true
	c.AddText(name, []byte(p.ServerConfig[key]))
	log.Append(c.Findings...)
	for _, d := range c.Documents {
		if d.Kind == names.KindConfigMap {
			return decode[configMap](&d, log).trustBundle(log)
		}
	}
	log.Add(finding.CodeMissingInput, finding.Place{File: name, Field: "kind"}, "this key holds no ConfigMap",
		"give it as HyperShift wrote it")
	return nil
}
