// Record runs one build of upstream's two bootstrap programs on the test cases, writes their names as a point of
// testdata/releases, and lists the cases in which we differ. It exits 1 if there are any. It builds nothing.
//
//	go run ./tools/record [FLAGS] PROGRAMS_DIR COMMIT
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/releases"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, out io.Writer) error {
	var point releases.Point
	flags := flag.NewFlagSet("record", flag.ContinueOnError)
	flags.StringVar(&point.Release, "release", "", "the `RELEASE` whose payload is used (default the commit's)")
	flags.BoolVar(&point.EarlyTemplates, "early-templates", false, "the build's templates are given no TLS profile")
	gates := flags.String("disabled-gates", "", "`GATES`, with commas, that the build asks about and the payload lacks")
	pattern := flags.String("cases", "", "record only the cases that match this `REGEXP`")
	points := flags.String("points", fixture.Path("testdata", "releases", "points"), "`DIR` of the points")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if _, commit := release.ParseStamp(flags.Arg(1)); flags.NArg() != 2 || len(commit) < 9 {
		return errors.New("usage: record [FLAGS] PROGRAMS_DIR COMMIT, with at least nine digits of the commit")
	}
	point.Commit = flags.Arg(1)
	point.DisabledGates = strings.FieldsFunc(*gates, func(c rune) bool { return c == ',' })
	if rules := release.Of(release.Build{Commit: point.Commit}); point.Release == "" && rules.KnownByCommit() {
		point.Release = rules.Name()
	}
	if _, err := os.Stat(fixture.PayloadDir(point.Release)); err != nil || point.Release == "" {
		return errors.New("give -release, with a release that has a payload in testdata/conformance/releases")
	}
	cases, err := casesMatching(*pattern)
	if err != nil {
		return err
	}
	r, err := newRecorder(flags.Arg(0), point)
	if err != nil {
		return err
	}
	defer r.close()
	return r.record(context.Background(), cases, filepath.Join(*points, point.Folder()), out)
}

func casesMatching(pattern string) ([]string, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	folders, _ := filepath.Glob(fixture.Path("testdata", "*", "cases", "*")) // the pattern is valid
	var cases []string
	for _, folder := range folders {
		set, name := filepath.Base(filepath.Dir(filepath.Dir(folder))), filepath.Base(folder)
		if (set == "conformance" || set == "edges") && wanted.MatchString(name) {
			cases = append(cases, name)
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no case matches %q", pattern)
	}
	slices.Sort(cases)
	return cases, nil
}

// record writes nothing unless the programs render the plain install: else every case would count as refused.
func (r *recorder) record(ctx context.Context, cases []string, dir string, out io.Writer) error {
	if err := r.checkPrograms(ctx); err != nil {
		return err
	}
	table, recorded, differing := "case\tnames\n", 0, 0
	for _, name := range cases {
		got, err := r.try(ctx, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if got.leftOut != "" {
			_, _ = fmt.Fprintf(out, "%s is left out: %s\n", name, got.leftOut) // the files are the result
			continue
		}
		if got.difference != "" {
			differing++
			_, _ = fmt.Fprintf(out, "%s DIFFERS: %s\n", name, got.difference) // the exit status says so too
		}
		recorded++
		table += name + "\t" + got.names + "\n"
	}
	if recorded == 0 {
		return errors.New("every case was left out, so nothing is written; give -cases one that can be recorded")
	}
	build, err := yaml.Marshal(r.point)
	err = errors.Join(err, os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "build.yaml"), build, 0o644),
		os.WriteFile(filepath.Join(dir, "expected.tsv"), []byte(table), 0o644))
	if err != nil {
		return err
	}
	if differing > 0 {
		return fmt.Errorf("we differ in %d of the %d cases in %s", differing, recorded, dir)
	}
	_, err = fmt.Fprintf(out, "we agree in all %d cases in %s\n", recorded, dir)
	return err
}
