package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

const manifestTypes = types.OCIManifestSchema1 + "," + types.OCIImageIndex + "," +
	types.DockerManifestSchema2 + "," + types.DockerManifestList

// session is what has been learned of one repository at one registry.
type session struct {
	client     *Client
	repository string
	host, path string
	// plain is set once the registry has answered without TLS.
	plain bool
	// authorization is the header that is sent, and used says where the credentials behind it are from.
	authorization, used string
}

func (c *Client) session(repository string) *session {
	if c.sessions[repository] == nil {
		host, path, _ := strings.Cut(repository, "/")
		c.sessions[repository] = &session{client: c, repository: repository, host: host, path: path}
	}
	return c.sessions[repository]
}

// get returns an answer of 200 OK, or why there is none.
func (s *session) get(ctx context.Context, resource string) (*http.Response, *image.Error) {
	response, err := s.send(ctx, resource)
	if err == nil && s.isChallenge(response) {
		response, err = s.logIn(ctx, resource, response)
	}
	if err != nil {
		return nil, s.explainError(err)
	}
	if response.StatusCode != http.StatusOK {
		discard(response)
		return nil, s.explainStatus(response.StatusCode, resource)
	}
	return response, nil
}

func (s *session) send(ctx context.Context, resource string) (*http.Response, error) {
	if err := s.client.down[s.host]; err != nil {
		return nil, err
	}
	if s.plain {
		return s.sendOver(ctx, "http", resource)
	}
	response, err := s.sendOver(ctx, "https", resource)
	if speaksNoTLS(err) && s.client.opts.Insecure {
		s.plain = true
		return s.sendOver(ctx, "http", resource)
	}
	if err != nil && ctx.Err() == nil {
		s.client.down[s.host] = err
	}
	return response, err
}

func speaksNoTLS(err error) bool {
	return errors.Is(err, http.ErrSchemeMismatch) || errors.As(err, new(tls.RecordHeaderError))
}

func (s *session) sendOver(ctx context.Context, scheme, resource string) (*http.Response, error) {
	address := fmt.Sprintf("%s://%s/v2/%s/%s", scheme, apiHost(s.host), s.path, resource)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", string(manifestTypes)+",*/*")
	if s.authorization != "" {
		request.Header.Set("Authorization", s.authorization)
	}
	return s.client.do(request)
}

// apiHost knows the one registry whose name is not its address.
func apiHost(host string) string {
	if host == dockerHub {
		return "registry-1.docker.io"
	}
	return host
}

// isChallenge reports whether the registry itself, and no host that it redirects to, asks for credentials.
func (s *session) isChallenge(response *http.Response) bool {
	return response.StatusCode == http.StatusUnauthorized && response.Request.URL.Host == apiHost(s.host)
}

func (s *session) explainError(err error) *image.Error {
	var known *image.Error
	switch {
	case errors.As(err, &known):
		return known
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return refusal(fmt.Sprintf("the certificate of %s is not trusted (%v)", s.host, err),
			"add its CA to the install's additionalTrustBundle or to SSL_CERT_FILE, or give --tls-verify=false")
	case speaksNoTLS(err):
		return refusal(s.host+" does not speak TLS", "give --tls-verify=false to allow plain HTTP")
	}
	return &image.Error{
		Failure: image.Unreachable,
		Cause:   fmt.Sprintf("%s cannot be reached (%v)", s.host, err),
		Remedy:  "check the host's name, the network and HTTPS_PROXY, or name a copy on disk",
	}
}

func (s *session) explainStatus(status int, resource string) *image.Error {
	credentials := "no credentials"
	if s.used != "" {
		credentials = "the credentials from " + s.used
	}
	cause := fmt.Sprintf("%s answered %d %s for %s/%s, with %s",
		s.host, status, http.StatusText(status), s.path, resource, credentials)
	switch {
	case isTransient(status):
		cause += fmt.Sprintf(", %d times", maxAttempts)
		return &image.Error{Failure: image.Unreachable, Cause: cause, Remedy: "try again later"}
	case isDenial(status):
		return refusal(cause, "give --authfile with credentials that may pull from "+s.repository)
	}
	return refusal(cause, "check the pull spec, and that the image has been pushed or mirrored there")
}

func isDenial(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

func refusal(cause, remedy string) *image.Error {
	return &image.Error{Failure: image.Refused, Cause: cause, Remedy: remedy}
}
