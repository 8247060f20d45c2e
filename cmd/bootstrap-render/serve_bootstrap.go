package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
)

// thirdStep has the flags of "machine-config-server bootstrap", with their defaults.
type thirdStep struct {
	server                   *configServer
	flags                    *pflag.FlagSet
	securePort, insecurePort uint16
}

func declareThirdStep(c *console, all *pflag.FlagSet) *thirdStep {
	s, flags := &configServer{console: c}, pflag.NewFlagSet("server", pflag.ContinueOnError)
	t := &thirdStep{server: s, flags: flags}
	flags.SortFlags = false
	flags.StringVar(&s.source, "server-basedir", "/etc/mcs/bootstrap",
		"act as the machine-config server: serve the rendered configs in `DIR`, on every interface")
	flags.StringVar(&s.kubeconfig, "bootstrap-kubeconfig", "/etc/kubernetes/kubeconfig",
		"server: the kubeconfig `FILE` with which nodes ask to join")
	flags.StringArrayVar(&s.registryCAs, "bootstrap-certs", nil,
		"server: a registry's CA for the nodes, as `HOST=FILE` with the file inside --server-basedir; may be repeated")
	flags.StringVar(&s.cert, "cert", "/etc/ssl/mcs/tls.crt", "server: read its certificate from `FILE`")
	flags.StringVar(&s.key, "key", "/etc/ssl/mcs/tls.key", "server: read its private key from `FILE`")
	flags.Uint16Var(&t.securePort, "secure-port", 22623, "server: the `PORT` for HTTPS")
	flags.Uint16Var(&t.insecurePort, "insecure-port", 22624, "server: the `PORT` for plain HTTP")
	for _, name := range []string{"tls-min-version", "tls-cipher-suites"} {
		flags.String(name, "",
			"server: has no effect, as in machine-config-server; the APIServer's TLS profile decides")
	}
	all.AddFlagSet(flags)
	return t
}

// isAsked goes by the program's name too, since upstream's pod gives its server none of these flags.
func (t *thirdStep) isAsked() bool {
	asked := filepath.Base(os.Args[0]) == "machine-config-server"
	t.flags.VisitAll(func(f *pflag.Flag) { asked = asked || f.Changed })
	return asked
}

func (t *thirdStep) run(all *pflag.FlagSet) error {
	if slices.ContainsFunc([]string{"dest-dir", "manifest-dir"}, all.Changed) {
		return usageError("the server's flags cannot be given with --dest-dir or --manifest-dir; " +
			"render first, then run bootstrap --server-basedir")
	}
	if err := require(all, "server-basedir", "bootstrap-kubeconfig", "cert", "key"); err != nil {
		return err
	}
	t.server.address, t.server.plainAddress = fmt.Sprint(":", t.securePort), fmt.Sprint(":", t.insecurePort)
	return t.server.run()
}
