package registry

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const systemCerts = "/etc/containers/certs.d"

// tlsFor trusts the system's CAs, the install's, and those of the registry's certs.d, which may also have
// client certificates.
func (c *Client) tlsFor(registry string) (*tls.Config, error) {
	bundles, clients, err := readCertsDir(certsDir(registry))
	if err != nil {
		return nil, refusal(fmt.Sprintf("the certificates for %s cannot be used: %v", registry, err),
			"name a CA NAME.crt, and a client's certificate and key NAME.cert and NAME.key, all in PEM")
	}
	config := &tls.Config{Certificates: clients, InsecureSkipVerify: c.opts.Insecure}
	bundles = slices.Concat(c.opts.TrustBundles, bundles)
	// Loading the system's certificates takes longer than a render, and is otherwise left until one is checked.
	if c.opts.Insecure || len(bundles) == 0 {
		return config, nil
	}
	if config.RootCAs, err = x509.SystemCertPool(); err != nil {
		config.RootCAs = x509.NewCertPool()
	}
	for _, bundle := range bundles {
		config.RootCAs.AppendCertsFromPEM(bundle)
	}
	return config, nil
}

// certsDir returns the first of podman's folders for a registry that exists, or "".
func certsDir(registry string) string {
	roots := []string{systemCerts, "/etc/docker/certs.d"}
	if home, err := os.UserHomeDir(); err == nil {
		roots = slices.Insert(roots, 0, filepath.Join(home, ".config", "containers", "certs.d"))
	}
	for _, root := range roots {
		dir := filepath.Join(root, registry)
		if _, err := os.Stat(dir); err == nil {
			return dir
		}
	}
	return ""
}

// readCertsDir passes over a folder that is another user's, as podman does.
func readCertsDir(dir string) (bundles [][]byte, clients []tls.Certificate, err error) {
	entries, err := os.ReadDir(dir)
	if dir == "" || errors.Is(err, fs.ErrPermission) {
		return nil, nil, nil
	}
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		stem := strings.TrimSuffix(file, filepath.Ext(file))
		switch filepath.Ext(file) {
		case ".crt":
			bundle, err := os.ReadFile(file)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, nil, err
			}
			bundles = append(bundles, bundle)
		case ".cert":
			pair, err := tls.LoadX509KeyPair(file, stem+".key")
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", file, err)
			}
			clients = append(clients, pair)
		case ".key":
			if _, err := os.Stat(stem + ".cert"); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return bundles, clients, nil
}
