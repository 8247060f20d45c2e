// Package live reads a running cluster's objects, and changes nothing there.
//
// It runs oc or kubectl, whichever is on the PATH.
package live

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/kubectl"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// How long an answer may take: most are small, and a few hold years of rendered configs or thousands of nodes.
const (
	smallTimeout = time.Minute
	largeTimeout = 15 * time.Minute
)

// Read fetches what the cluster's controllers render from, its nodes, and what it reports of their health.
// It fails, and returns nil, if the cluster cannot be reached. Whatever else cannot be read is named among the
// collection's findings, in a warning if a render needs it; a kind that the cluster lacks is no fault.
func Read(ctx context.Context, kubeconfig string) (*manifests.Collection, error) {
	client, err := kubectl.New(kubeconfig, largeTimeout)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	_, err = runSmall(ctx, client, "get", "--raw=/api")
	if err != nil {
		return nil, fmt.Errorf("cannot reach the cluster of %s: %w", kubeconfig, err)
	}
	c := &manifests.Collection{}
	addSmall(ctx, client, c)
	for _, r := range largeRequests() {
		addLarge(ctx, client, c, r)
	}
	return c, nil
}

func runSmall(ctx context.Context, client *kubectl.Client, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, smallTimeout)
	defer cancel()
	return client.Run(ctx, args...)
}

func addSmall(ctx context.Context, client *kubectl.Client, c *manifests.Collection) {
	requests := smallRequests()
	answers := make([][]byte, len(requests))
	errs := make([]error, len(requests))
	const atOnce = 4
	parallel.Limited(atOnce, len(requests), func(i int) {
		answers[i], errs[i] = runSmall(ctx, client, requests[i].args()...)
	})
	for i, r := range requests {
		if errs[i] != nil {
			reportUnread(c, r, errs[i])
			continue
		}
		addAnswer(c, r, bytes.NewReader(answers[i]))
	}
}

// addLarge reads an answer as it comes.
func addLarge(ctx context.Context, client *kubectl.Client, c *manifests.Collection, r request) {
	answer, out := io.Pipe()
	done := make(chan error)
	go func() {
		err := client.Stream(ctx, out, r.args()...)
		_ = out.Close() // closing a pipe never fails
		done <- err
	}()
	addAnswer(c, r, answer)
	_ = answer.Close() // this ends the program, if reading stopped early
	if err := <-done; err != nil {
		reportUnread(c, r, err)
	}
}

// addAnswer passes over an empty one, which says that the cluster has no such object.
func addAnswer(c *manifests.Collection, r request, answer io.Reader) {
	buffered := bufio.NewReader(answer)
	if _, err := buffered.Peek(1); err == nil {
		c.AddStream(r.name(), buffered)
	}
}

func reportUnread(c *manifests.Collection, r request, err error) {
	if strings.Contains(err.Error(), "doesn't have a resource type") {
		return
	}
	message := "could not be read, and is taken to be absent: " + err.Error()
	const remedy = "use a kubeconfig that may read it"
	at := finding.Place{File: r.name()}
	code := finding.CodeIncompleteInput
	if r.isStatus {
		code = finding.CodeSkippedFile
	}
	c.Findings = append(c.Findings, report.New(code, at, message, remedy))
}
