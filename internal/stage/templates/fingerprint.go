package templates

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checksum is one template's part of a fingerprint.
func checksum(path string, text []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(path)), crc32.IEEETable, text)
}

// Fingerprint tells one of upstream's sets from another. It guards against a mix-up, not against forgery.
func Fingerprint(set *Set) string {
	var sum uint32
	for overlay, files := range set.overlays {
		if strings.HasPrefix(overlay, internalRegistryDir) {
			continue
		}
		for _, f := range files {
			sum += f.checksum
		}
	}
	return fmt.Sprintf("#%08x", sum)
}

// checkOwner reports a set that is not the build's own.
func checkOwner(set *Set, rules release.Rules, log *report.Log) {
	const remedy = "take /etc/mcc/templates from the payload's machine-config-operator image"
	fingerprint := Fingerprint(set)
	if set.embedded || rules.OwnsTemplates(fingerprint) {
		return
	}
	owner, isKnown := release.TemplatesOwner(fingerprint)
	if !isKnown {
		const message = "these templates are not those of any known build, so their release is not checked"
		log.Add(finding.CodeUnknownTemplates, set.place(""), message, "if they were not edited on purpose, "+remedy)
		return
	}
	message := fmt.Sprintf("these are the templates of %s, and not of this build of %s; the names may be wrong",
		owner, rules.Name())
	log.Add(finding.CodeWrongTemplates, set.place(""), message, remedy)
}
