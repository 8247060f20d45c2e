package read

import (
	"crypto/x509"
	"encoding/pem"
	"path"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Expiry is when the first of the installer's certificates expires, and the file that holds it.
type Expiry struct {
	At   time.Time
	From finding.Place
}

// Findings returns a note if that is before now. A zero time on either side gives none.
func (e Expiry) Findings(now time.Time) finding.List {
	if e.At.IsZero() || !now.After(e.At) {
		return nil
	}
	message := "a certificate here expired at " + e.At.UTC().Format("2006-01-02 15:04 UTC") +
		", so a new install from this config will fail"
	return finding.List{report.New(finding.CodeExpiredCertificate, e.From, message,
		"to install, make the Ignition configs again in an empty folder, and use them within 12 hours")}
}

// Expiry looks at the certificates in tls/. What cannot be decoded is left to whoever needs that file.
func (c *Ignition) Expiry() Expiry {
	var first Expiry
	size := 0
	for _, entry := range c.Root.Each("storage", "files") {
		name := usualPath(entry.Str("path"))
		if path.Dir(name) != installRoot+"/tls" || path.Ext(name) != ".crt" || size > maxCertificates {
			continue
		}
		data, _ := ignition.Decode(resourceOf(entry.Get("contents")))
		size += len(data)
		for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
			certificate, err := x509.ParseCertificate(block.Bytes)
			if err == nil && (first.At.IsZero() || certificate.NotAfter.Before(first.At)) {
				first = Expiry{certificate.NotAfter, finding.Place{File: c.file.String() + name}}
			}
		}
	}
	return first
}

// maxCertificates bounds the bytes that are looked through. An installer writes about 100 KB.
const maxCertificates = 16 << 20
