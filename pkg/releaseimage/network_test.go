package releaseimage_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// front is another server for the scene's registry, which the test sets up and starts.
func (s *scene) front() (server *httptest.Server, source string) {
	server = httptest.NewUnstartedServer(s.registry.Config.Handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.Cleanup(server.Close)
	return server, server.Listener.Addr().String() + "/ocp/release@" + s.digest
}

func (s *scene) mirrorAt(registries ...*oci.Registry) {
	mirrors := manifests.Mirrors{Source: s.registry.Host, MirrorSourcePolicy: "NeverContactSource"}
	for _, r := range registries {
		mirrors.Mirrors = append(mirrors.Mirrors, r.Host)
	}
	s.opts.Input.MirrorSets = make([]manifests.MirrorSet, 1)
	s.opts.Input.MirrorSets[0].Spec.ImageDigestMirrors = []manifests.Mirrors{mirrors}
	s.opts.Input.MirrorSets[0].Spec.ImageTagMirrors = []manifests.Mirrors{mirrors}
}

func TestCertsDirGivesTheCAOfItsRegistryAlone(t *testing.T) {
	s := newScene(t)
	s.opts.Input, s.opts.CacheDir = nil, t.TempDir()
	other := s.Serve(t).Host + "/ocp/release@" + s.digest
	s.refused(s.byDigest(), "is not trusted", "certs.d/"+s.registry.Host+"/ca.crt")
	s.write(".config/containers/certs.d/"+s.registry.Host+"/any.crt", string(s.registry.CA()))
	s.refused(other, "is not trusted")
	s.load(s.byDigest())
}

func TestCertsDirGivesAClientCertificate(t *testing.T) {
	s := newScene(t)
	server, source := s.front()
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.StartTLS()
	s.refused(source, "cannot be reached")

	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	s.must(err)
	dir := ".config/containers/certs.d/" + server.Listener.Addr().String()
	s.write(dir+"/client.key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	s.refused(source, "client.cert", "NAME.cert and NAME.key")
	s.write(dir+"/client.cert", string(s.registry.CA()))
	s.load(source)
}

// rudeListener hangs up on its first connection, as some proxies do on a handshake.
type rudeListener struct {
	net.Listener
	count atomic.Int32
}

func (l *rudeListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil && l.count.Add(1) == 1 {
		_ = conn.Close()
		return l.Accept()
	}
	return conn, err
}

func TestAnyTLSFailureFallsBackOnlyIfWaived(t *testing.T) {
	for _, insecure := range []bool{false, true} {
		s := newScene(t)
		server, source := s.front()
		server.Listener = &rudeListener{Listener: server.Listener}
		server.Start()
		if s.opts.Insecure = insecure; insecure {
			s.load(source)
		} else {
			s.refused(source, "cannot be reached")
		}
	}
}

func TestCredentialsAreTriedWhereAnonymousGetsNotFound(t *testing.T) {
	for _, challenge := range []string{"", `Basic realm="r"`, `Bearer realm="URL/token"`} {
		s := newScene(t)
		s.registry.Guard(func(w http.ResponseWriter, r *http.Request) bool {
			_, got, _ := r.BasicAuth()
			wantsToken := strings.HasPrefix(challenge, "Bearer")
			switch {
			case r.URL.Path == "/token":
				_, _ = fmt.Fprintf(w, `{"token": "of-%s"}`, got)
			case r.URL.Path == "/v2/" && challenge != "":
				w.Header().Set("WWW-Authenticate", strings.Replace(challenge, "URL", s.registry.URL, 1))
				w.WriteHeader(http.StatusUnauthorized)
			case got == password && !wantsToken, r.Header.Get("Authorization") == "Bearer of-"+password:
				return false
			default:
				w.WriteHeader(http.StatusNotFound)
			}
			return true
		})
		s.refused(s.byTag(), "404", "with no credentials")
		s.write(".docker/config.json", oci.Auths(s.registry.Host, "me", "personal"))
		s.refused(s.byTag(), "404", "config.json")
		s.opts.Input.PullSecret.Data = []byte(oci.Auths(s.registry.Host, "me", password))
		s.load(s.byTag())
	}
}

func TestADroppedLayerIsAskedForAgain(t *testing.T) {
	layer := oci.TemplatesLayer()
	for drops, succeeds := range map[int32]bool{2: true, 3: false} {
		s := newScene(t)
		var count atomic.Int32
		s.registry.Guard(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, oci.Digest(layer)) || count.Add(1) > drops {
				return false
			}
			w.Header().Set("Content-Length", strconv.Itoa(len(layer)))
			_, _ = w.Write(layer[:len(layer)/2])
			return true
		})
		if succeeds {
			s.load(s.byDigest())
		} else {
			s.refused(s.byDigest(), "at "+s.registry.Host, "is truncated")
		}
	}
}

func TestTheNextMirrorIsTriedAfterADamagedCopy(t *testing.T) {
	for _, part := range []string{"/manifests/", "/blobs/", oci.Digest(oci.TemplatesLayer())} {
		s := newScene(t)
		damaged, sound := s.Serve(t), s.Serve(t)
		damaged.Guard(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.Contains(r.URL.Path, part) {
				return false
			}
			w.Header().Set("Docker-Content-Digest", s.digest)
			_, _ = fmt.Fprint(w, "bit rot")
			return true
		})
		s.mirrorAt(damaged)
		s.refused(s.byTag(), "at "+damaged.Host)
		s.mirrorAt(damaged, sound)
		s.load(s.byTag())
	}
}

func TestAFailingRedirectIsNamed(t *testing.T) {
	s := newScene(t)
	storage := s.Serve(t)
	s.registry.Guard(tokenGate(s.registry, storage, func(*http.Request) bool { return true }))
	named := storage.Host + " (where " + s.registry.Host + " sent the request)"
	storage.Guard(answering(http.StatusForbidden))
	assertNoPassword(t, s.refused(s.byTag(), named+" answered 403", "firewall"))
	storage.Close()
	assertNoPassword(t, s.refused(s.byTag(), named+" cannot be reached"))
}
