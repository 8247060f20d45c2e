//go:build e2e

package e2e

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// htpasswd lets the user "me" in with the password "open-sesame".
const htpasswd = "me:$2y$04$abcdefghijklmnopqrstuuXcjcm5avyCiJoD2uS24xa2lb6fjMB3G\n"

// distribution is Debian's docker-registry on loopback, with TLS and a password.
type distribution struct {
	*testing.T
	host, dir string
	ca        []byte
	client    *http.Client
	process   *exec.Cmd
}

func startDistribution(t *testing.T) *distribution {
	t.Helper()
	lender := oci.NewStore().Serve(t) // for its certificate, and a client that trusts it
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	d := &distribution{T: t, host: "127.0.0.1:" + freePort(t), ca: lender.CA(), client: lender.Client()}
	d.dir = fixture.Save(fixture.With(nil,
		"htpasswd", htpasswd,
		"tls.crt", string(d.ca),
		"tls.key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"config.yml", fmt.Sprintf(`version: 0.1
storage: {filesystem: {rootdirectory: storage}}
auth: {htpasswd: {realm: e2e, path: htpasswd}}
http: {addr: %q, tls: {certificate: tls.crt, key: tls.key}}
`, d.host)), t.TempDir())
	d.process = command(d.dir, nil, "docker-registry", "serve", "config.yml")
	must(t, d.process.Start())
	t.Cleanup(func() { kill(d.process) })
	eventually(t, "docker-registry", func() bool {
		response, err := d.client.Get("https://" + d.host + "/v2/")
		return err == nil && response.Body.Close() == nil
	})
	return d
}

// send returns where the registry says to go next.
func (d *distribution) send(method, address, kind string, body []byte) string {
	d.Helper()
	request, err := http.NewRequest(method, address, bytes.NewReader(body))
	must(d.T, err)
	request.SetBasicAuth("me", "open-sesame")
	request.Header.Set("Content-Type", kind)
	response, err := d.client.Do(request)
	must(d.T, err)
	must(d.T, response.Body.Close())
	if response.StatusCode >= http.StatusMultipleChoices {
		d.Fatalf("%s %s: %s", method, address, response.Status)
	}
	return response.Header.Get("Location")
}

// push uploads a store, with its tags, to one repository.
func (d *distribution) push(store *oci.Store, repository string) {
	d.Helper()
	base := "https://" + d.host + "/v2/" + repository
	for digest, data := range store.Blobs {
		upload := d.send(http.MethodPost, base+"/blobs/uploads/", "", nil)
		d.send(http.MethodPut, upload+"&digest="+digest, "application/octet-stream", data)
	}
	kinds := map[string]string{}
	for _, manifest := range store.Manifests {
		digest := manifest.Digest.String()
		kinds[digest] = string(manifest.MediaType)
		d.send(http.MethodPut, base+"/manifests/"+digest, kinds[digest], store.Blobs[digest])
	}
	for tag, digest := range store.Tags {
		d.send(http.MethodPut, base+"/manifests/"+tag, kinds[digest], store.Blobs[digest])
	}
}

func TestADisconnectedInstallRendersFromItsMirror(t *testing.T) {
	mirror := startDistribution(t)
	source := "127.0.0.1:" + freePort(t) // nothing listens there
	components, releases := oci.NewStore(), oci.NewStore()
	operator := components.List(map[string]string{"amd64": components.Operator()})
	payload := oci.Payload("4.20", source, map[string]string{"machine-config-operator": operator})
	digest := releases.List(map[string]string{"amd64": releases.Release(payload, "amd64")})
	releases.Tags["4.20.0-multi"] = digest
	_, operatorPath, _ := strings.Cut(string(payload["image-references"].Data), source+"/")
	operatorPath, _, _ = strings.Cut(operatorPath, "@")
	mirror.push(components, "mirror/"+operatorPath)
	mirror.push(releases, "mirror/release-images")

	release := source + "/release-images@" + digest
	auths := oci.Auths(mirror.host, "me", "open-sesame")
	assets := oci.Disconnected(fixture.Assets("plain"), auths, mirror.ca, source, mirror.host+"/mirror")
	ignition := saved(t, oci.BootstrapIgnition(assets, release))
	home := t.TempDir()
	render := func(args ...string) *exec.Cmd {
		env := []string{"HOME=" + home, "XDG_CACHE_HOME=" + home, "XDG_RUNTIME_DIR=" + home}
		return command(home, env, append([]string{program, "render", "--dest-dir=out"}, args...)...)
	}
	names := want(t, render("--release-manifests", fixture.Save(payload, t.TempDir()), "--release-image", release,
		"--templates", fixture.ProbeTemplates(), "--assets", fixture.Save(assets, t.TempDir())), 0, "rendered-master-")
	names = regexp.MustCompile(`master +rendered-(?s:.*)`).FindString(names) // without the findings
	if names == "" {
		t.Fatal("the folders gave no names")
	}

	wrong := saved(t, oci.Auths(mirror.host, "me", "a-wrong-password"))
	said := want(t, render("--assets", ignition, "--release", release, "--authfile", wrong), 2,
		mirror.host+" answered 401", wrong)
	if strings.Contains(said, "a-wrong-password") {
		t.Error(said)
	}
	untrusting := fixture.Save(fixture.Assets("plain"), t.TempDir())
	want(t, render("--assets", untrusting, "--release", mirror.host+"/mirror/release-images@"+digest), 2, "not trusted")
	certs := fixture.With(nil, ".config/containers/certs.d/"+mirror.host+"/ca.crt", string(mirror.ca))
	fixture.Save(certs, home)
	want(t, render("--assets", untrusting, "--release", mirror.host+"/mirror/release-images@"+digest), 2,
		"answered 401")
	must(t, os.RemoveAll(filepath.Join(home, ".config")))
	want(t, render("--assets", ignition, "--release", source+"/release-images:4.99"), 2, mirror.host+" answered 404")

	want(t, render("--assets", ignition, "--release", release), 0, names)
	want(t, render("--assets", ignition, "--release", source+"/release-images:4.20.0-multi"), 0, names)
	kill(mirror.process)
	want(t, render("--assets", ignition, "--release", release), 0, names)
	// oc-mirror v2 embeds this registry, and archives its storage.
	storage := filepath.Join(mirror.dir, "storage")
	want(t, render("--assets", ignition, "--release", storage, "--cache-dir", t.TempDir()), 0, names)
}
