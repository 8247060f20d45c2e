// Package registry pulls from container registries, through mirrors and with the user's credentials.
//
// It makes its own requests. go-containerregistry's client links Docker's
// config packages, refuses a token server at a private address, which is where
// a disconnected install's mirror is, and drops TLS for such addresses unasked.
package registry

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	connectTimeout = 10 * time.Second
	stallTimeout   = time.Minute
	maxRedirects   = 10

	maxAttempts  = 5
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 30 * time.Second
)

// Options say how to reach registries. The proxy comes from the environment.
type Options struct {
	Keychain *Keychain
	Mirrors  []Mirror
	// TrustBundles are PEM certificates, trusted along with the system's.
	TrustBundles [][]byte
	// Insecure accepts any certificate, and plain HTTP.
	Insecure bool
}

// Client pulls from registries. It is not safe for concurrent use.
type Client struct {
	opts Options
	// transports has one for each registry, since each may have certificates of its own.
	transports map[string]*http.Transport
	sessions   map[string]*session
	// down remembers the hosts that gave no answer, so that each costs one timeout.
	down map[string]error
}

// NewClient returns a client, and contacts nothing.
func NewClient(opts Options) *Client {
	return &Client{
		opts: opts, transports: map[string]*http.Transport{}, sessions: map[string]*session{}, down: map[string]error{},
	}
}

// Close closes the client's connections.
func (c *Client) Close() {
	for _, transport := range c.transports {
		transport.CloseIdleConnections()
	}
}

// httpFor returns the client for a registry, its token server and its storage.
func (c *Client) httpFor(registry string) (*http.Client, error) {
	if c.transports[registry] == nil {
		config, err := c.tlsFor(registry)
		if err != nil {
			return nil, err
		}
		c.transports[registry] = &http.Transport{
			Proxy: http.ProxyFromEnvironment, DialContext: dial, TLSClientConfig: config,
			DisableCompression: true, // a digest covers the bytes as they are stored
		}
	}
	return &http.Client{Transport: c.transports[registry], CheckRedirect: checkRedirect}, nil
}

// checkRedirect keeps credentials from the storage that a registry redirects to, even in its own domain.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= maxRedirects {
		return errors.New("too many redirects")
	}
	if first := earlier[0]; !sameOrigin(next.URL, first.URL) {
		if first.Method != http.MethodGet {
			return http.ErrUseLastResponse // the body holds a credential
		}
		next.Header.Del("Authorization")
	}
	return nil
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && a.Host == b.Host }

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatientConn{conn}, nil
}

// impatientConn gives up on a peer that goes silent, and lets a slow download take as long as it needs.
type impatientConn struct{ net.Conn }

func (c impatientConn) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(stallTimeout)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

// do sends a request, and again after a wait while the answer is 429 or 5xx.
func (s *session) do(request *http.Request) (*http.Response, error) {
	client, err := s.client.httpFor(s.host)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "bootstrap-render")
	for attempt := 1; ; attempt++ {
		response, err := client.Do(request)
		if wrapped := (*url.Error)(nil); errors.As(err, &wrapped) {
			return nil, withoutURL(wrapped, request.URL)
		}
		if err != nil || !isTransient(response.StatusCode) || attempt == maxAttempts {
			return response, err
		}
		discard(response)
		select {
		case <-request.Context().Done():
			return nil, request.Context().Err()
		case <-time.After(backoff(attempt, response.Header)):
		}
		if request.GetBody != nil {
			request.Body, _ = request.GetBody() // a body in memory always opens
		}
	}
}

// elsewhereError is a failure at a host that the registry sent us on to, for a token or for its storage.
type elsewhereError struct {
	host string
	err  error
}

func (e elsewhereError) Error() string { return e.host + ": " + e.err.Error() }

// withoutURL keeps only the host of a redirect, whose URL is signed, and so a credential.
func withoutURL(failure *url.Error, asked *url.URL) error {
	if last, err := url.Parse(failure.URL); err == nil && last.Host != "" && last.Host != asked.Host {
		return elsewhereError{last.Host, failure.Err}
	}
	return failure.Err
}

func isTransient(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func backoff(attempt int, header http.Header) time.Duration {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, maxBackoff)
	}
	return firstBackoff << (attempt - 1)
}

// discard drops an answer unread: an error's body may repeat the credentials that were sent.
func discard(response *http.Response) { _ = response.Body.Close() }
