package registry

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

// logIn answers a challenge with each credential for the repository in turn, and returns the last answer.
// A personal login to a registry often cannot pull a release's images, where the install's pull secret can.
func (s *session) logIn(ctx context.Context, resource string, answer *http.Response) (*http.Response, error) {
	tokenServer := s.tokenServer
	credentials, err := s.client.opts.Keychain.find(s.repository)
	if err != nil {
		discard(answer)
		return nil, err
	}
	if len(credentials) == 0 && tokenServer != nil {
		credentials = []credential{{}} // a public image needs a token too
	}
	var tried []string
	for _, c := range credentials {
		discard(answer)
		tried = append(tried, c.origin)
		s.used = strings.Join(tried, " and from ")
		answer, err = s.sendAs(ctx, resource, c, tokenServer)
		if err != nil {
			return nil, err
		}
		if !isDenial(answer.StatusCode) && answer.StatusCode != http.StatusNotFound {
			s.used, s.loggedIn = c.origin, true
			break
		}
	}
	return answer, nil
}

// wantsLogin reports whether credentials may change an answer. Some registries hide a private repository behind 404,
// and say only at their root how to log in, which is where podman always asks.
func (s *session) wantsLogin(ctx context.Context, answer *http.Response) bool {
	switch {
	case answer.Request.URL.Host != apiHost(s.host): // storage gets no credentials
		return false
	case answer.StatusCode == http.StatusUnauthorized:
		s.tokenServer = bearerChallenge(answer.Header)
		return true
	case s.loggedIn || answer.StatusCode != http.StatusNotFound && !isDenial(answer.StatusCode):
		return false
	}
	if credentials, err := s.client.opts.Keychain.find(s.repository); err != nil || len(credentials) == 0 {
		return err != nil // the login reports it
	}
	s.authorization = ""
	root, err := s.sendTo(ctx, "/v2/")
	if err != nil {
		return false
	}
	discard(root)
	s.tokenServer = bearerChallenge(root.Header)
	return true
}

// bearerChallenge returns the parameters of a challenge to fetch a token, or nil if there is none.
func bearerChallenge(header http.Header) map[string]string {
	for _, challenge := range header.Values("WWW-Authenticate") {
		scheme, list, _ := strings.Cut(challenge, " ")
		// But for their separator, these are the parameters of a media type.
		_, parameters, err := mime.ParseMediaType("bearer;" + strings.ReplaceAll(list, ",", ";"))
		if strings.EqualFold(scheme, "bearer") && err == nil {
			return parameters
		}
	}
	return nil
}

// sendAs returns the registry's answer, or the token server's if that gives no token.
func (s *session) sendAs(
	ctx context.Context, resource string, c credential, tokenServer map[string]string,
) (*http.Response, error) {
	if tokenServer == nil {
		s.authorization = c.basic()
		return s.sendTo(ctx, s.pathOf(resource))
	}
	request, err := s.tokenRequest(ctx, c, tokenServer)
	if err != nil {
		return nil, err
	}
	response, err := s.do(request)
	if err != nil && request.URL.Host != apiHost(s.host) && !errors.As(err, new(elsewhereError)) {
		return nil, elsewhereError{request.URL.Host, err}
	}
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	token := readToken(response)
	if token == "" {
		return nil, refusal("the token server of "+s.host+" gave no token", "check that this host is a registry")
	}
	s.authorization = "Bearer " + token
	return s.sendTo(ctx, s.pathOf(resource))
}

func (c credential) basic() string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(c.user+":"+c.password))
}

func (s *session) tokenRequest(ctx context.Context, c credential, server map[string]string) (*http.Request, error) {
	realm, err := url.Parse(server["realm"])
	if err != nil || (realm.Scheme != "https" && !s.client.opts.Insecure) {
		return nil, refusal(s.host+" names a token server that has no https address",
			"give --tls-verify=false to send credentials over plain HTTP")
	}
	query := realm.Query()
	query.Set("service", server["service"])
	query.Set("scope", "repository:"+s.path+":pull")
	if c.identityToken != "" {
		return refreshRequest(ctx, realm, query, c.identityToken)
	}
	realm.RawQuery = query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, realm.String(), nil)
	if err == nil && c.user+c.password != "" {
		request.Header.Set("Authorization", c.basic())
	}
	return request, err
}

// refreshRequest trades an identity token for an access token, by OAuth 2.
func refreshRequest(ctx context.Context, realm *url.URL, form url.Values, token string) (*http.Request, error) {
	form.Set("grant_type", "refresh_token")
	form.Set("refresh_token", token)
	form.Set("client_id", "bootstrap-render")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, realm.String(), strings.NewReader(form.Encode()))
	if err == nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return request, err
}

// readToken returns "" if the answer holds no token.
func readToken(response *http.Response) string {
	var answer struct {
		Token       string `json:"token"`
		AccessToken string `json:"access_token"`
	}
	defer discard(response)
	data, err := image.ReadDocument(response.Body)
	if err != nil || json.Unmarshal(data, &answer) != nil {
		return ""
	}
	return cmp.Or(answer.Token, answer.AccessToken)
}
