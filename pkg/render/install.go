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
	model := known.withPools(known.roles(), log).withOSImages(log)
	bootstrapFiles := ahead(log, func(log *report.Log) []File { return bootstrapNodeFiles(model.clusterFacts, log) })
	result := renderNewPools(model.withTuning(opts, log), templatesOrEmbedded(opts, log), log)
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
	model := known.withPools(builtIn, log).withOSImages(log)
	return renderNewPools(model.withTuning(opts, log), templatesOrEmbedded(opts, log), log)
}

// renderNewPools renders a cluster that has no past, and refuses whatever upstream would.
func renderNewPools(model clusterModel, set *templates.Set, log *report.Log) *Result {
	expansion := ahead(log, func(log *report.Log) base {
		return model.expandTemplates(set, model.internalRegistry(), log)
	})
	added := model.expandAddons(log)
	added.WarnOfRival(model.in.MachineConfiguration, log)
	var ofUsers report.Log
	users := model.parseUsers(added, &ofUsers)
	for _, f := range ofUsers.Findings() {
		log.Append(lint.AtInstall(f))
	}
	generated := model.generator(expansion(), model.controllerVersion()).Install(log)
	refuseGeneratedNames(users, generated, log)
	if log.Refused() {
		return nil
	}
	merges := model.mergePools(slices.Concat(users, generated))
	for _, m := range merges {
		model.checkMerge(m, added, log)
	}
	lint.Pools(model.in, merges, model.rules, log)
	if set == templates.Default() {
		lint.IgnoredByEmbedded(model.in, model.controllerConfig.Spec.Infra, users, model.rules, log)
	}
	if log.Refused() {
		return nil
	}
	// Upstream's bootstrap leaves the release out of a rendered config, and its cluster sets it.
	return model.result(model.renderedPools(merges, model.controllerVersion(), ""), merges, added)
}

func templatesOrEmbedded(opts Options, log *report.Log) *templates.Set {
	if opts.Templates != nil {
		return opts.Templates
	}
	log.Add(finding.CodeEmbeddedTemplates, finding.Place{},
		"the embedded templates were used, so these names will not match an OpenShift cluster's",
		"give --release, or the release's own templates with --templates")
	return templates.Default()
}

func bootstrapNodeFiles(known clusterFacts, log *report.Log) []File {
	return export(bootnode.Files(known.in, known.controllerConfig, known.roles(), known.rules, log))
}
