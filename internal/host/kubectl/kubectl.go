// Package kubectl reaches a live cluster by running oc or kubectl, never through
// a shell. That keeps every way of logging in working, and client-go out.
package kubectl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// Client runs the program against one cluster.
type Client struct {
	program, kubeconfig, cache string
	// kubeconfigName is the path that the user gave.
	kubeconfigName string
	timeout        time.Duration
}

// New finds the program. No call takes longer than timeout. Close the client when done.
func New(kubeconfig string, timeout time.Duration) (*Client, error) {
	info, err := os.Stat(kubeconfig)
	isPipe := err == nil && info.Mode()&os.ModeNamedPipe != 0
	if err != nil || (!isPipe && !info.Mode().IsRegular()) {
		const remedy = "give the admin's, such as auth/kubeconfig"
		return nil, fmt.Errorf("%s: there is no kubeconfig file here; %s", kubeconfig, remedy)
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
	if err != nil {
		return nil, err
	}
	c := &Client{program: program, kubeconfig: kubeconfig, cache: cache, kubeconfigName: kubeconfig, timeout: timeout}
	if !isPipe {
		return c, nil
	}
	err = c.copyKubeconfig()
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// copyKubeconfig saves a pipe's content in the cache, which only its owner can read: the program runs many times.
func (c *Client) copyKubeconfig() error {
	pipe, err := os.Open(c.kubeconfig)
	if err != nil {
		return err
	}
	defer func() { _ = pipe.Close() }() // it was only read
	const largest = 16 << 20
	data, err := io.ReadAll(io.LimitReader(pipe, largest+1))
	if err != nil {
		return err
	}
	if len(data) > largest {
		return fmt.Errorf("%s: %w", c.kubeconfigName, ErrKubeconfig)
	}
	c.kubeconfig = filepath.Join(c.cache, "kubeconfig")
	return os.WriteFile(c.kubeconfig, data, 0o600)
}

// Close removes the client's cache.
func (c *Client) Close() { _ = os.RemoveAll(c.cache) } // a leftover in the temporary folder does no harm

// Run returns the program's output. The error is the last line of its complaint.
func (c *Client) Run(ctx context.Context, args ...string) ([]byte, error) {
	var out bytes.Buffer
	if err := c.Stream(ctx, &out, args...); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// Stream is Run for output that is too large to hold: it is written to out as it comes.
func (c *Client) Stream(ctx context.Context, out io.Writer, args ...string) error {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	args = append([]string{"--kubeconfig=" + c.kubeconfig, "--cache-dir=" + c.cache}, args...)
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, c.program, args...)
	command.Stdout = out
	command.Stderr = &complaint
	command.WaitDelay = time.Second
	err := command.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return errors.New("no answer in time")
	}
	return c.failure(complaint.String(), err)
}

// failure words the program's complaint as an error, or returns err if it made none.
func (c *Client) failure(complaint string, err error) error {
	if strings.Contains(complaint, "error loading config file") {
		return fmt.Errorf("%s: %w", c.kubeconfigName, ErrKubeconfig) // the complaint may quote the file
	}
	if line := lastLine(complaint); line != "" {
		return errors.New(secrets.Mask(line))
	}
	return err
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// ErrKubeconfig is wrapped by an error that waiting will not mend.
var ErrKubeconfig = errors.New("this is not a valid kubeconfig; copy it again")
