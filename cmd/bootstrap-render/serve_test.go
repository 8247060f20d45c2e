//go:build unix

package main

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// served is the program, serving the output folder "out" of dir on loopback.
type served struct {
	*testing.T
	dir, address string
	cert, key    string
	process      *exec.Cmd
	log          *bufio.Scanner
}

func (s *served) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *served) at(name string) string { return filepath.Join(s.dir, name) }

// render returns the name of the masters' config.
func (s *served) render(name, dest string) string {
	call(installArgs(s.T, "render", fixture.Assets(name), "--dest-dir", s.at(dest))...).want(s.T, exitDone)
	return fixture.RenderedNames(s.at(dest + "/mcs"))[0]
}

func (s *served) write(name, text string) { s.must(os.WriteFile(s.at(name), []byte(text), 0o600)) }

func (s *served) newCertificate() {
	s.cert, s.key = fixture.Certificate()
	s.write("cert", s.cert)
	s.write("key", s.key)
}

func (s *served) args(more ...string) []string {
	return append([]string{
		"serve", s.at("out"), "--node-kubeconfig", fixture.Path("examples", "node-kubeconfig"),
		"--cert", s.at("cert"), "--key", s.at("key"), "--listen", "127.0.0.1:0",
	}, more...)
}

func newServed(t *testing.T) *served {
	t.Parallel()
	s := &served{T: t, dir: t.TempDir()}
	s.newCertificate()
	s.render("plain", "out")
	return s
}

func (s *served) start(more ...string) {
	self, err := os.Executable()
	s.must(err)
	s.process = exec.CommandContext(s.Context(), self, s.args(more...)...)
	s.process.Args[0] = "bootstrap-render"
	stderr, err := s.process.StderrPipe()
	s.must(err)
	s.must(s.process.Start())
	s.Cleanup(func() { _ = s.process.Wait() }) // the test's end has killed it
	s.log = bufio.NewScanner(stderr)
	s.address = s.said("Launching server on ")
}

// said reads the log up to some words, and returns the rest of their line.
func (s *served) said(words string) string {
	s.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = s.process.Process.Kill() }).Stop()
	for s.log.Scan() {
		if _, rest, found := strings.Cut(s.log.Text(), words); found {
			return rest
		}
	}
	s.Fatalf("the log lacks %q", words)
	return ""
}

// get asks for the masters' config on a new connection, and returns the status and the body, or the failure.
func (s *served) get(config *tls.Config, userAgent string) string {
	config.RootCAs = x509.NewCertPool()
	config.RootCAs.AppendCertsFromPEM([]byte(s.cert))
	request, err := http.NewRequest(http.MethodGet, "https://"+s.address+"/config/master", nil)
	s.must(err)
	request.Header.Set("Accept", "application/vnd.coreos.ignition+json;version=3.4.0")
	request.Header.Set("User-Agent", userAgent)
	answer, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	body, err := io.ReadAll(answer.Body)
	s.must(err)
	s.must(answer.Body.Close())
	return answer.Status + string(body)
}

// sends waits out the longest that the server goes without looking at its files, if it has to.
func (s *served) sends(words string) {
	s.Helper()
	if !strings.Contains(s.get(&tls.Config{}, ""), words) {
		s.keeps(words)
	}
}

// keeps asserts what the server sends once it has looked at its files.
func (s *served) keeps(words string) {
	s.Helper()
	time.Sleep(time.Second)
	if got := s.get(&tls.Config{}, ""); !strings.Contains(got, words) {
		s.Fatalf("want %q, got %.200s", words, got)
	}
}

func TestServeFollowsItsFilesAndStopsOnASignal(t *testing.T) {
	s := newServed(t)
	s.start()
	s.sends(fixture.RenderedNames(s.at("out/mcs"))[0])
	s.said(`Pool "master" requested by address:"127.0.0.1:`)

	s.sends(s.render("tls-modern", "out"))
	if got := s.get(&tls.Config{MaxVersion: tls.VersionTLS12}, ""); !strings.Contains(got, "protocol version") {
		t.Errorf("the profile Modern lets TLS 1.2 in: %.100s", got)
	}
	s.newCertificate()
	s.sends("200 OK")
	if got := s.get(&tls.Config{}, strings.Repeat("a", 64<<10)); strings.HasPrefix(got, "200") {
		t.Error("a header of 64 KiB was taken")
	}

	s.must(s.process.Process.Signal(syscall.SIGTERM))
	s.said("Stopping")
	s.must(s.process.Wait())
}

func TestServeNeverSendsHalfARender(t *testing.T) {
	s := newServed(t)
	s.start()
	old, name := fixture.RenderedNames(s.at("out/mcs"))[0], s.render("fips", "next")
	next := fixture.Load(s.at("next"))
	copyIn := func(file, text string) { s.write("out/"+file, text) }

	copyIn("mcs/machine-pools/master.yaml", string(next["mcs/machine-pools/master.yaml"].Data))
	s.keeps(old)
	s.said("lacks " + name)

	file := "mcs/machine-configs/" + name + ".yaml"
	start, _, _ := strings.Cut(string(next[file].Data), "\n  osImageURL:")
	copyIn(file, start)
	s.keeps(old)
	s.said("was cut short")

	copyIn(file, string(next[file].Data))
	s.sends(name)
}

func TestServeAsksForAClientCertificate(t *testing.T) {
	s := newServed(t)
	cert, key := fixture.Certificate()
	s.write("clients", cert)
	s.start("--client-ca", s.at("clients"))
	with := func(cert, key string) *tls.Config {
		pair, err := tls.X509KeyPair([]byte(cert), []byte(key))
		s.must(err)
		return &tls.Config{GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			return &pair, nil
		}}
	}
	for config, isLetIn := range map[*tls.Config]bool{{}: false, with(s.cert, s.key): false, with(cert, key): true} {
		if got := s.get(config, ""); strings.HasPrefix(got, "200 OK") != isLetIn {
			t.Errorf("let in: want %t, got %.100s", isLetIn, got)
		}
	}
}

func TestServeRefusesBeforeItListens(t *testing.T) {
	s := newServed(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	defer func() { _ = taken.Close() }()
	for want, flag := range map[string]string{
		"with a free port":     "--listen=" + taken.Addr().String(),
		"kubeconfig-kubelet":   "--node-kubeconfig=" + s.at("absent"),
		"both in PEM":          "--key=" + s.at("cert"),
		"holds no certificate": "--client-ca=" + s.at("key"),
		"--client-ca is empty": "--client-ca=",
		"is not HOST:PORT":     "--listen=22623",
		"not a kubeconfig":     "--node-kubeconfig=" + s.at("key"),
		"give paths":           "--node-kubeconfig=-",
	} {
		if got := call(s.args(flag)...).want(t, exitBadInput, want); strings.Contains(got.stderr, s.key[30:60]) {
			t.Errorf("the key is in: %s", got.stderr)
		}
	}
	call("bootstrap", "--server-basedir=a", "--dest-dir=b").want(t, exitBadInput, "render first")
}

func TestServeKnowsTheCertificatesThatIgnitionRejects(t *testing.T) {
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	later, names := now.Add(time.Hour), []string{"api-int.example.com"}
	for want, leaf := range map[string]*x509.Certificate{
		"":                                   {NotAfter: later, DNSNames: names},
		"it has no subjectAltName":           {NotAfter: later},
		"it expired at 2026-03-02 11:00 UTC": {NotAfter: now.Add(-time.Hour), DNSNames: names},
	} {
		if got := certificateFlaw(leaf, now); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
