package nodes

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/kubectl"
)

// untilDone goes round until no node is pending, or the time is up. The error is why it stopped early.
func (r *run) untilDone(ctx context.Context) error {
	if _, err := r.waitForAPI(ctx); err != nil {
		return err
	}
	deadline := time.Now().Add(r.NodeWait)
	grace := r.APIWait
	announced := 0
	for {
		asked := time.Now()
		if obstacle := r.round(ctx); obstacle != nil {
			away, err := r.waitForAPI(ctx)
			if err != nil {
				return err
			}
			// A server that is starting forbids everything until it has read its roles.
			if away == 0 && hasCode(obstacle, http.StatusForbidden) {
				return fmt.Errorf("%w; use a kubeconfig that may list and patch nodes", obstacle)
			}
			// Time that the API is away is not the nodes' fault.
			away = min(away, grace)
			deadline = deadline.Add(away)
			grace -= away
		}
		left := r.pending()
		if len(left) == 0 || !asked.Before(deadline) {
			return nil
		}
		if len(left) != announced {
			announced = len(left)
			r.say("waiting for %d of %d nodes, such as %s", len(left), len(r.wanted), r.wanted[left[0]].Name)
		}
		if err := sleepUntil(ctx, asked.Add(askEvery)); err != nil {
			return err
		}
	}
}

// waitForAPI returns how long the API was away. It asks at least once.
func (r *run) waitForAPI(ctx context.Context) (time.Duration, error) {
	start := time.Now()
	for asked := start; ; asked = time.Now() {
		const answerTime = 5 * time.Second
		one, cancel := context.WithTimeout(ctx, answerTime)
		_, err := r.api.Get(one, "/readyz")
		cancel()
		switch {
		case err == nil && asked.Equal(start):
			return 0, nil
		case err == nil:
			r.say("the API is ready")
			return time.Since(start), nil
		case hasCode(err, http.StatusUnauthorized):
			return 0, errors.New("the API refuses the kubeconfig's credentials; " +
				"log in again, or use the installer's auth/kubeconfig")
		case isCredentialFault(err):
			return 0, fmt.Errorf("%w; use this cluster's own kubeconfig", err)
		case time.Since(start) >= r.APIWait:
			return 0, fmt.Errorf("the API was not ready within %s: %w; "+
				"check the kubeconfig's server address, or allow more time", r.APIWait, err)
		case asked.Equal(start):
			r.say("waiting up to %s for the API", r.APIWait)
		}
		if err := sleepUntil(ctx, asked.Add(askEvery)); err != nil {
			return 0, err
		}
	}
}

func hasCode(err error, code int) bool {
	var status *kubectl.StatusError
	return errors.As(err, &status) && status.Code == code
}

// isCredentialFault knows the proxy's words for a server that the kubeconfig does not trust,
// and for a login plugin that fails.
func isCredentialFault(err error) bool {
	return strings.Contains(err.Error(), "signed by unknown authority") ||
		strings.Contains(err.Error(), "getting credentials")
}

func sleepUntil(ctx context.Context, moment time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(moment)):
		return nil
	}
}
