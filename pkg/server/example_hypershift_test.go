package server_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// provider gives the node pools of one hosted cluster their Ignition configs.
type provider struct {
	// cluster has all but a node pool's own config. Its payload and the templates are loaded once for a release.
	cluster    manifests.NodePool
	templates  *templates.Set
	kubeconfig manifests.Blob
	// handlers has a *server.Handler for each token.
	handlers sync.Map
}

// reconcile renders a node pool's config, and serves it to whoever has the token.
func (p *provider) reconcile(token, config string) (name string, err error) {
	pool := p.cluster
	pool.Config = config
	in, err := manifests.ReadNodePool(pool)
	if err != nil {
		return "", err
	}
	result, err := render.Render(in, render.Options{Templates: p.templates})
	if err != nil {
		return "", err
	}
	handler := new(server.Handler)
	if _, err := handler.Update(result, server.Options{Kubeconfig: p.kubeconfig, ControlPlaneOnly: true}); err != nil {
		return "", err
	}
	p.handlers.Store(token, handler)
	return result.Pool("master").Config.Name, nil
}

// ServeHTTP answers from the pool named master, under which HyperShift renders its workers.
func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handler, isKnown := p.handlers.Load(r.Header.Get("Authorization"))
	if !isKnown {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	r = r.Clone(r.Context())
	r.URL.Path = "/config/master"
	handler.(*server.Handler).ServeHTTP(w, r)
}

// A whole ignition provider for HyperShift: one release, many node pools, and no program to run.
func ExampleHandler_hyperShift() {
	// A real provider gets these two from releaseimage.Load.
	payload := orExit(manifests.ReadPayload(os.DirFS("../../testdata/conformance/releases/4.20")))
	set := orExit(templates.Load(os.DirFS("../../testdata/conformance/templates")))

	// It gets the rest from the control plane's namespace.
	serverConfig := map[string]string{}
	for _, file := range orExit(filepath.Glob("../../examples/hosted-cluster/*")) {
		serverConfig[filepath.Base(file)] = string(orExit(os.ReadFile(file)))
	}
	pullSecret := []byte(`{"auths":{}}`)
	p := &provider{
		cluster:    manifests.NodePool{Payload: *payload, ServerConfig: serverConfig, PullSecret: pullSecret},
		templates:  set,
		kubeconfig: manifests.Blob{Data: orExit(os.ReadFile("../../examples/node-kubeconfig"))},
	}

	chrony := string(orExit(os.ReadFile("../../examples/50-worker-chrony.yaml")))
	fmt.Println(orExit(p.reconcile("Bearer first", "")))
	fmt.Println(orExit(p.reconcile("Bearer second", chrony)))

	for _, token := range []string{"Bearer second", "Bearer stolen"} {
		request, answer := httptest.NewRequest(http.MethodGet, "/ignition", nil), httptest.NewRecorder()
		request.Header.Set("Authorization", token)
		request.Header.Set("Accept", "application/vnd.coreos.ignition+json;version=3.2.0")
		p.ServeHTTP(answer, request)
		fmt.Println(answer.Code, json.Valid(answer.Body.Bytes()))
	}
	// Output:
	// rendered-master-761619e67c09c34a2d0abf94a1a5533e
	// rendered-master-c10e67aadcdd7b4ecc5da62c55f76bd0
	// 200 true
	// 401 false
}

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
