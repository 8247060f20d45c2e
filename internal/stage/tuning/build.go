package tuning

import (
	"fmt"
	"hash/crc32"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// warnIfUnread is for an object of which we make something in the place of an operator whose rules may have changed.
func (o *operator) warnIfUnread(at finding.Place, isLikeCommand bool) {
	if o.isCheck || !o.isUnread() {
		return
	}
	remedy := "use a newer bootstrap-render, or compare the names with oc get machineconfigpools afterwards"
	if o.Input.Cluster == nil && isLikeCommand {
		remedy = `confirm them with "bootstrap-render render --cross-check release", ` +
			"or put the release's " + names.TuningTag + " in the folder for --cross-check"
	}
	o.log.Add(finding.CodeUnreadBuild, at, "this release's Node Tuning Operator may be newer than bootstrap-render, "+
		"which knows its builds up to "+release.ReadUntil()+", so the rendered names may be wrong", remedy)
}

func (o *operator) isUnread() bool {
	return o.Rules.TuningUnread(o.Input.Payload.TuningVersion, o.Input.Payload.Created)
}

// isShown reports whether the input has both components as we make them, and so shows that the operator does too.
func (o *operator) isShown(made components) bool {
	isInstall := o.Input.Cluster == nil
	if isInstall && find(o.Input.KubeletConfigs, made.kubeletConfig.Name) == nil {
		return false
	}
	return o.holds(made) && !optional.Value(o.Input.Cluster).Upgrade
}

// Fingerprint tells one build's assets from another's. It guards against a mix-up, not against forgery.
func (a *Assets) Fingerprint() string {
	var sum uint32
	for name, text := range a.texts {
		sum += crc32.ChecksumIEEE([]byte(name + text))
	}
	return fmt.Sprintf("#%08x", sum)
}

// checkAssets reports assets that were used, and are not known to be this build's.
func (o *operator) checkAssets() {
	if !o.usesAssets {
		return
	}
	fingerprint, payload, at := o.Assets.Fingerprint(), &o.Input.Payload, finding.Place{File: o.Assets.dir}
	// A newer build may have any assets, even a later release's. Its install has a warning until that is settled.
	isOpen := o.Input.Cluster == nil && o.isUnread()
	if isOpen || o.Rules.OwnsTuningAssets(fingerprint, payload.TuningVersion, payload.Created) {
		return
	}
	owners := release.TuningAssetsOwners(fingerprint)
	if len(owners) == 0 {
		o.log.Add(finding.CodeUnknownTemplates, at, "these are not the assets of any known build of the "+
			"Node Tuning Operator; if they were edited, the rendered names are not the cluster's", assetsRemedy)
		return
	}
	message := fmt.Sprintf("these are the Node Tuning Operator's assets from builds of %s, and this build of %s "+
		"has others, so the rendered names may be wrong", report.InWords(owners, len(owners)), o.Rules.Name())
	o.log.Add(finding.CodeWrongTemplates, at, message, assetsRemedy)
}
