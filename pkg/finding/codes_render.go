package finding

// The codes about rendering an install or a cluster. docs/findings.md says what each means.
const (
	CodeInvalidValue        = "invalid-value"
	CodeNameConflict        = "name-conflict"
	CodeInvalidIgnition     = "invalid-ignition"
	CodeInvalidAddons       = "invalid-addons"
	CodeInvalidName         = "invalid-name"
	CodeNoSelector          = "no-selector"
	CodeEmptyConfig         = "empty-config"
	CodeNoPool              = "no-pool"
	CodePoolWithoutWorker   = "pool-without-worker"
	CodeCompetingConfigs    = "competing-configs"
	CodeIgnored             = "ignored"
	CodeChangesAfterInstall = "changes-after-install"
	CodeRefusedChange       = "refused-change"
	CodeEditedDump          = "edited-dump"
	CodeUpgradePath         = "upgrade-path"
	CodeLeftover            = "leftover"
	CodeDegradedNodes       = "degraded-nodes"
	CodeIgnoredByEmbedded   = "ignored-by-embedded"
	CodeEmbeddedTemplates   = "embedded-templates"
	CodeReusedConfigs       = "reused-configs"
)
