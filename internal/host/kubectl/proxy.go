package kubectl

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// Proxy is the program running as a proxy to the API, on a socket that only this user can reach.
// One process then serves any number of requests, and each answer has its status code.
type Proxy struct {
	process *exec.Cmd
	stop    context.CancelFunc
	client  *http.Client
}

// StatusError is an answer other than success.
type StatusError struct {
	Code    int
	Message string
}

func (e *StatusError) Error() string { return e.Message }

// Proxy starts the proxy, which needs no answer from the cluster. Close it before the client.
func (c *Client) Proxy(ctx context.Context) (*Proxy, error) {
	socket := filepath.Join(c.cache, "api")
	ctx, stop := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, c.program, "--kubeconfig="+c.kubeconfig, "proxy", "--unix-socket="+socket)
	var complaint bytes.Buffer
	process.Stderr = &complaint
	process.WaitDelay = time.Second
	dieWithParent(process)
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		stop()
		return nil, err
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	const mostAtOnce = 32
	transport := &http.Transport{DialContext: dial, MaxIdleConnsPerHost: mostAtOnce}
	p := &Proxy{process, stop, &http.Client{Transport: transport, Timeout: c.timeout}}
	// The program prints one line once it listens, or else ends.
	late := time.AfterFunc(c.timeout, stop)
	defer late.Stop()
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		p.Close()
		return nil, c.failure(complaint.String(), errors.New("the proxy did not start"))
	}
	return p, nil
}

// Close ends the process.
func (p *Proxy) Close() {
	p.client.CloseIdleConnections()
	p.stop()
	_ = p.process.Wait() // it was killed
}

// Get returns the answer at a path of the API. A refusal is a [*StatusError].
func (p *Proxy) Get(ctx context.Context, path string) ([]byte, error) {
	return p.do(ctx, http.MethodGet, path, nil)
}

// Patch sends a JSON merge patch. A refusal is a [*StatusError].
func (p *Proxy) Patch(ctx context.Context, path string, patch []byte) error {
	_, err := p.do(ctx, http.MethodPatch, path, patch)
	return err
}

func (p *Proxy) do(ctx context.Context, method, path string, patch []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost"+path, bytes.NewReader(patch))
	if err != nil {
		return nil, err
	}
	if patch != nil {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := p.client.Do(request)
	if os.IsTimeout(err) {
		return nil, errors.New("no answer in time")
	}
	if err != nil {
		return nil, errors.Unwrap(err) // without the made-up URL
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode == http.StatusOK {
		return body, err
	}
	// The API explains itself in a Status object, and the proxy in plain text.
	var status struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(body, &status)
	message := cmp.Or(status.Message, lastLine(string(body)), response.Status)
	return nil, &StatusError{response.StatusCode, secrets.Mask(message)}
}
