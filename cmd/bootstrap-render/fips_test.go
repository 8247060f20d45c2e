//go:build go1.26

package main

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestTheNamesAreTheSameWhereOnlyFIPSIsAllowed(t *testing.T) {
	dest := t.TempDir()
	script(t, fixture.Save(fixture.Assets("plain"), t.TempDir()),
		`GODEBUG=fips140=only bootstrap-render render --assets . --release-manifests "$PAYLOAD" `+
			`--templates "$TEMPLATES" --dest-dir "$DEST"`,
		"PAYLOAD="+fixture.PayloadDir("4.20"), "TEMPLATES="+fixture.ProbeTemplates(), "DEST="+dest)
	if got := fixture.RenderedNames(dest + "/mcs"); !recorded("plain").Matches(got) {
		t.Errorf("got %v", got)
	}
}
