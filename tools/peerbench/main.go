//go:build linux

// Command peerbench times bootstrap-render against upstream's two programs on
// one input, taking turns, and checks that they give the same names. With -tuning the Node
// Tuning Operator is a third. With -server it compares the two machine-config
// servers instead: their answers, then their rates.
// docs/benchmarks.md has the method and the figures.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

type settings struct {
	ours, operator, controller, templates string
	server, tuning, tuningAssets          string
	release, name, payload                string
	runs                                  int
}

func main() {
	var s settings
	flag.StringVar(&s.ours, "ours", "", "the bootstrap-render binary")
	flag.StringVar(&s.operator, "operator", "", "upstream's machine-config-operator")
	flag.StringVar(&s.controller, "controller", "", "upstream's machine-config-controller")
	flag.StringVar(&s.server, "server", "", "upstream's machine-config-server, to compare the servers")
	flag.StringVar(&s.tuning, "tuning", "", "upstream's cluster-node-tuning-operator, for a case of testdata/tuning")
	flag.StringVar(&s.tuningAssets, "tuning-assets", "", "that operator's assets folder")
	flag.StringVar(&s.templates, "templates", "", "the release's own templates")
	flag.StringVar(&s.release, "release", "4.20", "the release that those three are of")
	flag.StringVar(&s.name, "case", "", "the case to render (default plain, or with -tuning profile-plain)")
	flag.StringVar(&s.payload, "real-payload", "",
		"a whole /release-manifests of any release, to measure what its size adds")
	flag.IntVar(&s.runs, "runs", 21, "how many turns each program takes")
	flag.Parse()
	run := s.run
	if s.server != "" {
		run = s.runServers
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "peerbench:", err)
		os.Exit(1)
	}
}

// contender is one command line, with its samples.
type contender struct {
	name  string
	argv  func(dest string) []string
	times []time.Duration
	peak  int
}

func (c *contender) median() time.Duration { return median(c.times) }

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// sample runs the command into a new folder.
func (c *contender) sample(dest string) error {
	argv := c.argv(dest)
	start := time.Now()
	said, err := exec.Command(argv[0], argv[1:]...).CombinedOutput()
	c.times = append(c.times, time.Since(start))
	if err != nil {
		return fmt.Errorf("%s: %w: %s", c.name, err, said)
	}
	return nil
}

// weigh asks GNU time for the peak: a direct child's would count this process's memory too.
func (c *contender) weigh(dest string) error {
	said, err := exec.Command("/usr/bin/time", append([]string{"--format=%M"}, c.argv(dest)...)...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("GNU time, running %s: %w", c.name, err)
	}
	words := strings.Fields(string(said))
	c.peak, err = strconv.Atoi(words[len(words)-1])
	return err
}

// evict drops a program from the page cache. How it came there decides how many of its pages
// count in its peak: the same program weighs half as much again when it is fresh from the linker.
func evict(program string) error {
	file, err := os.Open(program)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED), file.Close())
}

func (s settings) run() (err error) {
	if s.ours == "" || s.operator == "" || s.controller == "" || s.templates == "" || s.runs < 1 {
		return errors.New("give -ours, -operator, -controller and -templates")
	}
	if (s.tuning == "") != (s.tuningAssets == "") {
		return errors.New("give -tuning and -tuning-assets together")
	}
	for _, program := range []string{s.ours, s.operator, s.controller, cmp.Or(s.tuning, s.ours)} {
		if err := evict(program); err != nil {
			return err
		}
	}
	work, err := os.MkdirTemp("", "peerbench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	at := func(parts ...string) string { return filepath.Join(append([]string{work}, parts...)...) }
	files, err := s.assets()
	if err != nil {
		return err
	}
	assets := fixture.Save(fixture.AfterEarlierSteps(files, s.release), at("assets"))
	theirs, err := s.warmUpstream(assets, work)
	if err != nil {
		return err
	}
	renderOf := func(name, payload string) *contender {
		return &contender{name: name, argv: func(dest string) []string { return s.renderArgs(assets, payload, dest) }}
	}
	ours := []*contender{renderOf("bootstrap-render", fixture.PayloadDir(s.release))}
	if s.payload != "" {
		ours = append(ours, renderOf("bootstrap-render-large", s.largePayload(at("payload"))))
	}
	for _, c := range ours {
		if err := c.weigh(at(c.name)); err != nil {
			return err
		}
		got, want := fixture.RenderedNames(at(c.name, "mcs")), fixture.RenderedNames(at("mcs"))
		if len(want) == 0 || !slices.Equal(got, want) {
			return fmt.Errorf("%s gives %v, and upstream %v", c.name, got, want)
		}
	}
	for turn := range s.runs {
		for _, c := range slices.Concat(theirs, ours) {
			if err := c.sample(at(strconv.Itoa(turn), c.name)); err != nil {
				return err
			}
		}
	}
	report(theirs, ours)
	return nil
}

// assets returns the case's install.
func (s settings) assets() (fixture.Files, error) {
	if s.tuning == "" {
		return fixture.Assets(cmp.Or(s.name, "plain")), nil
	}
	dir := fixture.Path("testdata", "tuning", "cases", cmp.Or(s.name, "profile-plain"))
	files := fixture.Assets("plain")
	maps.Copy(files, fixture.Load(dir))
	_, err := os.Stat(dir)
	return files, err
}

// warmUpstream weighs upstream's programs in bootkube.sh's order, each on what the last one wrote, which also warms
// the caches. The render ends up in the folder mcs of work.
func (s settings) warmUpstream(assets, work string) ([]*contender, error) {
	at := func(name string) string { return filepath.Join(work, name) }
	first := &contender{name: "machine-config-operator", argv: func(dest string) []string {
		return append([]string{s.operator}, fixture.FirstStep(assets, s.release, dest)...)
	}}
	second := &contender{name: "machine-config-controller", argv: func(dest string) []string {
		return append([]string{s.controller}, fixture.SecondStep(at("gathered"), s.release, s.templates, dest)...)
	}}
	if err := first.weigh(at("first")); err != nil {
		return nil, err
	}
	fixture.Gather(assets, at("first"), at("gathered"))
	if s.tuning == "" {
		return []*contender{first, second}, second.weigh(at("mcs"))
	}
	// It runs before the first step, and so sees only the installer's manifests.
	files := fixture.Load(filepath.Join(assets, "manifests"))
	maps.Copy(files, fixture.Load(filepath.Join(assets, "openshift")))
	manifests := fixture.Save(files, at("manifests"))
	tuning := &contender{name: "node-tuning-operator", argv: func(dest string) []string {
		return []string{s.tuning, "render", "--asset-input-dir=" + manifests, "--asset-output-dir=" + dest}
	}}
	if err := tuning.weigh(at("tuned")); err != nil {
		return nil, err
	}
	fixture.Save(fixture.Load(at("tuned")), at("gathered"))
	return []*contender{tuning, first, second}, second.weigh(at("mcs"))
}

func (s settings) renderArgs(assets, payload, dest string) []string {
	args := []string{
		s.ours, "render", "--release-manifests=" + payload, "--assets=" + assets, "--templates=" + s.templates,
		"--release-image=" + fixture.ReleaseImage, "--dest-dir=" + dest,
	}
	if s.tuningAssets != "" {
		args = append(args, "--tuning-assets="+s.tuningAssets)
	}
	return args
}

// largePayload is the real payload's files, with the release's own in place of those that a render reads.
func (s settings) largePayload(dir string) string {
	files := fixture.Load(s.payload)
	for name := range files {
		isInName := func(part string) bool { return strings.Contains(name, part) }
		if slices.ContainsFunc([]string{"_images.configmap", "osimageurl", "etcd-operator_01_operator.cr"}, isInName) {
			delete(files, name)
		}
	}
	maps.Copy(files, fixture.Load(fixture.PayloadDir(s.release)))
	return fixture.Save(files, dir)
}

func report(theirs, ours []*contender) {
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	for _, c := range slices.Concat(theirs, ours) {
		fmt.Printf("%-26s median %7.1f ms  (%.1f to %.1f)  peak %5.1f MiB\n", c.name, ms(c.median()),
			ms(slices.Min(c.times)), ms(slices.Max(c.times)), float64(c.peak)/1024)
	}
	var total time.Duration
	peak := 0
	for _, c := range theirs {
		total, peak = total+c.median(), max(peak, c.peak)
	}
	fmt.Printf("%.1f times faster, in %.0f%% of the largest peak\n",
		ms(total)/ms(ours[0].median()), 100*float64(ours[0].peak)/float64(peak))
	for _, large := range ours[1:] {
		fmt.Printf("the real payload adds %.1f ms\n", ms(large.median()-ours[0].median()))
	}
}
