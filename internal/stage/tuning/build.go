package tuning

import (
	"fmt"
	"hash/crc32"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The remedies for a build of the operator that we do not know.
const (
	renderRemedy = `run "cluster-node-tuning-operator render" from the release's image as bootkube.sh does, ` +
		"and put what it writes in manifests/"
	newerRemedy = "use a newer bootstrap-render, or check the names once the cluster has rendered them"
)

// warnIfUnread is for an object of which we make something in the place of an operator whose rules may have changed.
// In a cluster whose Machine Config Operator is new too, the warning about that covers both.
func (o *operator) warnIfUnread(at finding.Place, remedy string) {
	payload := &o.Input.Payload
	isCovered := o.Input.Cluster != nil && o.Rules.Unread()
	if o.isCheck || isCovered || !o.Rules.TuningUnread(payload.TuningVersion, payload.Created) {
		return
	}
	o.log.Add(finding.CodeUnreadBuild, at, "this release's Node Tuning Operator may be newer than bootstrap-render, "+
		"which knows those up to "+release.ReadUntil()+", and may make other MachineConfigs of this", remedy)
}

// isShown reports whether the input has both components as we make them, and so shows that the operator does too.
func (o *operator) isShown(made components) bool {
	isInstall := o.Input.Cluster == nil
	if isInstall && find(o.Input.KubeletConfigs, made.kubeletConfig.Name) == nil {
		return false
	}
	return o.holds(made) && !ignition.Value(o.Input.Cluster).Upgrade
}

// Fingerprint tells one build's assets from another's. It guards against a mix-up, not against forgery.
func (a *Assets) Fingerprint() string {
	var sum uint32
	for name, text := range a.texts {
		sum += crc32.ChecksumIEEE([]byte(name + text))
	}
	return fmt.Sprintf("#%08x", sum)
}

// checkAssets reports assets that were used, and are known to be another build's.
func (o *operator) checkAssets() {
	if !o.usesAssets {
		return
	}
	payload := &o.Input.Payload
	owner, isOther := o.Rules.OtherTuningAssets(o.Assets.Fingerprint(), payload.TuningVersion, payload.Created)
	if isOther {
		message := fmt.Sprintf("these are the Node Tuning Operator's assets of %s, and not of this build of %s; "+
			"the names may be wrong", owner, o.Rules.Name())
		o.log.Add(finding.CodeWrongTemplates, o.Assets.place(""), message, assetsRemedy)
	}
}
