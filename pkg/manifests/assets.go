package manifests

import (
	"cmp"
	"io/fs"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Read reads an install: the extracted /release-manifests folder, and the assets as [ReadAssets] does.
// With an error, the input holds what could be read, and all findings.
func Read(payload, assets fs.FS) (*Input, error) {
	var (
		p     *Payload
		group sync.WaitGroup
	)
	group.Go(func() { p, _ = ReadPayload(payload) }) // its findings come back in p
	in, _ := ReadAssets(assets)
	group.Wait()
	p.Image = cmp.Or(p.Image, in.Payload.Image)
	in.Payload = *p
	var log report.Log
	log.Append(p.Findings...)
	log.Append(in.Findings...)
	return in, log.Err()
}

// ReadAssets reads the installer's folder, with manifests/, openshift/ and tls/.
// It also takes a folder that holds bootstrap.ign, a log bundle, or what [Assets] returns.
//
// The caller sets Input.Payload, of which only Image is filled here, where the assets name it by digest.
// Where certificates are not made yet, or a log bundle has no pull secret, the warning
// name-unknown says so. With an error, the input holds what could be read, and all findings.
func ReadAssets(assets fs.FS) (*Input, error) {
	var log report.Log
	in := &Input{}
	hidden.In(in).FromInstaller = true
	c := newSet(read.Install)
	dir := c.FindInstallDir(assets)
	if dir == nil {
		return in.finish(c, &log)
	}
	c.AddAsBootkubeDoes(dir)
	in.Objects = decodeAll(c, &log)
	in.dropAddons(&log)
	in.Payload.Image, hidden.In(in).Expiry = dir.ReleaseImage, dir.Expiry
	in.TrustBundles = trustBundles(c, in.Proxy, &log)
	in.takeInstallPullSecret(c, dir, &log)
	in.takeCloudConfig(c, &log)
	in.warnOfCloudConfig(dir, &log)
	in.takeCertificates(c, dir, &log)
	in.requireManifests(dir, &log)
	return in.finish(c, &log)
}

func (in *Input) dropAddons(log *report.Log) {
	if in.Addons == nil {
		return
	}
	log.Add(finding.CodeIgnored, in.Addons.At("kind"),
		"the cluster cannot create an add-ons file, and it is left out here",
		"move it out of the folder, and give it with --addons")
	in.Addons = nil
}

func (in *Input) takeInstallPullSecret(c *read.Set, dir *read.InstallDir, log *report.Log) {
	s := findSecret(c, names.ConfigNamespace, "pull-secret", log)
	if s == nil && dir.IsFromBundle() {
		in.PullSecret = recoverPullSecret(dir, log)
		return
	}
	in.PullSecret = s.dockerConfig(log)
}

func (in *Input) takeCertificates(c *read.Set, dir *read.InstallDir, log *report.Log) {
	if ca := dir.File(read.CloudCAFile); ca.Exists() {
		in.CloudCA = Blob(c.Text(ca))
	}
	if dir.File(read.RootCAFile).Exists() || dir.File(read.KubeCAFile).Exists() {
		in.RootCA = certificate(c, dir.File(read.RootCAFile))
		in.KubeCA = certificate(c, dir.File(read.KubeCAFile))
		return
	}
	at := dir.File("tls").Place()
	log.Add(finding.CodeNameUnknown, at,
		"openshift-install create manifests writes no certificates, so the names cannot be known yet, "+
			"and no node can boot from this render",
		"for the names, give as --assets the bootstrap.ign of openshift-install create ignition-configs, "+
			"which removes the manifests from the folder and makes certificates that last one day")
	standIn := Blob{[]byte("The installer has not made this certificate yet.\n"), at}
	in.KubeCA = standIn
	in.RootCA = findConfigMap(c, names.SystemNamespace, "root-ca", log).bundle("ca.crt")
	if len(in.RootCA.Data) == 0 {
		in.RootCA = standIn
	}
}

func certificate(c *read.Set, file read.Location) Blob {
	if file.Exists() {
		return Blob(c.Text(file))
	}
	c.Report(finding.CodeMissingInput, file.Place(), "this file is missing",
		"give the bootstrap.ign of openshift-install create ignition-configs, which holds it")
	return Blob{}
}

func (in *Input) requireManifests(dir *read.InstallDir, log *report.Log) {
	require := func(present bool, what, name string) {
		file := dir.File("manifests/" + name)
		// An object that is there but malformed has been reported already.
		if present || (file.Exists() && log.Refused()) {
			return
		}
		log.Add(finding.CodeMissingInput, file.Place(), "no manifest holds the "+what,
			"openshift-install create manifests writes it to this file")
	}
	require(in.Infrastructure != nil, "Infrastructure", "cluster-infrastructure-02-config.yml")
	require(in.Network != nil, "Network", "cluster-network-02-config.yml")
	require(in.DNS != nil, "DNS", "cluster-dns-02-config.yml")
	require(in.Proxy != nil, "Proxy", "cluster-proxy-01-config.yaml")
	require(in.PullSecret.From.File != "",
		"Secret openshift-config/pull-secret", "openshift-config-secret-pull-secret.yaml")
}

// finish hands the input all that was found on the way.
func (in *Input) finish(c *read.Set, log *report.Log) (*Input, error) {
	log.Append(c.Findings...)
	in.Findings = log.Findings()
	return in, log.Err()
}
