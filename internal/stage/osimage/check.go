package osimage

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Check reports what upstream refuses in a merged pool because of its OS image.
func (i Images) Check(pool *manifests.MachineConfigPool, osImageURL string, merged *ignition.Config, log *report.Log) {
	chosen := i.Of(pool.Name)
	isOverridden := osImageURL != chosen.URL()
	if isOverridden && pool.Spec.OSImageStream.Name != "" && i.rules.OSStreamExcludesURL() {
		const message = "a MachineConfig of this pool sets osImageURL too"
		log.Add(finding.CodeInvalidValue, pool.At(poolStreamField), message, "keep the stream or the URL")
	}
	switch {
	case !i.rules.RefusesRuncOnRHEL10():
	case isOverridden && i.rules.InspectsOwnOSImage():
		if dropin := runcDropin(pool, merged, log); dropin != "" {
			i.checkOwnImage(pool, osImageURL, dropin, log)
		}
	case isRHEL10(i.streams[pool.Name].Name):
		if dropin := runcDropin(pool, merged, log); dropin != "" {
			refuseRunc(pool, dropin, log)
		}
	}
}

// checkOwnImage is for a pool whose drop-in chooses runc.
func (i Images) checkOwnImage(pool *manifests.MachineConfigPool, image, dropin string, log *report.Log) {
	labels, inspected := i.labels[image]
	switch {
	case !inspected:
		message := fmt.Sprintf("%q chooses runc, which the Machine Config Operator refuses if the pool's "+
			"osImageURL is of RHEL 10", dropin)
		log.Add(finding.CodeNeedsRegistry, pool.At(""), message, "look at the image's label "+streamLabel)
	case isRHEL10(roleOf(labels, i.rules).stream):
		refuseRunc(pool, dropin, log)
	}
}

func isRHEL10(stream string) bool { return stream == "rhel-10" || stream == "centos-10" }

// runcDropin returns the path of the drop-in that chooses runc, or "".
func runcDropin(pool *manifests.MachineConfigPool, merged *ignition.Config, log *report.Log) string {
	dropin, err := crio.RuncDropin(optional.Value(merged).Storage.Files)
	if err != nil {
		log.Add(finding.CodeInvalidValue, pool.At(""), err.Error(), "correct the MachineConfig that writes it")
	}
	return dropin
}

func refuseRunc(pool *manifests.MachineConfigPool, dropin string, log *report.Log) {
	message := fmt.Sprintf("%q chooses runc, which the pool's RHEL 10 image does not have", dropin)
	log.Add(finding.CodeInvalidValue, pool.At(""), message, "use crun, or the stream rhel-9")
}
