package lint_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func findingsIn(text, version string) finding.List {
	var c manifests.Collection
	c.AddStream("in.yaml", strings.NewReader(text))
	read, _ := c.Objects() // the check reports the reader's findings too
	return check.Objects(read, check.Options{Version: version})
}

func codesOf(findings finding.List) string {
	var codes []string
	for _, f := range findings {
		codes = append(codes, f.Code)
	}
	slices.Sort(codes)
	return strings.Join(slices.Compact(codes), " ")
}

// The end-to-end tests put the same cases to systemd, the kubelet, podman and NetworkManager themselves.
func TestReaders(t *testing.T) {
	for _, reader := range []string{
		"filesystem", "systemd", "kubelet", "sysctls", "containers", "registries", "networkmanager", "pools", "spec",
	} {
		for _, c := range fixture.ReaderCases(reader) {
			t.Run(reader+"/"+c.Name, func(t *testing.T) {
				findings := findingsIn(c.Manifests(), c.Version)
				if codesOf(findings) != c.Want || !strings.Contains(findings.Error(), c.Says) {
					t.Errorf("want %q with %q, got:\n%v", c.Want, c.Says, findings)
				}
				for _, f := range findings {
					if f.Line == 0 || f.Field == "" || f.Remedy == "" || strings.Contains(f.String(), "hunter") {
						t.Errorf("the finding is incomplete, or shows the secret: %v", f)
					}
				}
			})
		}
	}
}

func TestAFindingPointsAtTheDropinThatBreaksAUnit(t *testing.T) {
	withUnit := func(name, fields string) string {
		spec := fixture.Ignition("systemd: {units: [{name: a.service, " + fields + "}]}")
		return fixture.MachineConfig(name, "worker", spec)
	}
	findings := findingsIn(withUnit("50-unit", `contents: "[Service]\nExecStart=/bin/true"`)+"---\n"+
		withUnit("60-dropin", `dropins: [{name: a.conf}, {name: b.conf, contents: "[Service]\nExecStart=/bin/false"}]`)+
		"---\n"+withUnit("70-enable", "enabled: false"), "")
	want := finding.Place{
		File: "in.yaml", Line: 17, Object: "MachineConfig 60-dropin",
		Field: "spec.config.systemd.units[0].dropins[1].contents",
	}
	if len(findings) != 1 || findings[0].Place != want {
		t.Errorf("want one finding at %+v, got:\n%v", want, findings)
	}
}

func TestWhatIsNotCheckedIsSaid(t *testing.T) {
	for name, text := range map[string]string{
		"deep arrays": "a = " + strings.Repeat("[", 100_000),
		"deep key":    strings.Repeat("a.", 100_000) + "a = 1",
	} {
		c := fixture.ReaderCase{Files: map[string]string{"/etc/crio/crio.conf.d/a": text}}
		if got := codesOf(findingsIn(c.Manifests(), "")); got != finding.CodeUncheckedFile {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// FuzzReaders gives one text to each parser: of units and their commands, keyfiles, sysctls and kernel arguments.
func FuzzReaders(f *testing.F) {
	for _, seed := range []string{
		"[Service]\nExecStart=-/bin/sh -c 'a \\' b' ; c \\\n d", "[connection]\n[ipv4]\nmethod=manual\naddress1=;",
		"kernel/panic = 0x1", `{"default": [{}], "transports": {"docker": {"*": 1}}}`, "[[registry]]\nprefix='*.'",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := fixture.ReaderCase{As: "99-z", Files: map[string]string{}}
		for _, name := range []string{
			"systemd/system/a.service", "systemd/system/a.mount", "sysctl.d/99-a.conf", "kubernetes/kubelet.conf",
			"NetworkManager/system-connections/a.nmconnection", "containers/policy.json", "crio/crio.conf.d/a",
			"containers/registries.conf",
		} {
			c.Files["/etc/"+name] = text
		}
		c.Spec = fixture.Object{"kernelArguments": []string{strconv.QuoteToASCII(text)[1:]}}
		for _, found := range findingsIn(c.Manifests(), "") {
			if report.Refuses(found) || found.Remedy == "" {
				t.Errorf("a file's content must not stop a render, and needs a remedy: %v", found)
			}
		}
	})
}
