package main

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// published is a release at a registry without TLS, and the folders that it was built from.
type published struct {
	*oci.Store
	registry         *oci.Registry
	pullSpec, folder string
}

// publish names the images by the given host, or by the registry's own if that is empty.
func publish(t *testing.T, host string) published {
	t.Helper()
	p := published{Store: oci.NewStore()}
	p.registry = p.ServePlain(t)
	host = cmp.Or(host, p.registry.Host)
	payload := oci.Payload("4.20", host, map[string]string{"machine-config-operator": p.Operator()})
	p.pullSpec = host + "/ocp/release@" + p.Release(payload, "amd64")
	p.folder = fixture.Save(payload, t.TempDir())
	return p
}

func (p published) imageFlags(t *testing.T) []string {
	return []string{"--release", p.pullSpec, "--tls-verify=false", "--cache-dir", t.TempDir()}
}

func (p published) folderFlags() []string {
	return []string{
		"--release-manifests", p.folder, "--templates", fixture.ProbeTemplates(), "--release-image", p.pullSpec,
	}
}

func TestAReleaseAndBootstrapIgnitionWriteWhatTheirFoldersDo(t *testing.T) {
	p := publish(t, "")
	assets := fixture.Assets("plain")
	installed := fixture.With(nil, "bootstrap.ign", oci.BootstrapIgnition(assets, p.pullSpec))
	config := filepath.Join(fixture.Save(installed, t.TempDir()), "bootstrap.ign")
	fromFolders, fromImage := t.TempDir(), t.TempDir()
	render := func(assets, dest string, flags []string) outcome {
		return call(append([]string{"render", "--assets", assets, "--dest-dir", dest}, flags...)...)
	}
	want := render(fixture.Save(assets, t.TempDir()), fromFolders, p.folderFlags()).want(t, exitDone)
	if got := render(config, fromImage, p.imageFlags(t)).want(t, exitDone); got.stdout != want.stdout {
		t.Errorf("got %v, want %v", got, want)
	}
	written := fixture.Load(fromImage)
	if !reflect.DeepEqual(written, fixture.Load(fromFolders)) {
		t.Error("the files differ")
	}

	layer := oci.TemplatesLayer()
	p.Blobs[oci.Digest(layer)] = layer[:100]
	render(config, fromImage, p.imageFlags(t)).want(t, exitBadInput, "truncated")
	if !reflect.DeepEqual(written, fixture.Load(fromImage)) {
		t.Error("a refused run changed the output")
	}
	render(config, fromImage, append(p.imageFlags(t), "--templates", fixture.ProbeTemplates())).want(t, exitDone)
}

func TestAClustersReleaseIsFetchedOnlyOnRequest(t *testing.T) {
	p := publish(t, "")
	cluster := fixture.Install(fixture.Assets("plain"), "4.20")
	for name, file := range fixture.Load(p.folder) {
		if strings.Contains(name, "machine-config") {
			cluster.Add(fixture.Parse(file.Data)...)
		}
	}
	dump := strings.ReplaceAll(cluster.Dump(), fixture.ReleaseImage, p.pullSpec)
	want := callWith(dump, "sync", "--cluster=-", "--templates", fixture.ProbeTemplates()).want(t, exitDone)
	if asked := p.registry.Asked(); len(asked) > 0 {
		t.Errorf("the registry was asked for %v", asked)
	}
	got := callWith(dump, "sync", "--cluster=-", "--release=cluster", "--tls-verify=false", "--cache-dir", t.TempDir())
	if got.want(t, exitDone, "rendered-master-").stdout != want.stdout {
		t.Errorf("got\n%swant\n%s", got.stdout, want.stdout)
	}
}

func TestMistakesInNamingARelease(t *testing.T) {
	call("render", "--release=a", "--release-manifests=b", "--assets=c").want(t, exitBadInput, "only one of")
	call("render", "--release=cluster", "--assets=a", "--dest-dir=b").want(t, exitBadInput, "./cluster")
}

// The proxy variables are read once in a process, so this test starts one.
func TestTheProxyVariablesAreHonoured(t *testing.T) {
	p := publish(t, "registry.invalid")
	proxy := oci.NewStore().ServePlain(t)
	proxy.Guard(tunnelTo(p.Serve(t).Host))
	dir := fixture.Save(fixture.Assets("plain"), t.TempDir())
	said := script(t, dir, "bootstrap-render render --assets . --dest-dir out "+strings.Join(p.imageFlags(t), " "),
		"HTTPS_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	if !strings.Contains(said, "rendered-master-") || len(proxy.Asked()) == 0 {
		t.Errorf("the proxy had %d requests, and the output is %q", len(proxy.Asked()), said)
	}
}

// tunnelTo answers each CONNECT with a tunnel to one address.
func tunnelTo(address string) oci.Gate {
	return func(w http.ResponseWriter, _ *http.Request) bool {
		far, err := net.Dial("tcp", address)
		if err != nil {
			return false
		}
		defer func() { _ = far.Close() }()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return false
		}
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
		return true
	}
}

func TestProgressRewritesOneLineAndErasesIt(t *testing.T) {
	var shown strings.Builder
	meter := progress{out: &shown}
	meter.show("payload", 1_000_000, 2_000_000)
	meter.show("payload", 1_000_001, 2_000_000)
	meter.erase()
	const line = "reading the payload: 1.0 of 2.0 MB"
	if want := "\r" + line + "\r\r" + strings.Repeat(" ", len(line)) + "\r"; shown.String() != want {
		t.Errorf("got %q", shown.String())
	}
}
