// Package kubectl reaches a live cluster by running oc or kubectl, never through
// a shell. That keeps every way of logging in working, and client-go out.
package kubectl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/secrets"
)

// Client runs the program against one cluster.
type Client struct {
	program, kubeconfig, cache string
	timeout                    time.Duration
}

// New finds the program. No call takes longer than timeout. Close the client when done.
func New(kubeconfig string, timeout time.Duration) (*Client, error) {
	if info, err := os.Stat(kubeconfig); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: there is no kubeconfig file here; give the admin's, such as auth/kubeconfig", kubeconfig)
	}
	program, err := exec.LookPath("oc")
	if err != nil {
		program, err = exec.LookPath("kubectl")
	}
	if err != nil {
		return nil, errors.New("neither oc nor kubectl is on the PATH; install one to reach a live cluster")
	}
	// A cache of its own keeps the program from writing to the home folder, or trusting a stale list of kinds.
	cache, err := os.MkdirTemp("", "bootstrap-render-")
	return &Client{program, kubeconfig, cache, timeout}, err
}

// Close removes the client's cache.
func (c *Client) Close() { _ = os.RemoveAll(c.cache) } // a leftover in the temporary folder does no harm

// Run returns the program's output. The error is the last line of its complaint.
func (c *Client) Run(ctx context.Context, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	command := exec.CommandContext(ctx, c.program, append([]string{"--kubeconfig=" + c.kubeconfig, "--cache-dir=" + c.cache}, args...)...)
	var complaint bytes.Buffer
	command.Stderr, command.WaitDelay = &complaint, time.Second
	out, err := command.Output()
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, errors.New("no answer in time")
	}
	text := strings.TrimSpace(complaint.String())
	if strings.Contains(text, "error loading config file") {
		return nil, fmt.Errorf("%s: %w", c.kubeconfig, ErrKubeconfig) // the complaint may quote the file
	}
	return nil, errors.New(secrets.Mask(cmp.Or(text[strings.LastIndexByte(text, '\n')+1:], err.Error())))
}

// ErrKubeconfig is wrapped by an error that waiting will not mend.
var ErrKubeconfig = errors.New("this is not a valid kubeconfig; copy it again")
