//go:build linux

package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	// clients ask at once, each over one connection, for a turn's length.
	clients    = 8
	turnLength = time.Second
	mediaType  = "application/vnd.coreos.ignition+json"
)

// peer is one of the two servers, with its samples in answers a second.
type peer struct {
	name, program string
	// port is for HTTPS, and the next one for plain HTTP.
	port   int
	client *http.Transport
	rates  []float64
}

// runServers starts this program again in a network namespace of its own, since both servers listen on every interface.
func (s settings) runServers() error {
	const inside = "PEERBENCH_PRIVATE_NETWORK"
	if s.ours == "" || s.templates == "" || s.runs < 1 {
		return errors.New("give -ours, -server and -templates")
	}
	if os.Getenv(inside) == "" {
		again := exec.Command("unshare", append([]string{"--map-root-user", "--net"}, os.Args...)...)
		again.Env, again.Stdout, again.Stderr = append(os.Environ(), inside+"=1"), os.Stdout, os.Stderr
		return again.Run()
	}
	links, err := net.Interfaces()
	if err != nil || slices.ContainsFunc(links, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		return errors.Join(errors.New("this is not a new network namespace"), err)
	}
	work, err := os.MkdirTemp("", "peerbench-")
	if err != nil {
		return err
	}
	return errors.Join(s.compareServers(work), os.RemoveAll(work))
}

func execute(argv ...string) error {
	if said, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", argv[0], err, said)
	}
	return nil
}

func (s settings) compareServers(work string) error {
	files, err := s.assets()
	if err != nil {
		return err
	}
	assets := fixture.Save(files, filepath.Join(work, "assets"))
	if err := errors.Join(
		execute("ip", "link", "set", "lo", "up"),
		execute(s.renderArgs(assets, fixture.PayloadDir(s.release), filepath.Join(work, "out"))...),
	); err != nil {
		return err
	}
	cert, key := fixture.Certificate()
	base := fixture.Save(fixture.With(nil, "tls.crt", cert, "tls.key", key), filepath.Join(work, "out", "mcs"))
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM([]byte(cert))
	theirs := &peer{name: "machine-config-server", program: s.server, port: 22623}
	ours := &peer{name: "bootstrap-render", program: s.ours, port: 22625}
	for _, p := range []*peer{theirs, ours} {
		p.client = &http.Transport{TLSClientConfig: trust, MaxIdleConnsPerHost: clients}
		stop, err := p.start(base, fixture.Version(s.release))
		if err != nil {
			return err
		}
		defer stop()
	}
	if err := compareAnswers(theirs, ours); err != nil {
		return err
	}
	for range s.runs {
		if err := errors.Join(theirs.sample(), ours.sample()); err != nil {
			return err
		}
	}
	for _, p := range []*peer{theirs, ours} {
		fmt.Printf("%-26s median %7.0f answers a second  (%.0f to %.0f)\n",
			p.name, median(p.rates), slices.Min(p.rates), slices.Max(p.rates))
	}
	fmt.Printf("%.1f times as many, to %d clients over TLS\n", median(ours.rates)/median(theirs.rates), clients)
	return nil
}

func (p *peer) start(base, version string) (stop func(), err error) {
	process := exec.Command(p.program, "bootstrap", "--server-basedir="+base, "--payload-version="+version,
		"--bootstrap-kubeconfig="+fixture.Path("examples", "node-kubeconfig"),
		"--cert="+base+"/tls.crt", "--key="+base+"/tls.key", "--bootstrap-certs=mirror.example.com:5000=tls.crt",
		"--secure-port="+strconv.Itoa(p.port), "--insecure-port="+strconv.Itoa(p.port+1))
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := process.Start(); err != nil {
		return nil, err
	}
	stop = func() { _, _ = process.Process.Kill(), process.Wait() } // it ends with an error, having been killed
	for range 300 {
		if _, err = p.ask(question{"https", "GET", "/healthz", ""}, io.Discard); err == nil {
			return stop, nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	stop()
	return nil, fmt.Errorf("%s does not answer: %w", p.name, err)
}

type question struct{ scheme, method, path, accept string }

// ask copies the body, and returns the status with the headers that matter.
func (p *peer) ask(q question, body io.Writer) (string, error) {
	port := map[string]int{"https": p.port, "http": p.port + 1}[q.scheme]
	request, err := http.NewRequest(q.method, fmt.Sprintf("%s://127.0.0.1:%d%s", q.scheme, port, q.path), nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Accept", q.accept)
	answer, err := p.client.RoundTrip(request)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(body, answer.Body)
	head := fmt.Sprint(answer.Status, " ", answer.Header["Content-Type"], answer.Header["Location"])
	return head, errors.Join(err, answer.Body.Close())
}

func (p *peer) sample() error {
	var (
		answers atomic.Int64
		running sync.WaitGroup
	)
	errs, start := make([]error, clients), time.Now()
	for i := range clients {
		running.Go(func() {
			for errs[i] == nil && time.Since(start) < turnLength {
				head, err := p.ask(question{"https", "GET", "/config/master", mediaType + ";version=3.4.0"}, io.Discard)
				if errs[i] = err; err == nil && !strings.HasPrefix(head, "200") {
					errs[i] = fmt.Errorf("%s answered %s", p.name, head)
				}
				answers.Add(1)
			}
		})
	}
	running.Wait()
	p.rates = append(p.rates, float64(answers.Load())/time.Since(start).Seconds())
	return errors.Join(errs...)
}
