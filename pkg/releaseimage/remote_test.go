package releaseimage_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

const password = "open-sesame"

func answering(status int) oci.Gate {
	return func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		return true
	}
}

func TestOnlyTransientAnswersAreRetried(t *testing.T) {
	for status, requests := range map[int]int{401: 1, 403: 1, 404: 1, 429: 5, 500: 5, 503: 5} {
		s := newScene(t)
		s.registry.Guard(answering(status))
		s.refused(s.byDigest(), fmt.Sprint(s.registry.Host, " answered ", status), "with no credentials")
		if got := len(s.registry.Asked()); got != requests {
			t.Errorf("%d: %d requests", status, got)
		}
	}
	s := newScene(t)
	var count atomic.Int32
	s.registry.Guard(func(w http.ResponseWriter, r *http.Request) bool {
		return count.Add(1)%3 != 0 && answering(http.StatusBadGateway)(w, r)
	})
	s.load(s.byTag())
}

func TestCredentialsComeFromEachPlace(t *testing.T) {
	const helper = "#!/bin/sh\necho '{\"Username\": \"me\", \"Secret\": \"" + password + "\"}'\n"
	for name, put := range map[string]func(s *scene, auths string){
		"named":       func(s *scene, auths string) { s.opts.AuthFile = s.write("named.json", auths) },
		"variable":    func(s *scene, auths string) { s.Setenv("REGISTRY_AUTH_FILE", s.write("v.json", auths)) },
		"podman":      func(s *scene, auths string) { s.write("run/containers/auth.json", auths) },
		"config":      func(s *scene, auths string) { s.write(".config/containers/auth.json", auths) },
		"docker":      func(s *scene, auths string) { s.write(".docker/config.json", auths) },
		"pull secret": func(s *scene, auths string) { s.opts.Input.PullSecret.Data = []byte(auths) },
		"after a login that may not pull": func(s *scene, auths string) {
			s.write(".docker/config.json", oci.Auths(s.registry.Host, "me", "personal"))
			s.opts.Input.PullSecret.Data = []byte(auths)
		},
		"helper": func(s *scene, _ string) {
			s.must(os.Chmod(s.write("docker-credential-mock", helper), 0o755))
			s.Setenv("PATH", s.home)
			s.write(".docker/config.json", fmt.Sprintf(`{"credHelpers": {%q: "mock"}}`, s.registry.Host))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.registry.Guard(oci.Password("me", password))
			put(s, oci.Auths(s.registry.Host, "me", password))
			s.load(s.byTag())
			for name, file := range fixture.Load(s.opts.CacheDir) {
				assertNoPassword(t, name+string(file.Data))
			}
		})
	}
}

func assertNoPassword(t *testing.T, text string) {
	t.Helper()
	encoded := base64.StdEncoding.EncodeToString([]byte("me:" + password))
	if strings.Contains(text, password) || strings.Contains(text, encoded) {
		t.Errorf("the password is in: %.300s", text)
	}
}

func TestARefusalNamesTheCredentialsAndDoesNotShowThem(t *testing.T) {
	s := newScene(t)
	s.registry.Guard(oci.Password("me", "another"))
	auths := oci.Auths(s.registry.Host, "me", password)
	s.opts.Input.PullSecret = manifests.Blob{Data: []byte(auths), From: finding.Place{File: "secret.yaml"}}
	assertNoPassword(t, s.refused(s.byTag(), s.registry.Host+" answered 401", "from the pull secret in secret.yaml"))

	s.opts.Input.PullSecret.Data = []byte(oci.Auths(s.registry.Host, "me", "another"))
	s.opts.AuthFile = s.write("named.json", auths)
	assertNoPassword(t, s.refused(s.byTag(), "401", "credentials from "+s.opts.AuthFile))
	s.write("named.json", password)
	assertNoPassword(t, s.refused(s.byTag(), "named.json cannot be read"))
	s.write("named.json", fmt.Sprintf(`{"auths": {%q: {"auth": "me:%s"}}}`, s.registry.Host, password))
	assertNoPassword(t, s.refused(s.byTag(), "USER:PASSWORD in base64"))
	s.opts.AuthFile = filepath.Join(s.home, "absent.json")
	s.refused(s.byTag(), "absent.json cannot be read")
}

// tokenGate is a registry like Quay: it has a token server, and redirects blobs to storage.
func tokenGate(registry, storage *oci.Registry, mayPull func(*http.Request) bool) oci.Gate {
	return func(w http.ResponseWriter, r *http.Request) bool {
		isAsked := r.FormValue("service") == "a registry" && strings.HasSuffix(r.FormValue("scope"), ":pull")
		switch {
		case r.URL.Path == "/token" && isAsked && mayPull(r):
			_, _ = fmt.Fprint(w, `{"token": "granted"}`)
		case r.Header.Get("Authorization") != "Bearer granted":
			challenge := `Bearer realm="%s/token",service="a registry",scope="repository:a:pull,push"`
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(challenge, registry.URL))
			w.WriteHeader(http.StatusUnauthorized)
		case strings.Contains(r.URL.Path, "/blobs/"):
			http.Redirect(w, r, storage.URL+r.URL.Path+"?signature="+password, http.StatusFound)
		default:
			return false
		}
		return true
	}
}

func TestTokensAndRedirects(t *testing.T) {
	for auths, mayPull := range map[string]func(*http.Request) bool{
		`{}`: func(r *http.Request) bool { return r.Header.Get("Authorization") == "" },
		oci.Auths("HOST", "me", password): func(r *http.Request) bool {
			_, got, _ := r.BasicAuth()
			return got == password
		},
		`{"auths": {"HOST": {"identitytoken": "id"}}}`: func(r *http.Request) bool {
			return r.PostFormValue("refresh_token") == "id"
		},
	} {
		s := newScene(t)
		storage := s.Serve(t)
		storage.Guard(func(w http.ResponseWriter, r *http.Request) bool {
			return r.Header.Get("Authorization") != "" && answering(http.StatusBadRequest)(w, r)
		})
		s.opts.AuthFile = s.write("auth.json", strings.Replace(auths, "HOST", s.registry.Host, 1))
		s.registry.Guard(tokenGate(s.registry, storage, func(*http.Request) bool { return false }))
		s.refused(s.byTag(), "401")
		s.registry.Guard(tokenGate(s.registry, storage, mayPull))
		s.load(s.byTag())

		storage.Close()
		s.opts.CacheDir = t.TempDir()
		assertNoPassword(t, s.refused(s.byTag(), "cannot be reached"))
	}
}

func TestTLSIsRequiredUnlessWaived(t *testing.T) {
	s := newScene(t)
	s.opts.Input = nil
	plain := s.ServePlain(t).Host + "/ocp/release@" + s.digest
	s.refused(s.byDigest(), "is not trusted", "--tls-verify=false")
	s.refused(plain, "does not speak TLS", "--tls-verify=false")
	s.opts.Insecure = true
	s.load(plain) // its operator's image is at the registry with TLS
}

func TestMirrorSetsAreHonoured(t *testing.T) {
	s := newScene(t)
	s.opts.CacheDir = t.TempDir()
	empty, mirror := oci.NewStore().Serve(t), s.Serve(t)
	mirrors := []manifests.Mirrors{{
		Source: s.registry.Host + "/ocp", Mirrors: []string{empty.Host + "/a", mirror.Host + "/b"},
	}}
	s.opts.Input.MirrorSets = make([]manifests.MirrorSet, 1)
	spec := &s.opts.Input.MirrorSets[0].Spec
	spec.RepositoryDigestMirrors = mirrors
	if got := s.load(s.byDigest()).Payload.Image; got != s.byDigest() || len(s.registry.Asked()) > 0 {
		t.Errorf("got %s, and asked the source for %v", got, s.registry.Asked())
	}
	if got := mirror.Asked()[0]; got != "/v2/b/release/manifests/"+s.digest {
		t.Errorf("asked the mirror for %s", got)
	}

	s.load(s.byTag())
	if len(s.registry.Asked()) != 1 {
		t.Errorf("want the tag from the source, but asked it for %v", s.registry.Asked())
	}
	mirrors[0].MirrorSourcePolicy = "NeverContactSource"
	s.opts.CacheDir = t.TempDir()
	s.load(s.byTag(), finding.CodeUnconfirmedTag)
	spec.ImageTagMirrors = mirrors
	s.load(s.byTag())

	mirror.Close()
	s.opts.CacheDir = t.TempDir()
	s.refused(s.byDigest(), empty.Host+" answered 404", mirror.Host+" cannot be reached")
	if len(s.registry.Asked()) != 1 {
		t.Errorf("a blocked source was asked for %v", s.registry.Asked()[1:])
	}
}
