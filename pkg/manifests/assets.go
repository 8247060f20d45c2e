package manifests

import (
	"io/fs"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Read reads an install: the extracted /release-manifests folder, and the
// installer's folder with manifests/, openshift/ and tls/.
func Read(payload, assets fs.FS) (*Input, error) {
	var (
		p     *Payload
		group sync.WaitGroup
	)
	group.Go(func() { p, _ = ReadPayload(payload) }) // its findings come back in p
	in, _ := ReadAssets(assets)
	group.Wait()
	in.Payload = *p
	var log report.Log
	log.Append(p.Findings...)
	log.Append(in.Findings...)
	return in, log.Err()
}

// ReadAssets reads the installer's folder alone. The caller sets Input.Payload.
func ReadAssets(assets fs.FS) (*Input, error) {
	var log report.Log
	in, c := &Input{}, Collection{strict: true}
	file := func(name string) Location { return Location{assets, name} }
	if c.list(file(".")); len(c.Findings) > 0 {
		return in.finish(&c, &log)
	}
	if !file("manifests").exists() {
		log.Add(finding.CodeMissingInput, file("manifests").place(), "this folder is missing", "give the folder that openshift-install create manifests wrote to")
		return in.finish(&c, &log)
	}
	c.addFlat(file("manifests"))
	if file("openshift").exists() {
		c.addFlat(file("openshift"))
	}
	if generated := file("config-bootstrap/cloud-provider-config-generated.yaml"); generated.exists() {
		c.addFile(assets, generated.Name)
	}
	in.Objects = c.decodeAll(&log)
	if in.Addons != nil {
		log.Add(finding.CodeIgnored, in.Addons.At("kind"), "the cluster cannot create an add-ons file, and it is left out here", "move it out of the folder, and give it with --addons")
		in.Addons = nil
	}
	in.TrustBundles = c.trustBundles(in.Proxy, &log)
	in.PullSecret = one[secret](&c, identity{"", "Secret", configNamespace, "pull-secret"}, &log).dockerConfig(&log)
	in.takeCloudConfig(&c, &log)
	if ca := file("tls/cloud-ca-cert.pem"); ca.exists() {
		in.CloudCA = c.blob(ca)
	}
	in.RootCA = c.certificate(file("tls/root-ca.crt"))
	in.KubeCA = c.certificate(file("tls/kube-apiserver-complete-client-ca-bundle.crt"))

	for _, want := range []struct {
		present    bool
		what, file string
	}{
		{in.Infrastructure != nil, "Infrastructure", "cluster-infrastructure-02-config.yml"},
		{in.Network != nil, "Network", "cluster-network-02-config.yml"},
		{in.DNS != nil, "DNS", "cluster-dns-02-config.yml"},
		{in.Proxy != nil, "Proxy", "cluster-proxy-01-config.yaml"},
		{in.PullSecret.From.File != "", "Secret openshift-config/pull-secret", "openshift-config-secret-pull-secret.yaml"},
	} {
		// An object that is there but malformed has been reported already.
		if at := file("manifests/" + want.file); !want.present && (!at.exists() || !log.Refused()) {
			log.Add(finding.CodeMissingInput, at.place(), "no manifest holds the "+want.what, "openshift-install create manifests writes it to this file")
		}
	}
	return in.finish(&c, &log)
}

func (c *Collection) certificate(file Location) Blob {
	if file.exists() {
		return c.blob(file)
	}
	c.report(finding.CodeMissingInput, file.place(), "this file is missing: openshift-install create manifests does not write tls/",
		"take it from /opt/openshift/tls on the bootstrap node, or from the bootstrap.ign of openshift-install create ignition-configs")
	return Blob{}
}

// finish hands the input all that was found on the way.
func (in *Input) finish(c *Collection, log *report.Log) (*Input, error) {
	log.Append(c.Findings...)
	in.Findings = log.Findings()
	return in, log.Err()
}
