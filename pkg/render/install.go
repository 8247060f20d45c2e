package render

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/bootnode"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// renderInstall does both of upstream's bootstrap steps.
func renderInstall(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result {
	facts.WarnOfLaterChanges(in, rules, log)
	known := settle(in, rules, log).withControllerConfig(log)
	site := known.withPools(known.roles(), log).withOSImages(log)
	bootstrapFiles := ahead(log, func(log *report.Log) []File { return bootstrapNodeFiles(site.knowledge, log) })
	result := renderNewPools(site.withTuning(opts, log), templatesOrEmbedded(opts, log), log)
	files := bootstrapFiles()
	if log.Refused() {
		return nil
	}
	result.BootstrapFiles = append(result.BootstrapFiles, files...)
	return result
}

// renderFirstStep makes what the bootstrap node needs to run the second.
func renderFirstStep(in *manifests.Input, rules release.Rules, log *report.Log) *Result {
	facts.WarnOfLaterChanges(in, rules, log)
	known := settle(in, rules, new(report.Log)).withControllerConfig(log) // the gates are the second step's to check
	if log.Refused() {
		return nil
	}
	return &Result{
		Version: in.Payload.Version, APIServer: in.APIServer, MachineConfiguration: in.MachineConfiguration,
		ControllerConfig: known.controllerConfig, BootstrapFiles: bootstrapNodeFiles(known, log),
	}
}

// renderSecondStep starts from the first step's ControllerConfig and pools.
func renderSecondStep(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result {
	facts.WarnOfLaterChanges(in, rules, log)
	known := settle(in, rules, log).withControllerConfig(log)
	if in.ControllerConfig.Spec.Images["etcdKey"] != "" {
		known.etcdIsOperated = in.ControllerConfig.Annotations[facts.EtcdAnnotation] == "true"
	}
	var builtIn []string
	if len(in.Pools) == 0 {
		builtIn = known.roles()
	}
	site := known.withPools(builtIn, log).withOSImages(log)
	return renderNewPools(site.withTuning(opts, log), templatesOrEmbedded(opts, log), log)
}

// renderNewPools renders a cluster that has no past, and refuses whatever upstream would.
func renderNewPools(site site, set *templates.Set, log *report.Log) *Result {
	expansion := ahead(log, func(log *report.Log) base {
		return site.expandTemplates(set, site.internalRegistry(), log)
	})
	added := site.expandAddons(log)
	added.WarnOfRival(site.in.MachineConfiguration, log)
	var ofUsers report.Log
	users := site.parseUsers(added, &ofUsers)
	for _, f := range ofUsers.Findings() {
		log.Append(lint.AtInstall(f))
	}
	generated := site.generator(expansion(), site.controllerVersion()).Install(log)
	refuseGeneratedNames(users, generated, log)
	if log.Refused() {
		return nil
	}
	merges := site.mergePools(slices.Concat(users, generated))
	for _, m := range merges {
		site.checkMerge(m, added, log)
	}
	lint.Pools(site.in, merges, site.rules, log)
	if set == templates.Default() {
		lint.IgnoredByEmbedded(site.in, site.controllerConfig.Spec.Infra, users, site.rules, log)
	}
	if log.Refused() {
		return nil
	}
	// Upstream's bootstrap leaves the release out of a rendered config, and its cluster sets it.
	return site.result(site.renderedPools(merges, site.controllerVersion(), ""), merges, added)
}

func templatesOrEmbedded(opts Options, log *report.Log) *templates.Set {
	if opts.Templates != nil {
		return opts.Templates
	}
	log.Add(finding.CodeEmbeddedTemplates, finding.Place{},
		"these are the embedded templates, so the names will not match a cluster that runs upstream",
		"give --release, or the release's own templates with --templates")
	return templates.Default()
}

func bootstrapNodeFiles(known knowledge, log *report.Log) []File {
	return export(bootnode.Files(known.in, known.controllerConfig, known.roles(), known.rules, log))
}
