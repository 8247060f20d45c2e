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
	plain := fixture.OneFile("/a", "data:;base64,"+base64.StdEncoding.EncodeToString(b.Bytes()))
	return strings.Replace(plain, "source:", "compression: gzip, source:", 1)
}

func TestSaysWhatDiffers(t *testing.T) {
	plain := fixture.OneFile("/a", "data:,one%0A")
	unit := func(text string) string {
		return fixture.Ignition("systemd: {units: [{name: a.service, " + text + "}]}")
	}
	files := func(list string) string { return fixture.Ignition("storage: {files: [" + list + "]}") }
	keys := func(list string) string {
		return fixture.Ignition("passwd: {users: [{name: core, sshAuthorizedKeys: [" + list + "]}]}")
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
		{files("{path: /a}, {path: /b}"), files("{path: /b}, {path: /a}"), "another order"},
		{unit(`contents: "[Unit]\n"`), unit(`contents: "[Service]\n"`), "+[Service]"},
		{unit("enabled: true"), unit("enabled: false"), "enabled changed from true to false"},
		{"kernelArguments: [a]", "kernelArguments: [a, b]", "gained b"},
		{"kernelArguments: [a, b]", "kernelArguments: [b, a]", "order"},
		{"extensions: [usbguard]", "fips: false", "usbguard"},
		{"osImageURL: a", "osImageURL: b", "spec.osImageURL"},
		{keys("a"), keys("a, b"), "sshAuthorizedKeys: gained b"},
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
		fixture.Ignition(`systemd: {units: [{name: a.service, contents: "[Service]\nExecStart=a --token MARKER"}]}`),
		"kernelArguments: [rd.iscsi.password=MARKER]",
		strings.Replace(fixture.OneFile("/etc/a", "data:,MARKER"), "0644", "0640", 1),
	} {
		for _, before := range []string{strings.Replace(spec, "MARKER", "old", 1), "fips: false"} {
			for _, show := range []bool{false, true} {
				got := text(t, before, spec, diff.Options{ShowSecrets: show})
				if strings.Contains(got, "MARKER") != show || strings.Contains(got, "no difference") {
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
	if got := report.Text(false); strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
	if got := report.Text(true); !strings.Contains(got, "\x1b[32m+\\x1b[2J\x1b[0m") {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatOthersCannotReadIsCounted(t *testing.T) {
	private := func(source string) *render.Result {
		return open(strings.Replace(fixture.OneFile("/a", source), "0644", "0600", 1))
	}
	from, to := private("data:,one%0Atwo%0A"), private("data:,one%0A2%0A3%0A")
	for writer, want := range map[string]string{
		"50-a":      "@@ -2 +2,2 @@\n-<hidden>\n+<hidden>\n+<hidden>\n",
		"00-worker": " one\n-two\n+2\n+3\n",
	} {
		from.Pools[0].Origins[0].Writers[0].MachineConfig = writer
		to.Pools[0].Origins[0].Writers[0].MachineConfig = writer
		report, err := diff.Results(from, to, diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if c := report.Pools[0].Changes[0]; c.Added != 2 || c.Removed != 1 || !strings.HasSuffix(c.Patch, want) {
			t.Errorf("written by %s: got %+v", writer, c)
		}
	}
}

func TestSummaryHasALineForEachChange(t *testing.T) {
	to := fixture.OneFile(`"/a\nb"`, "data:,one%0Atwo%0A") + "\n  kernelArguments: [nosmt]"
	report, err := diff.Results(open(fixture.OneFile("/c", "data:,one%0A")), open(to), diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const want = `pool worker: 50-a -> 50-a
file /a\nb: added (+2 -0); mode was set to 0644
file /c: removed (+0 -1)
spec.kernelArguments: gained nosmt
`
	if got := report.Summary(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func ExampleResults() {
	config := func(source string) *render.Result {
		result, err := inspect.Read("config.ign", strings.NewReader(`{
			"ignition": {"version": "3.2.0"},
			"storage": {"files": [{"path": "/etc/motd", "contents": {"source": "`+source+`"}}]}
		}`))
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
