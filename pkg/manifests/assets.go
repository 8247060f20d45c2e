package manifests

import (
	"cmp"
	"io/fs"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	rootCAFile  = "tls/root-ca.crt"
	kubeCAFile  = "tls/kube-apiserver-complete-client-ca-bundle.crt"
	cloudCAFile = "tls/cloud-ca-cert.pem"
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
	c := Collection{strict: true, FilesDir: filesDirOf(assets)}
	dir := c.findInstallDir(assets)
	if dir == nil {
		return in.finish(&c, &log)
	}
	c.addAsBootkubeDoes(dir)
	in.Objects = c.decodeAll(&log)
	in.dropAddons(&log)
	in.Payload.Image = dir.releaseImage
	in.TrustBundles = c.trustBundles(in.Proxy, &log)
	in.takeInstallPullSecret(&c, dir, &log)
	in.takeCloudConfig(&c, &log)
	in.warnOfCloudConfig(dir, &log)
	in.takeCertificates(&c, dir, &log)
	in.requireManifests(dir, &log)
	return in.finish(&c, &log)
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

func (in *Input) takeInstallPullSecret(c *Collection, dir *installDir, log *report.Log) {
	s := one[secret](c, identity{"", "Secret", configNamespace, "pull-secret"}, log)
	if s == nil && dir.isFromBundle() {
		in.PullSecret = dir.recoverPullSecret(log)
		return
	}
	in.PullSecret = s.dockerConfig(log)
}

func (in *Input) takeCertificates(c *Collection, dir *installDir, log *report.Log) {
	if ca := dir.file(cloudCAFile); ca.exists() {
		in.CloudCA = c.blob(ca)
	}
	if dir.file(rootCAFile).exists() || dir.file(kubeCAFile).exists() {
		in.RootCA = c.certificate(dir.file(rootCAFile))
		in.KubeCA = c.certificate(dir.file(kubeCAFile))
		return
	}
	at := dir.file("tls").place()
	log.Add(finding.CodeNameUnknown, at,
		"openshift-install create manifests writes no certificates, so the names cannot be known yet, "+
			"and no node can boot from this render",
		"for the names, run openshift-install create ignition-configs, and give its bootstrap.ign as --assets")
	standIn := Blob{[]byte("The installer has not made this certificate yet.\n"), at}
	in.KubeCA = standIn
	in.RootCA = c.configMap(systemNamespace, "root-ca", log).bundle("ca.crt")
	if len(in.RootCA.Data) == 0 {
		in.RootCA = standIn
	}
}

func (c *Collection) certificate(file Location) Blob {
	if file.exists() {
		return c.blob(file)
	}
	c.report(finding.CodeMissingInput, file.place(), "this file is missing",
		"give the bootstrap.ign of openshift-install create ignition-configs, which holds it")
	return Blob{}
}

func (in *Input) requireManifests(dir *installDir, log *report.Log) {
	require := func(present bool, what, name string) {
		file := dir.file("manifests/" + name)
		// An object that is there but malformed has been reported already.
		if present || (file.exists() && log.Refused()) {
			return
		}
		log.Add(finding.CodeMissingInput, file.place(), "no manifest holds the "+what,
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
func (in *Input) finish(c *Collection, log *report.Log) (*Input, error) {
	log.Append(c.Findings...)
	in.Findings = log.Findings()
	return in, log.Err()
}
