package registry

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docker/docker-credential-helpers/client"
	"github.com/docker/docker-credential-helpers/credentials"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

const (
	dockerHub = "docker.io"
	// legacyAuthFile holds what the other files have under "auths".
	legacyAuthFile = ".dockercfg"
	// tokenUser is the user name by which a credential helper says that its secret is an identity token.
	tokenUser = "<token>"
)

// authFile is a containers-auth.json, a config.json of docker, or a pull secret.
type authFile struct {
	Auths       map[string]authEntry
	CredHelpers map[string]string
	CredsStore  string

	origin string
}

type authEntry struct{ Auth, Username, Password, IdentityToken string }

func readAuthFile(name string) (*authFile, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, doc.MaxSize))
	if err != nil {
		return nil, err
	}
	return parseAuthFile(data, name)
}

func parseAuthFile(data []byte, origin string) (*authFile, error) {
	// The parsers' own messages can quote a secret.
	malformed := errors.New(`it is not JSON of the form {"auths": {"HOST": {"auth": "BASE64"}}}`)
	text, problem := doc.Text(data)
	if problem != nil {
		return nil, malformed
	}
	file := &authFile{origin: origin}
	var err error
	if filepath.Base(origin) == legacyAuthFile {
		err = json.Unmarshal(text, &file.Auths)
	} else {
		err = json.Unmarshal(text, file)
	}
	if err != nil {
		return nil, malformed
	}
	return file, nil
}

func explainAuthFile(name string, err error) *image.Error {
	if wrapped := (*os.PathError)(nil); errors.As(err, &wrapped) {
		err = wrapped.Err
	}
	return refusal(fmt.Sprintf("the auth file %s cannot be read: %v", name, err),
		"give --authfile with a pull secret, or with a file that podman login wrote")
}

// find returns the file's credential for a repository, if it has one. A nil file has none.
func (f *authFile) find(repository string) ([]credential, error) {
	if f == nil {
		return nil, nil
	}
	host := hostOf(repository)
	if helper := f.CredHelpers[host]; helper != "" {
		return f.askHelper(helper, host)
	}
	for scope := repository; scope != "."; scope = path.Dir(scope) {
		for _, key := range slices.Sorted(maps.Keys(f.Auths)) {
			if entry := f.Auths[key]; scopeOf(key) == scope && entry != (authEntry{}) {
				return f.decode(key, entry)
			}
		}
	}
	if _, loggedIn := f.Auths[host]; loggedIn && f.CredsStore != "" {
		return f.askHelper(f.CredsStore, host)
	}
	return nil, nil
}

// scopeOf returns the host or namespace that a key stands for. Docker once wrote URLs, whose path means nothing.
func scopeOf(key string) string {
	if _, rest, isURL := strings.Cut(key, "://"); isURL {
		key = hostOf(rest)
	}
	if key == "index."+dockerHub {
		return dockerHub
	}
	return key
}

func (f *authFile) decode(key string, entry authEntry) ([]credential, error) {
	pair, err := base64.StdEncoding.DecodeString(entry.Auth)
	user, password, isPair := strings.Cut(string(pair), ":")
	if err != nil || (entry.Auth != "" && !isPair) {
		return nil, refusal(fmt.Sprintf("in %s, the auth of %q is not USER:PASSWORD in base64", f.origin, key),
			"log in again, or download the pull secret again")
	}
	return []credential{{
		user: cmp.Or(user, entry.Username), password: cmp.Or(password, entry.Password),
		identityToken: entry.IdentityToken, origin: f.origin,
	}}, nil
}

func (f *authFile) askHelper(name, host string) ([]credential, error) {
	program := "docker-credential-" + filepath.Base(name)
	answer, err := client.Get(client.NewShellProgramFunc(program), host)
	origin := program + ", which " + f.origin + " names"
	switch {
	case credentials.IsErrCredentialsNotFound(err):
		return nil, nil
	case err != nil: // the error quotes the helper's output
		return nil, refusal(origin+", failed for "+host, "install or unlock it, or give --authfile")
	case answer.Username == tokenUser:
		return []credential{{identityToken: answer.Secret, origin: origin}}, nil
	}
	return []credential{{user: answer.Username, password: answer.Secret, origin: origin}}, nil
}
