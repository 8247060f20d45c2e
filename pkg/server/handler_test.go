package server_test

import (
	"bytes"
	"crypto/tls"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func rendered(name string) *render.Result {
	in := orExit(manifests.Read(os.DirFS(fixture.PayloadDir("4.20")), fixture.Assets(name)))
	return orExit(render.Render(in, render.Options{}))
}

func serving(result *render.Result, opts server.Options) *server.Handler {
	handler := new(server.Handler)
	opts.Kubeconfig = request("").Kubeconfig
	_ = orExit(handler.Update(result, opts))
	return handler
}

func ask(handler http.Handler, method, path, spec string) *httptest.ResponseRecorder {
	r, answer := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	r.Header.Set("Accept", "application/vnd.coreos.ignition+json;version="+spec)
	handler.ServeHTTP(answer, r)
	return answer
}

func TestStatuses(t *testing.T) {
	result := rendered("plain")
	anyPool, bootstrap := serving(result, server.Options{}), serving(result, server.Options{ControlPlaneOnly: true})
	for line, want := range map[string][2]int{
		"GET /config/master 3.2.0": {200, 200}, "GET /config/a/master/ 3.2.0": {200, 200},
		"GET /config/worker 3.2.0": {200, 500}, "GET /config/arbiter 3.2.0": {500, 404},
		"GET /config/other 3.2.0": {500, 500}, "GET /config/other 4.0.0": {400, 400},
		"PUT /config/master 3.2.0": {405, 405}, "GET /healthz -": {200, 200}, "POST /healthz -": {405, 405},
		"GET /healthz/ -": {404, 404}, "HEAD / -": {404, 404}, "GET /config/master 3.0.0": {500, 500},
	} {
		words := strings.Fields(line)
		for i, handler := range []*server.Handler{anyPool, bootstrap} {
			got := ask(handler, words[0], words[1], words[2])
			hasConfig := got.Code == http.StatusOK && words[1] != "/healthz"
			if got.Code != want[i] || got.Body.Len() > 0 != hasConfig {
				t.Errorf("%s: want %d, got %d with %d bytes", line, want[i], got.Code, got.Body.Len())
			}
		}
	}
	if got := ask(new(server.Handler), "GET", "/healthz", "").Code; got != http.StatusServiceUnavailable {
		t.Errorf("with no render, got %d", got)
	}
}

func TestAnswerHeadAndLog(t *testing.T) {
	result := rendered("plain")
	handler := serving(result, server.Options{})
	var said strings.Builder
	handler.Log = log.New(&said, "", 0)
	want := orExit(server.Ignition(result, request("3.3.0"))).Config
	if got := ask(handler, "GET", "/config/master", "3.3.0"); !bytes.Equal(got.Body.Bytes(), want) {
		t.Errorf("got %.100s", got.Body)
	}
	head := ask(handler, "HEAD", "/config/master", "3.3.0")
	if head.Body.Len() > 0 || head.Header().Get("Content-Length") != strconv.Itoa(len(want)) ||
		head.Header().Get("Content-Type") != "application/json" {
		t.Errorf("HEAD gives %v and %d bytes", head.Header(), head.Body.Len())
	}
	ask(handler, "GET", "/config/a%0Ab", "3.3.0")
	lines := strings.Split(strings.TrimSpace(said.String()), "\n")
	const first = `Pool "master" requested by address:"192.0.2.1:1234" User-Agent:`
	if len(lines) != 4 || !strings.HasPrefix(lines[0], first) {
		t.Errorf("the log is:\n%s", &said)
	}
}

func TestEachAnswerIsOfOneRender(t *testing.T) {
	results := []*render.Result{rendered("plain"), rendered("fips")}
	var whole []string
	for _, result := range results {
		whole = append(whole, string(orExit(server.Ignition(result, request("3.2.0"))).Config))
	}
	handler, opts := serving(results[0], server.Options{}), server.Options{Kubeconfig: request("").Kubeconfig}
	var clients sync.WaitGroup
	for i := range 20 {
		clients.Go(func() {
			if got := ask(handler, "GET", "/config/master", "3.2.0").Body.String(); !slices.Contains(whole, got) {
				t.Errorf("got %.100s", got)
			}
		})
		_ = orExit(handler.Update(results[i%2], opts))
	}
	clients.Wait()
	_, noPools := handler.Update(nil, opts)
	_, noKubeconfig := handler.Update(results[0], server.Options{})
	kept := ask(handler, "GET", "/config/master", "3.2.0").Body.String()
	if noPools == nil || noKubeconfig == nil || kept != whole[1] {
		t.Errorf("a bad update was taken: %v, %v", noPools, noKubeconfig)
	}
}

func TestTLSFollowsTheProfile(t *testing.T) {
	for name, want := range map[string]uint16{"plain": tls.VersionTLS12, "tls-modern": tls.VersionTLS13} {
		config := serving(rendered(name), server.Options{}).TLSConfig()
		if config.MinVersion != want || len(config.CipherSuites) == 0 ||
			slices.Contains(config.CipherSuites, tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA) {
			t.Errorf("%s: version %x, ciphers %x", name, config.MinVersion, config.CipherSuites)
		}
	}
}
