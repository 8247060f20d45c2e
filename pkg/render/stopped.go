package render

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/certificates"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// stopsOperator knows a CA bundle at which each sync of upstream's operator fails, before it has written anything.
func stopsOperator(bundle manifests.Blob) bool {
	lacksKey := bundle.From.Field == "data"
	return lacksKey || certificates.LacksAny(bundle.Data)
}

// withOperatorStopped returns the input and options that hold for a cluster whose operator a CA bundle has stopped.
// Its controllers go on, from the ControllerConfig that it last wrote.
func withOperatorStopped(in *manifests.Input, opts Options, log *report.Log) (*manifests.Input, Options) {
	i := slices.IndexFunc(in.TrustBundles, stopsOperator)
	if i < 0 {
		return in, opts
	}
	const cause = "this CA bundle has no valid certificate under ca-bundle.crt, which stops the Machine Config Operator"
	const remedy = "put PEM certificates under the key ca-bundle.crt; what was held back then reaches the nodes, " +
		"and may reboot them"
	at := in.TrustBundles[i].From
	if in.Cluster.Upgrade {
		log.Add(finding.CodeOperatorStopped, at, cause+
			", so the update will not reach the nodes, and none of these names is rendered", remedy)
		return in, opts
	}
	log.Add(finding.CodeOperatorStopped, at, cause+", so no change to "+
		"a CA bundle, the proxy, the network, the cloud config or the release reaches the nodes", remedy)
	stopped, stored := *in, in.Cluster.ControllerConfig
	if stored == nil {
		opts.Templates = nil
		return in, opts
	}
	stopped.ControllerConfig, stopped.TrustBundles = stored, nil
	stopped.Payload.OSImage.Base = stored.Spec.BaseOSContainerImage
	stopped.Payload.OSImage.Extensions = stored.Spec.BaseOSExtensionsContainerImage
	return &stopped, opts
}
