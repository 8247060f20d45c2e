package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
)

// clusterRelease is the source that stands for the release which a cluster names.
const clusterRelease = "cluster"

// releaseFlags name a release image, and say how to reach it.
type releaseFlags struct {
	source, authFile, arch, cacheDir string
	verifyTLS                        bool
	tuning                           tuningFlag
}

func (f *releaseFlags) declare(flags *pflag.FlagSet) {
	usage := "read the release image from `SOURCE`: a pull spec, oci:DIR[:NAME], or an oc-mirror archive or folder"
	if flags.Lookup("cluster") != nil {
		usage += "; or the word " + clusterRelease + ", for the cluster's own release"
	}
	flags.StringVar(&f.source, "release", "", usage)
	flags.StringVar(&f.authFile, "authfile", "",
		"log in to registries with `FILE` (default: podman's and docker's logins, then the pull secret)")
	flags.BoolVar(&f.verifyTLS, "tls-verify", true, "require HTTPS and a trusted certificate from registries")
	flags.StringVar(&f.arch, "arch", "", "use the `ARCH` image of a multi-architecture release (default amd64)")
	flags.StringVar(&f.cacheDir, "cache-dir", "", "keep downloaded releases in `DIR` (default: in your cache folder)")
	f.tuning.declare(flags)
}

// check refuses --release together with the folder of --release-manifests.
func (f *releaseFlags) check(payloadDir string) error {
	if f.source != "" && payloadDir != "" {
		return usageError("give only one of --release and --release-manifests")
	}
	return nil
}

// sourceFor returns the value of --release, or the cluster's own release if that is asked for. Cluster may be nil.
func (f *releaseFlags) sourceFor(cluster *manifests.Input) (string, error) {
	switch {
	case f.source != clusterRelease:
		return f.source, nil
	case cluster == nil:
		return "",
			usageError("--release cluster needs a cluster, and this command reads none; for a folder, write ./cluster")
	case cluster.Payload.Image == "":
		return "", usageError("the cluster names no release image; add its ClusterVersion, or give a pull spec")
	}
	// The prefix keeps a dump's text from being taken for a path on this machine.
	return "docker://" + cluster.Payload.Image, nil
}

// load reads a release for an input, whose pull secret, mirror sets and trust bundles it uses.
func (f *releaseFlags) load(
	c *console, source string, in *manifests.Input, withTemplates bool,
) (*releaseimage.Release, error) {
	opts := releaseimage.Options{
		Input: in, AuthFile: f.authFile, Insecure: !f.verifyTLS, Arch: f.arch, CacheDir: f.cacheDir,
		SkipTemplates: !withTemplates, SkipTuningAssets: f.tuning != "",
	}
	if dir, err := os.UserCacheDir(); err == nil && f.cacheDir == "" {
		opts.CacheDir = filepath.Join(dir, "bootstrap-render")
	}
	if file, ok := c.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		meter := &progress{out: file}
		defer meter.erase()
		opts.Progress = meter.show
	}
	return releaseimage.Load(context.Background(), source, opts)
}

// loadPayload reads a payload from a path that exists, as a folder of manifests, or else from a release image.
func (f *releaseFlags) loadPayload(c *console, source string, in *manifests.Input) (*manifests.Payload, error) {
	if _, err := os.Stat(source); err == nil {
		return manifests.ReadPayload(manifests.Dir(source))
	}
	release, err := f.load(c, source, in, false)
	if err != nil {
		return nil, err
	}
	return &release.Payload, nil
}
