package server

import (
	"cmp"
	"fmt"
	"log"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/builds"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options say what a [Handler] sends with a render, and to whom.
type Options struct {
	// Kubeconfig is the one with which nodes ask to join.
	Kubeconfig manifests.Blob
	// RegistryCAs is as in [Request].
	RegistryCAs []RegistryCA
	// ControlPlaneOnly gives out master and arbiter alone, as the bootstrap node's server does.
	ControlPlaneOnly bool
}

// Handler answers /config/POOL and /healthz as upstream's machine-config server does. It asks for no credentials, and
// its answers hold the pull secret and a kubeconfig.
//
// The zero value answers 503 until the first [Handler.Update]. Its methods may be called concurrently.
type Handler struct {
	// Log, if set, gets a line for each request for a config, and the reason for each refusal.
	Log *log.Logger

	current   atomic.Pointer[snapshot]
	routes    http.ServeMux
	routeOnce sync.Once
}

// snapshot is one render, ready to be sent. Each answer is made once, when it is first asked for.
type snapshot struct {
	rules            release.Rules
	apiServer        *manifests.APIServer
	controlPlaneOnly bool
	answers          map[answerKey]func() (*Answer, error)
}

type answerKey struct{ pool, spec string }

// Update switches to a render, which the caller must not change afterwards. Each request is answered wholly from one
// render. It returns warnings and notes.
//
// If a pool cannot be served, the error is a [finding.List], and the handler keeps the render that it had.
func (h *Handler) Update(result *render.Result, opts Options) (finding.List, error) {
	result = cmp.Or(result, &render.Result{})
	next := &snapshot{
		rules: release.Of(builds.Of(result)), apiServer: result.APIServer, controlPlaneOnly: opts.ControlPlaneOnly,
		answers: map[answerKey]func() (*Answer, error){},
	}
	var findings finding.List
	for _, pool := range result.Pools {
		if !next.givesOut(pool.Name) {
			continue
		}
		for _, spec := range servedSpecs(next.rules) {
			request := Request{Pool: pool.Name, Kubeconfig: opts.Kubeconfig, Spec: spec, RegistryCAs: opts.RegistryCAs}
			next.answers[answerKey{pool.Name, spec}] = sync.OnceValues(func() (*Answer, error) {
				return Ignition(result, request)
			})
		}
		answer, err := next.answers[answerKey{pool.Name, next.rules.IgnitionSpec()}]()
		if err != nil {
			return nil, err
		}
		findings = append(findings, answer.Findings...)
	}
	if len(next.answers) == 0 {
		return nil, finding.List{report.New(finding.CodeMissingInput, finding.Place{}, "there is no pool to serve",
			"give a render that has the pool master")}
	}
	h.current.Store(next)
	return findings, nil
}

func (s *snapshot) givesOut(pool string) bool {
	return !s.controlPlaneOnly || pool == "master" || pool == "arbiter" && s.rules.HasArbiter()
}

// ServeHTTP sends a body only with a config. A pool that it will not send gets 500, so that Ignition asks again.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Upstream's server has a ServeMux too, so both redirect the same untidy paths.
	h.routeOnce.Do(func() {
		h.routes.HandleFunc("/config/", h.send)
		h.routes.HandleFunc("/", h.send)
	})
	h.routes.ServeHTTP(w, r)
}

func (h *Handler) send(w http.ResponseWriter, r *http.Request) {
	status, config := h.answer(r)
	w.Header().Set("Content-Length", strconv.Itoa(len(config)))
	if config != nil {
		w.Header().Set("Content-Type", "application/json")
	}
	w.WriteHeader(status)
	if r.Method == http.MethodHead || config == nil {
		return
	}
	if _, err := w.Write(config); err != nil {
		h.logf("The config did not reach %q: %v", r.RemoteAddr, err)
	}
}

func (h *Handler) answer(r *http.Request) (status int, config []byte) {
	current := h.current.Load()
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		return http.StatusMethodNotAllowed, nil
	case current == nil:
		return http.StatusServiceUnavailable, nil
	case r.URL.Path == "/healthz":
		return http.StatusOK, nil
	case !strings.HasPrefix(r.URL.Path, "/config/"):
		return http.StatusNotFound, nil
	}
	pool, accept := path.Base(r.URL.Path), r.Header.Get("Accept")
	// diagnose looks for this line, which has the form of upstream's.
	h.logf("Pool %q requested by address:%q User-Agent:%q Accept-Header: %q", pool, r.RemoteAddr, r.UserAgent(), accept)
	status, config, err := current.config(pool, accept)
	if err != nil {
		h.logf("Answered %q with status %d: %v", r.RemoteAddr, status, err)
	}
	return status, config
}

func (s *snapshot) config(pool, accept string) (status int, config []byte, err error) {
	spec := negotiate(accept, s.rules)
	makeAnswer := s.answers[answerKey{pool, spec}]
	switch {
	case spec == "":
		return http.StatusBadRequest, nil, s.refuseSpec()
	case spec == unreachableSpec:
		return http.StatusInternalServerError, nil, s.refuseSpec()
	case !s.givesOut(pool):
		return http.StatusInternalServerError, nil, fmt.Errorf("refusing to serve bootstrap configuration to pool %q; "+
			"the cluster's own server will, once the control plane is up", pool)
	case makeAnswer == nil && s.controlPlaneOnly:
		return http.StatusNotFound, nil, missingPool(pool)
	case makeAnswer == nil:
		return http.StatusInternalServerError, nil, missingPool(pool)
	}
	answer, err := makeAnswer()
	if err != nil {
		return http.StatusInternalServerError, nil, err
	}
	return http.StatusOK, answer.Config, nil
}

func missingPool(name string) error {
	return fmt.Errorf("there is no pool %q in this render; correct the URL in the node's Ignition config, "+
		"or render again with that MachineConfigPool", name)
}

func (s *snapshot) refuseSpec() error {
	return fmt.Errorf("the server of release %s sends only the Ignition specs %s; "+
		"boot the node from an image of that release", s.rules.Name(), strings.Join(servedSpecs(s.rules), ", "))
}

func (h *Handler) logf(format string, args ...any) {
	if h.Log != nil {
		h.Log.Printf(format, args...)
	}
}
