package oci

import (
	"cmp"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"testing"
)

// Registry serves a store on loopback, under any repository's name.
type Registry struct {
	*httptest.Server
	// Host is the address, with its port.
	Host string

	store *Store
	mu    sync.Mutex
	gate  Gate
	asked []string
}

// Gate sees each request first, and returns true if it has answered.
type Gate func(http.ResponseWriter, *http.Request) bool

// Serve starts a registry with TLS, until the test ends.
func (s *Store) Serve(t testing.TB) *Registry { return s.serve(t, (*httptest.Server).StartTLS) }

// ServePlain starts a registry without TLS, until the test ends.
func (s *Store) ServePlain(t testing.TB) *Registry { return s.serve(t, (*httptest.Server).Start) }

func (s *Store) serve(t testing.TB, start func(*httptest.Server)) *Registry {
	r := &Registry{store: s}
	r.Server = httptest.NewUnstartedServer(http.HandlerFunc(r.answer))
	r.Config.ErrorLog = log.New(io.Discard, "", 0)
	start(r.Server)
	t.Cleanup(r.Close)
	r.Host = r.Listener.Addr().String()
	return r
}

// Guard sets the gate.
func (r *Registry) Guard(gate Gate) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.gate = gate
}

// Asked returns the paths that have been requested.
func (r *Registry) Asked() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.asked)
}

// CA returns the certificate, which all servers of package httptest share.
func (r *Registry) CA() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: r.Certificate().Raw})
}

func (r *Registry) answer(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	r.asked = append(r.asked, request.URL.Path)
	gate := r.gate
	r.mu.Unlock()
	if gate != nil && gate(w, request) {
		return
	}
	name := path.Base(request.URL.Path)
	digest := cmp.Or(r.store.Tags[name], name)
	data, found := r.store.Blobs[digest]
	if !found {
		http.NotFound(w, request)
		return
	}
	w.Header().Set("Docker-Content-Digest", digest)
	_, _ = w.Write(data) // the client may hang up
}

// Password is a gate that asks for basic authentication. Its refusal repeats what it was sent, as some registries do.
func Password(user, password string) Gate {
	return func(w http.ResponseWriter, request *http.Request) bool {
		gotUser, gotPassword, _ := request.BasicAuth()
		if gotUser == user && gotPassword == password {
			return false
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
		http.Error(w, "refused "+gotPassword, http.StatusUnauthorized)
		return true
	}
}

// Auths returns an auth file with one login.
func Auths(scope, user, password string) string {
	auth := base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
	return fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, scope, auth)
}
