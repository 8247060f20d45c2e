package registry

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// credential is one login. Only its origin may be printed.
type credential struct {
	user, password, identityToken string
	origin                        string
}

// Keychain finds the credentials for a repository.
type Keychain struct {
	// named is the file that the user named, or nil.
	named      *authFile
	pullSecret *authFile
}

// NewKeychain reads the auth file at path, if that is not empty. The pull secret
// may be empty or malformed, and then has no credentials; origin is what messages call it.
func NewKeychain(path string, pullSecret []byte, origin string) (*Keychain, error) {
	secret, _ := parseAuthFile(pullSecret, origin) // its reader reports a malformed one
	if secret != nil {
		// A pull secret may come from somebody else's dump, and must not choose programs to run.
		secret.CredHelpers, secret.CredsStore = nil, ""
	}
	if path == "" {
		return &Keychain{pullSecret: secret}, nil
	}
	named, err := readAuthFile(path)
	if err != nil {
		return nil, explainAuthFile(path, err)
	}
	return &Keychain{named: named, pullSecret: secret}, nil
}

// find returns the credentials to try, in order: the named file's alone if it has any,
// and otherwise those of podman's and docker's files if none is named, then the pull secret's.
func (k *Keychain) find(repository string) ([]credential, error) {
	found, err := k.named.find(repository)
	if err != nil || len(found) > 0 {
		return found, err
	}
	var files []*authFile
	if k.named == nil {
		files, err = usualAuthFiles()
		if err != nil {
			return nil, err
		}
	}
	for _, file := range append(files, k.pullSecret) {
		more, err := file.find(repository)
		if err != nil {
			return nil, err
		}
		for _, c := range more {
			if !slices.ContainsFunc(found, c.isSameLogin) {
				found = append(found, c)
			}
		}
	}
	return found, nil
}

func (c credential) isSameLogin(other credential) bool {
	other.origin = c.origin
	return c == other
}

func usualAuthFiles() ([]*authFile, error) {
	var files []*authFile
	for _, path := range usualAuthPaths() {
		file, err := readAuthFile(path)
		// After su or sudo, these variables can still name another user's folders.
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		if err != nil {
			return nil, explainAuthFile(path, err)
		}
		files = append(files, file)
	}
	return files, nil
}

// usualAuthPaths follows containers-auth.json(5), and the variables that podman and docker read.
func usualAuthPaths() []string {
	under := func(dir, name string) string {
		if dir == "" {
			return ""
		}
		return filepath.Join(dir, name)
	}
	home, _ := os.UserHomeDir() // without one, its files are left out
	paths := []string{
		os.Getenv("REGISTRY_AUTH_FILE"),
		cmp.Or(under(os.Getenv("XDG_RUNTIME_DIR"), "containers/auth.json"), runtimeAuthPath()),
		under(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), under(home, ".config")), "containers/auth.json"),
		under(cmp.Or(os.Getenv("DOCKER_CONFIG"), under(home, ".docker")), "config.json"),
		under(home, legacyAuthFile),
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// runtimeAuthPath is where podman keeps logins outside a desktop session, such as under sudo.
func runtimeAuthPath() string { return fmt.Sprintf("/run/containers/%d/auth.json", os.Getuid()) }
