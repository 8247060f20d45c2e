package tuning

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// asset is one of the operator's files: its name among the assets, and its path or unit's name on a node.
type asset struct{ name, path string }

func script(name string) asset {
	return asset{"scripts/" + name + ".sh", "/usr/local/bin/" + name + ".sh"}
}

func configAt(onNode string) asset { return asset{"configs/" + path.Base(onNode), onNode} }

// values are what a template prints, by the names that it uses. An asset with none is no template.
type values map[string]string

// contents gives the text of each asset for one MachineConfig: from the assets, else from what the operator has
// already made of them, else a stand-in.
type contents struct {
	assets *Assets
	// made has the files and units of the operator's MachineConfigs in the input, by path or name.
	made map[string]string
	log  *report.Log
	// isGuess is set once a text may not be the operator's.
	isGuess bool
}

func (c *contents) of(a asset, printed values) string {
	if c.assets != nil {
		return c.assets.expand(a, printed, c.log)
	}
	old, isMade := c.made[a.path]
	if text, isExact := reprint(old, printed); isMade && isExact && !strings.Contains(old, standInNotice) {
		return text
	}
	c.isGuess = true
	return standIn(a, printed)
}

func (a *Assets) expand(wanted asset, printed values, log *report.Log) string {
	text, exists := a.texts[wanted.name]
	if !exists {
		log.Add(finding.CodeMissingInput, a.place(wanted.name), "this release needs the file, and the folder lacks it",
			assetsRemedy)
	}
	if printed == nil {
		return text
	}
	var out boundedText
	parsed, err := template.New(wanted.name).Option("missingkey=error").Parse(text)
	if err == nil {
		err = parsed.Execute(&out, map[string]string(printed))
	}
	if err != nil {
		log.Add(finding.CodeTemplate, a.place(wanted.name), err.Error(), assetsRemedy)
	}
	return out.text.String()
}

// boundedText stops a template that prints without end.
type boundedText struct{ text strings.Builder }

func (b *boundedText) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > maxAssetSize {
		return 0, fmt.Errorf("the template prints more than %d MiB", maxAssetSize>>20)
	}
	return b.text.Write(data)
}

// slots says what precedes each value in a file that was printed with it. The others are the same for every profile.
var slots = map[string]string{
	"ReservedCpus":    `infra_ctr_cpuset = "|"cpuset"(?::| =) "`,
	"SharedCpus":      `shared_cpuset = "`,
	"ExecCPUAffinity": `exec_cpu_affinity = "`,
	"RuntimePath":     `runtime_path = "`,
	"RuntimeRoot":     `runtime_root = "`,
	"RPSMask":         `rps_default_mask = `,
	"OvsDpdkCpus":     `(?m:^)OVS_DPDK_CPUS="`,
	"PartitionType":   `(?m:^)PARTITION_TYPE="`,
}

// reprint puts other values into a printed file. It is not exact if a line would have to come or go.
func reprint(text string, printed values) (_ string, isExact bool) {
	for key, value := range printed {
		before, varies := slots[key]
		if !varies {
			continue
		}
		slot := regexp.MustCompile("(" + before + `)[^"\n]*`)
		isLeftOut := value == "" && key != "ReservedCpus"
		if slot.MatchString(text) == isLeftOut {
			return "", false
		}
		text = slot.ReplaceAllString(text, "${1}"+strings.ReplaceAll(value, "$", "$$"))
	}
	return text, true
}

const standInNotice = "# This stands in for the Node Tuning Operator's own file. Give --tuning-assets to see that.\n"

// standIn returns a text that does nothing on a node, and that differs whenever the operator's would.
func standIn(a asset, printed values) string {
	switch a.path {
	case kubeletPinningPath:
		return string(doc.Encode(map[string]values{"management": {"cpuset": printed["ReservedCpus"]}}).JSON()) + "\n"
	case mixedCPUsPath:
		return "{}\n"
	}
	var text strings.Builder
	if path.Ext(a.name) == ".sh" {
		text.WriteString("#!/bin/sh\n")
	}
	text.WriteString(standInNotice)
	for _, key := range slices.Sorted(maps.Keys(printed)) {
		if _, varies := slots[key]; varies && printed[key] != "" {
			fmt.Fprintf(&text, "# %s: %q\n", key, printed[key])
		}
	}
	if path.Ext(a.name) == ".service" {
		text.WriteString(oneShot{description: "Stand-in", command: "/bin/true", wantedBy: multiUser}.String())
	}
	return text.String()
}

// contents returns the source of one MachineConfig's texts.
func (o *operator) contents(name string) *contents {
	if o.Assets.areWhole() {
		o.usesAssets = true
		return &contents{assets: o.Assets, log: o.log}
	}
	// What a cluster holds is of the release that an upgrade leaves.
	return &contents{made: o.madeFiles(name), isGuess: optional.Value(o.Input.Cluster).Upgrade}
}

// madeFiles gathers the files and units of the operator's MachineConfigs, and prefers those of the named one.
func (o *operator) madeFiles(preferred string) map[string]string {
	var others, own []manifests.MachineConfig
	for _, mc := range o.Input.MachineConfigs {
		switch {
		case o.isEdited(mc.Name) && !o.isChanged(names.KindProfile, strings.TrimPrefix(mc.Name, names.ProfilePrefix)):
		case mc.Name == preferred:
			own = append(own, mc)
		case isOfProfile(mc) || isPartitioning(mc):
			others = append(others, mc)
		}
	}
	made := map[string]string{}
	maps.Copy(made, optional.Value(o.Assets).made)
	for _, mc := range append(others, own...) {
		config := optional.Value(o.ignitionOf(&mc))
		for _, file := range config.Storage.Files {
			if data, err := ignition.Decode(file.Contents); err == nil {
				made[strings.Replace(file.Path, defaultCRIOPinningPath, crioPinningPath, 1)] = string(data)
			}
		}
		for _, unit := range config.Systemd.Units {
			made[unit.Name] = optional.Value(unit.Contents)
		}
	}
	return made
}

// ignitionOf returns nil for a broken config, which is reported when it is merged.
func (o *operator) ignitionOf(mc *manifests.MachineConfig) *ignition.Config {
	config, _ := ignition.Read(mc.Spec.Config, o.Rules)
	return config
}
