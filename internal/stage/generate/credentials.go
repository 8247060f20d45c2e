package generate

import (
	"maps"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/credentials"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const credentialsKind = "CRIOCredentialProviderConfig"

// warnOfCredentials speaks of the one generated MachineConfig that a cluster makes and its install does not.
func (g Generator) warnOfCredentials(log *report.Log) {
	config := g.Input.CredentialProviderConfig
	if credentials.Applies(config, g.Gates, g.Rules, log) {
		log.Add(finding.CodeChangesAfterInstall, config.At(""),
			"the cluster makes a MachineConfig from this, but the bootstrap node does not, and nor does this render",
			"create it after the install")
	}
}

// syncCredentials makes each built-in pool's MachineConfig anew on any event. Those go when their config does.
func (c *controllers) syncCredentials() {
	if c.events.deleted(credentialsKind, "cluster") {
		maps.DeleteFunc(c.held, func(_ string, f *merge.Fragment) bool { return f.Family() == names.Credentials })
	}
	config := c.Input.CredentialProviderConfig
	isDue := c.events.Restart || c.events.Refresh || c.events.changed(credentialsKind, "cluster")
	if !isDue || !credentials.Applies(config, c.Gates, c.Rules, c.log) {
		return
	}
	platform := optional.Value(optional.Value(c.Input.Infrastructure).Status.PlatformStatus).Type
	for _, pool := range c.builtInPools() {
		name := names.FromCredentialProvider(pool)
		from := credentials.Pool{PlatformType: platform, Originals: c.originals(pool)}
		from.Current = optional.Value(c.held[name]).Config
		var said report.Log
		files, err := credentials.Files(config, from, &said)
		reportError(err, config.At("spec"), &said)
		if c.accept(&said) {
			c.update(fragment(name, pool, config.Object, files...))
		}
	}
}
