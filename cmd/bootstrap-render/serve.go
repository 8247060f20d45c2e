package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/host/listen"
	"github.com/bootstrap-render/bootstrap-render/internal/host/watch"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
)

func serveCommand() command {
	return command{
		name: "serve", usage: "SOURCE --node-kubeconfig FILE --cert FILE --key FILE [FLAGS]", minArgs: 1, maxArgs: 1,
		summary: "Give new nodes their Ignition config over HTTPS, as the machine-config server does",
		example: "serve out --node-kubeconfig auth/kubeconfig-kubelet" +
			" --cert tls/machine-config-server.crt --key tls/machine-config-server.key",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			s := &configServer{console: c}
			flags.StringVar(&s.kubeconfig, "node-kubeconfig", "", "the kubeconfig `FILE` with which nodes ask to join")
			flags.StringVar(&s.cert, "cert", "", "read the server's certificate from `FILE`, in PEM")
			flags.StringVar(&s.key, "key", "", "read its private key from `FILE`, in PEM")
			flags.StringVar(&s.address, "listen", "127.0.0.1:22623",
				"the `ADDRESS` to listen on; :22623 is every interface")
			flags.StringVar(&s.clientCA, "client-ca", "",
				"answer only clients with a certificate from the CA in `FILE`")
			return func(args []string) error {
				if err := require(flags, "node-kubeconfig", "cert", "key", "listen"); err != nil {
					return err
				}
				if flags.Changed("client-ca") && s.clientCA == "" {
					return usageError("--client-ca is empty; give a file, or leave the flag out to answer any client")
				}
				if _, _, err := net.SplitHostPort(s.address); err != nil {
					return usageError(fmt.Sprintf("--listen %q is not HOST:PORT, such as 127.0.0.1:22623", s.address))
				}
				s.source = args[0]
				return s.run()
			}
		},
	}
}

// configServer is a running machine-config server, and the files that it answers from.
type configServer struct {
	*console
	source, kubeconfig  string
	cert, key, clientCA string
	// registryCAs are upstream's HOST=FILE pairs.
	registryCAs []string
	address     string
	// plainAddress is set for the stand-in on the bootstrap node, which also answers without TLS.
	plainAddress string

	log     *log.Logger
	handler server.Handler
	// served is the render in use, or nil before the first.
	served *render.Result
}

// Write makes the log's lines safe for a terminal.
func (s *configServer) Write(line []byte) (int, error) {
	s.noticef("%s", strings.TrimSuffix(string(line), "\n"))
	return len(line), nil
}

func (s *configServer) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	return s.runUntil(ctx)
}

func (s *configServer) runUntil(ctx context.Context) error {
	s.log = log.New(s, "", log.LstdFlags|log.Lmicroseconds|log.LUTC)
	s.handler.Log = s.log
	rendered, err := s.watchRender()
	if err != nil {
		return err
	}
	keys := &serverKeys{configServer: s}
	certificates := &watch.Files{Paths: []string{s.cert, s.key, s.clientCA}, Load: keys.load}
	if err := loadFirst(certificates); err != nil {
		return err
	}
	if err := loadFirst(rendered); err != nil {
		return err
	}
	secure := &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		s.refresh(certificates, "certificate")
		s.refresh(rendered, "render") // it has the TLS profile
		return keys.addTo(s.handler.TLSConfig()), nil
	}}
	ports := []listen.Port{{Address: s.address, TLS: secure}}
	if s.plainAddress != "" {
		ports = append(ports, listen.Port{Address: s.plainAddress})
	}
	s.warnIfOpen()
	return listen.Serve(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.refresh(rendered, "render")
		s.handler.ServeHTTP(w, r)
	}), s.log, ports...)
}

func loadFirst(files *watch.Files) error {
	loaded, err := files.Refresh()
	if err == nil && !loaded {
		return fmt.Errorf("%s changed while it was read; start again when it is complete", files.Paths[0])
	}
	return err
}

func (s *configServer) refresh(files *watch.Files, what string) {
	if _, err := files.Refresh(); err != nil {
		s.log.Printf("Still serving the previous %s, because the new one cannot be used:\n%v", what, err)
	}
}

func (s *configServer) warnIfOpen() {
	host, _, _ := net.SplitHostPort(s.address) // it was checked with the flags
	if s.clientCA == "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		s.log.Printf("Whoever can reach %s can read the pull secret and the kubeconfig; let only new nodes through.",
			strings.TrimSuffix(s.address+" or "+s.plainAddress, " or "))
	}
}
