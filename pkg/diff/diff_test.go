package diff_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func open(spec string) *render.Result {
	result, err := inspect.Read("config", strings.NewReader(fixture.MachineConfig("50-a", "worker", spec)))
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func text(t *testing.T, from, to string, opts diff.Options) string {
	t.Helper()
	report, err := diff.Results(open(from), open(to), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report.Text(false)
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return fixture.Ignition("storage: {files: [{path: /a, mode: 0644, contents: {compression: gzip, source: 'data:;base64," + base64.StdEncoding.EncodeToString(b.Bytes()) + "'}}]}")
}

func TestSaysWhatDiffers(t *testing.T) {
	plain := fixture.OneFile("/a", "data:,one%0A")
	unit := func(text string) string {
		return fixture.Ignition("systemd: {units: [{name: a.service, " + text + "}]}")
	}
	for _, c := range []struct{ from, to, want string }{
		{plain, plain, "no difference"},
		{plain, gzipped("two\n"), "-one\n+two\n"},
		{plain, gzipped("one\n"), "only its encoding differs"},
		{plain, fixture.OneFile("/a", "data:;base64,b25lCg=="), "only its encoding differs"},
		{plain, strings.Replace(plain, "0644", "0600", 1), "mode changed from 0644 to 0600"},
		{plain, strings.Replace(plain, "mode:", "user: {name: core}, mode:", 1), "user"},
		{plain, fixture.OneFile("/b", "data:,"), "file /a: removed"},
		{plain, fixture.OneFile("/a", "data:,%00"), "binary"},
		{plain, plain + "\n  kernelArguments: []", "only the encoding differs"},
		{fixture.Ignition("storage: {files: [{path: /a}, {path: /b}]}"), fixture.Ignition("storage: {files: [{path: /b}, {path: /a}]}"), "another order"},
		{unit(`contents: "[Unit]\n"`), unit(`contents: "[Service]\n"`), "+[Service]"},
		{unit("enabled: true"), unit("enabled: false"), "enabled changed from true to false"},
		{"kernelArguments: [a]", "kernelArguments: [a, b]", "gained b"},
		{"kernelArguments: [a, b]", "kernelArguments: [b, a]", "order"},
		{"extensions: [usbguard]", "fips: false", "usbguard"},
		{"osImageURL: a", "osImageURL: b", "spec.osImageURL"},
		{fixture.Ignition("passwd: {users: [{name: core, sshAuthorizedKeys: [a]}]}"), fixture.Ignition("passwd: {users: [{name: core, sshAuthorizedKeys: [a, b]}]}"), "sshAuthorizedKeys"},
	} {
		if got := text(t, c.from, c.to, diff.Options{}); !strings.Contains(got, c.want) {
			t.Errorf("%s\n%s\nwant %q, got:\n%s", c.from, c.to, c.want, got)
		}
	}
}

func TestSecretsShowOnlyWhenAskedFor(t *testing.T) {
	for _, spec := range []string{
		fixture.OneFile("/var/lib/kubelet/config.json", "data:,MARKER"),
		fixture.OneFile("/etc/tls", "data:,-----BEGIN%20EC%20PRIVATE%20KEY-----%0AMARKER"),
		fixture.Ignition("passwd: {users: [{name: core, passwordHash: MARKER}]}"),
	} {
		for _, before := range []string{strings.Replace(spec, "MARKER", "old", 1), "fips: false"} {
			for _, show := range []bool{false, true} {
				if got := text(t, before, spec, diff.Options{ShowSecrets: show}); strings.Contains(got, "MARKER") != show || strings.Contains(got, "no difference") {
					t.Errorf("with ShowSecrets %t:\n%s", show, got)
				}
			}
		}
	}
}

func TestOnlyOurOwnColoursReachTheTerminal(t *testing.T) {
	report, err := diff.Results(open("fips: false"), open(fixture.OneFile("/a", "data:,%1B%5B2J")), diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if coloured := report.Text(true); strings.Contains(report.Text(false), "\x1b") || strings.Contains(coloured, "\x1b[2J") || !strings.Contains(coloured, "\x1b[32m") {
		t.Errorf("got %q", coloured)
	}
}

func ExampleResults() {
	config := func(source string) *render.Result {
		result, err := inspect.Read("config.ign", strings.NewReader(
			`{"ignition": {"version": "3.2.0"}, "storage": {"files": [{"path": "/etc/motd", "contents": {"source": "`+source+`"}}]}}`))
		if err != nil {
			log.Fatal(err)
		}
		return result
	}
	report, err := diff.Results(config("data:,hello%0A"), config("data:;base64,d2VsY29tZQo="), diff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Pools[0].Changes[0].Patch)
	// Output:
	// --- a /etc/motd
	// +++ b /etc/motd
	// @@ -1 +1 @@
	// -hello
	// +welcome
}
