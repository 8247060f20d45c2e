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
	// scheme is set once the registry has answered.
	scheme string
	// tokenServer is the last challenge's parameters, or nil for basic authentication.
	tokenServer map[string]string
	// authorization is the header that is sent, and used says where the credentials behind it are from.
	authorization, used string
	// loggedIn is set once credentials have been accepted.
	loggedIn bool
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
	response, err := s.sendTo(ctx, s.pathOf(resource))
	if err == nil && s.wantsLogin(ctx, response) {
		response, err = s.logIn(ctx, resource, response)
	}
	if err != nil {
		return nil, s.explainError(err)
	}
	if response.StatusCode != http.StatusOK {
		discard(response)
		return nil, s.explainStatus(response, resource)
	}
	return response, nil
}

func (s *session) pathOf(resource string) string { return "/v2/" + s.path + "/" + resource }

func (s *session) sendTo(ctx context.Context, path string) (*http.Response, error) {
	if err := s.client.down[s.host]; err != nil {
		return nil, err
	}
	if s.scheme != "" {
		return s.sendOver(ctx, s.scheme, path)
	}
	response, err := s.sendOver(ctx, "https", path)
	if s.scheme == "" && s.client.opts.Insecure && !errors.As(err, new(*image.Error)) {
		// A server without TLS may answer a handshake with anything, or hang up.
		overTLS := err
		if response, err = s.sendOver(ctx, "http", path); s.scheme == "" {
			err = fmt.Errorf("over HTTPS, %s; over HTTP, %w", overTLS.Error(), err)
		}
	}
	if s.scheme == "" && ctx.Err() == nil {
		s.client.down[s.host] = err
	}
	return response, err
}

func speaksNoTLS(err error) bool {
	return errors.Is(err, http.ErrSchemeMismatch) || errors.As(err, new(tls.RecordHeaderError))
}

func (s *session) sendOver(ctx context.Context, scheme, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, scheme+"://"+apiHost(s.host)+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", string(manifestTypes)+",*/*")
	if s.authorization != "" {
		request.Header.Set("Authorization", s.authorization)
	}
	response, err := s.do(request)
	if err == nil || errors.As(err, new(elsewhereError)) {
		s.scheme = scheme
	}
	return response, err
}

// apiHost knows the one registry whose name is not its address.
func apiHost(host string) string {
	if host == dockerHub {
		return "registry-1.docker.io"
	}
	return host
}

func (s *session) explainError(err error) *image.Error {
	host := s.host
	if elsewhere := (elsewhereError{}); errors.As(err, &elsewhere) {
		host, err = s.sentOnTo(elsewhere.host), elsewhere.err
	}
	var known *image.Error
	switch {
	case errors.As(err, &known):
		return known
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return refusal(fmt.Sprintf("the certificate of %s is not trusted (%v)", host, err),
			"add its CA to the install's additionalTrustBundle or to "+systemCerts+"/"+s.host+
				"/ca.crt, or give --tls-verify=false")
	case speaksNoTLS(err):
		return refusal(host+" does not speak TLS", "give --tls-verify=false to allow plain HTTP")
	}
	return &image.Error{
		Failure: image.Unreachable,
		Cause:   fmt.Sprintf("%s cannot be reached (%v)", host, err),
		Remedy:  "check the host's name, the network and HTTPS_PROXY, or name a copy on disk",
	}
}

func (s *session) sentOnTo(host string) string {
	return host + " (where " + s.host + " sent the request)"
}

func (s *session) explainStatus(response *http.Response, resource string) *image.Error {
	status, host := response.StatusCode, s.host
	if last := response.Request.URL.Host; last != apiHost(s.host) {
		host = s.sentOnTo(last)
	}
	isStorage := host != s.host && response.Request.Response != nil
	cause := fmt.Sprintf("%s answered %d %s for %s/%s", host, status, http.StatusText(status), s.path, resource)
	switch {
	case isStorage: // it is sent no credentials
	case s.used == "":
		cause += ", with no credentials"
	default:
		cause += ", with the credentials from " + s.used
	}
	switch {
	case isTransient(status):
		cause += fmt.Sprintf(", %d times", maxAttempts)
		return &image.Error{Failure: image.Unreachable, Cause: cause, Remedy: "try again later"}
	case isStorage:
		return refusal(cause, "allow that host in the firewall and the proxy, or have the registry's storage checked")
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
