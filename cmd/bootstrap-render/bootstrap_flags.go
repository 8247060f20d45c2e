package main

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func (b *bootstrap) declare() {
	flags := b.flags
	flags.StringVar(&b.manifestDir, "manifest-dir", "",
		"act as machine-config-controller: render the ControllerConfig, pools and manifests in `DIR`")
	flags.StringVar(&b.templates, "templates", "",
		"controller: read the templates from `DIR`, or embedded (default: those of --release, else "+
			""+systemTemplates+")")
	flags.StringVar(&b.version, "payload-version", "",
		"the release's `VERSION` (default $RELEASE_VERSION, else the input's)")
	flags.StringVar(&b.payload, "release-manifests", "",
		"read the extracted /release-manifests from `DIR`, in place of the image flags")
	flags.StringVar(&b.image, "release-image", "", "the release image's pull spec (`REF`)")
	flags.StringVar(&b.controller, "controller-version", "", controllerVersionUsage)
	b.release.declare(flags)
	b.declareFiles()
	b.declareImages()
	b.outputFlag(flags)
	b.strictFlag(flags)
	declareUnused(flags)
}

func (b *bootstrap) declareFiles() {
	const assets = "/assets/manifests/"
	step := &b.step
	b.files = map[*manifests.Location]*string{}
	file := func(into *manifests.Location, name, fallback, what string) {
		b.files[into] = b.flags.String(name, fallback, "the `FILE` that holds "+what)
	}
	file(&step.PullSecret, "pull-secret", assets+"pull.json", "the pull secret's Secret")
	file(&step.ImageReferences, "image-references", "", "the payload's image-references; it overrides the image flags")
	file(&step.OSImageConfig, "osimg-config-file", "", "the machine-config-osimageurl ConfigMap")
	file(&step.RootCA, "root-ca", "/etc/ssl/kubernetes/ca.crt", "the machine-config server's CA")
	file(&step.KubeCA, "kube-ca", "", "the API server's client CA bundle")
	file(&step.InstallConfig, "config-file", "", "the install-config, bare or in its ConfigMap")
	file(&step.Infrastructure, "infra-config-file", assets+"cluster-infrastructure-02-config.yml", "the Infrastructure")
	file(&step.Network, "network-config-file", assets+"cluster-network-02-config.yml", "the Network")
	file(&step.Proxy, "proxy-config-file", assets+"cluster-proxy-01-config.yaml", "the Proxy")
	file(&step.DNS, "dns-config-file", assets+"cluster-dns-02-config.yml", "the DNS")
	file(&step.TrustBundle, "additional-trust-bundle-config-file", assets+"user-ca-bundle-config.yaml",
		"the user's CA ConfigMap; it need not exist")
	file(&step.CloudConfig, "cloud-config-file", "", "the cloud config's ConfigMap")
	file(&step.CloudCA, "cloud-provider-ca-file", "", "the cloud provider's CA")
}

func (b *bootstrap) declareImages() {
	b.images = map[*string]*string{}
	image := func(into *string, name, of string) {
		b.images[into] = b.flags.String(name+"-image", "", "the pull spec (`REF`) of "+of)
	}
	images, system := &b.step.Payload.Images, &b.step.Payload.OSImage
	image(&images.MachineConfigOperator, "machine-config-operator", "the Machine Config Operator")
	image(&images.Infra, "infra", "pods' pause containers")
	image(&images.Keepalived, "keepalived", "keepalived")
	image(&images.CoreDNS, "coredns", "CoreDNS")
	image(&images.HAProxy, "haproxy", "HAProxy")
	image(&images.BaremetalRuntimeCfg, "baremetal-runtimecfg", "runtimecfg")
	image(&images.KubeRBACProxy, "kube-rbac-proxy", "kube-rbac-proxy")
	image(&images.DockerRegistry, "docker-registry", "the internal registry")
	image(&system.Base, "baseos", "the OS")
	image(&system.Extensions, "baseos-extensions", "the OS's extensions")
}

// declareUnused accepts the flags that change none of upstream's files either.
func declareUnused(flags *pflag.FlagSet) {
	const usage = "has no effect; accepted because the Machine Config Operator accepts it"
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
	flags.IntP("v", "v", 0, usage)
	const unused = "vmodule log-flush-frequency operator-image oauth-proxy-image machine-config-oscontent-image"
	for name := range strings.FieldsSeq(unused) {
		flags.String(name, "", usage)
	}
	for name := range strings.FieldsSeq("stderrthreshold log-dir log-file log-file-max-size log-backtrace-at") {
		flags.String(name, "", usage)
		flags.Lookup(name).Hidden = true
	}
	const logSwitches = "logtostderr alsologtostderr add-dir-header skip-headers skip-log-headers one-output"
	for name := range strings.FieldsSeq(logSwitches) {
		flags.Bool(name, false, usage)
		flags.Lookup(name).Hidden = true
	}
}
