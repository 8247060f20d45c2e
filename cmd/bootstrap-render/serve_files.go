package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/outdir"
	"github.com/bootstrap-render/bootstrap-render/internal/host/watch"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
)

// watchRender follows the source and the kubeconfig.
func (s *configServer) watchRender() (*watch.Files, error) {
	path, _ := splitSource(s.source)
	if path == "-" || s.kubeconfig == "-" {
		return nil, usageError("the server reads its files again when they change, so give paths and not -")
	}
	return &watch.Files{Paths: []string{path, s.kubeconfig}, Load: s.loadRender}, nil
}

func (s *configServer) loadRender() (use func() error, err error) {
	if s.served != nil && outdir.IsBusy(s.source) {
		return nil, errors.New("it is still being written")
	}
	result, err := new(sourceFlags).openOne(s.console, s.source)
	if err != nil {
		return nil, err
	}
	if err := s.checkWhole(result); err != nil {
		return nil, err
	}
	opts, err := s.loadOptions()
	if err != nil {
		return nil, err
	}
	return func() error { return s.switchTo(result, opts) }, nil
}

// checkWhole refuses a render that has been copied in part. Reading one only warns, which is enough for a comparison.
func (s *configServer) checkWhole(result *render.Result) error {
	const remedy = "; finish copying the render, or render again"
	_, picked := splitSource(s.source)
	for _, pool := range result.Pools {
		if picked == "" && pool.ClusterName != "" && pool.ClusterName != pool.Config.Name {
			return fmt.Errorf("%s lacks %s, the config of the pool %s"+remedy, s.source, pool.ClusterName, pool.Name)
		}
	}
	needsBundles := s.plainAddress != "" || s.served != nil && s.served.ControllerConfig != nil
	if needsBundles && result.ControllerConfig == nil {
		return errors.New(s.source + " lacks the ControllerConfig" + remedy)
	}
	if name := editedConfig(result); name != "" && s.served != nil && editedConfig(s.served) == "" {
		return errors.New(name + " was cut short or edited, since its name is not the hash of its content" + remedy)
	}
	return nil
}

func editedConfig(result *render.Result) string {
	for _, f := range result.Findings {
		if f.Code == finding.CodeEditedDump {
			return f.Object
		}
	}
	return ""
}

func (s *configServer) switchTo(result *render.Result, opts server.Options) error {
	findings, err := s.handler.Update(result, opts)
	if err != nil {
		return err
	}
	s.served = result
	if findings = slices.Concat(result.Findings, findings); len(findings) > 0 {
		s.noticef("%s", findings.Error())
	}
	for _, pool := range result.Pools {
		s.log.Printf("Pool %s has the config %s", pool.Name, pool.Config.Name)
	}
	return nil
}

func (s *configServer) loadOptions() (server.Options, error) {
	opts := server.Options{ControlPlaneOnly: s.plainAddress != ""}
	data, err := s.readSmallFile(s.kubeconfig)
	if err != nil {
		return opts, fmt.Errorf("cannot read the nodes' kubeconfig: %w; give the one that new nodes join with, "+
			"such as the installer's auth/kubeconfig-kubelet", err)
	}
	opts.Kubeconfig = manifests.Blob{Data: data, From: finding.Place{File: s.kubeconfig}}
	for _, pair := range s.registryCAs {
		host, file, _ := strings.Cut(pair, "=")
		if host == "" || file == "" || strings.Contains(file, "=") {
			return opts, usageError(fmt.Sprintf("--bootstrap-certs %q is not HOST=FILE; give one pair a flag", pair))
		}
		bundle, err := os.ReadFile(filepath.Join(s.source, file))
		if err != nil {
			return opts, fmt.Errorf("%w; --bootstrap-certs names files inside --server-basedir", err)
		}
		opts.RegistryCAs = append(opts.RegistryCAs, server.RegistryCA{Host: host, Bundle: bundle})
	}
	return opts, nil
}

// serverKeys are the server's certificate, and the CA of its clients.
type serverKeys struct {
	*configServer
	current atomic.Pointer[tls.Config]
}

func (k *serverKeys) load() (use func() error, err error) {
	pair, err := tls.LoadX509KeyPair(k.cert, k.key)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s with %s: %w; give --cert a certificate and --key its key, both in PEM",
			k.cert, k.key, err)
	}
	loaded := &tls.Config{Certificates: []tls.Certificate{pair}}
	if k.clientCA != "" {
		bundle, err := os.ReadFile(k.clientCA)
		loaded.ClientAuth, loaded.ClientCAs = tls.RequireAndVerifyClientCert, x509.NewCertPool()
		if err == nil && !loaded.ClientCAs.AppendCertsFromPEM(bundle) {
			err = errors.New(k.clientCA + " holds no certificate")
		}
		if err != nil {
			return nil, fmt.Errorf("%w; give --client-ca the clients' CA in PEM", err)
		}
	}
	return func() error {
		k.current.Store(loaded)
		if flaw := certificateFlaw(pair.Leaf, time.Now()); flaw != "" {
			k.log.Printf("Nodes will reject the certificate %s, because %s. Replace the file; no restart is needed.",
				k.cert, flaw)
		}
		return nil
	}, nil
}

// certificateFlaw returns why Ignition would reject a server's certificate under any name, or "".
func certificateFlaw(leaf *x509.Certificate, now time.Time) string {
	switch {
	case leaf == nil: // GODEBUG can turn off its parsing
	case now.After(leaf.NotAfter):
		return "it expired at " + leaf.NotAfter.UTC().Format("2006-01-02 15:04 UTC")
	case len(leaf.DNSNames)+len(leaf.IPAddresses) == 0:
		return "it has no subjectAltName"
	}
	return ""
}

func (k *serverKeys) addTo(config *tls.Config) *tls.Config {
	loaded := k.current.Load()
	config.Certificates, config.ClientAuth, config.ClientCAs = loaded.Certificates, loaded.ClientAuth, loaded.ClientCAs
	return config
}
