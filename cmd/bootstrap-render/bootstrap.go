package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func bootstrapCommand() command {
	return command{
		name: "bootstrap", usage: "--dest-dir DIR [FLAGS]",
		summary: "Stand in for upstream's operator bootstrap or, with --manifest-dir, its controller bootstrap",
		example: "bootstrap --manifest-dir /etc/mcc/bootstrap --dest-dir /etc/mcs/bootstrap --pull-secret /etc/mcc/bootstrap/machineconfigcontroller-pull-secret",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			b := &bootstrap{console: c, flags: flags, dest: destFlag(flags), files: map[*manifests.Location]*string{}, images: map[*string]*string{}}
			b.declare()
			return func([]string) error {
				if err := require(flags, "dest-dir"); err != nil {
					return err
				}
				b.version = cmp.Or(b.version, os.Getenv("RELEASE_VERSION"))
				if flags.Changed("manifest-dir") {
					return b.secondStep()
				}
				return b.firstStep()
			}
		},
	}
}

// bootstrap has the flags of both of upstream's programs, with their defaults.
type bootstrap struct {
	*console
	installFlags
	flags       *pflag.FlagSet
	dest        *string
	manifestDir string

	step manifests.FirstStep
	// files and images tie fields of step to their flags' values.
	files  map[*manifests.Location]*string
	images map[*string]*string
}

func (b *bootstrap) declare() {
	const assets = "/assets/manifests/"
	flags, step := b.flags, &b.step
	flags.StringVar(&b.manifestDir, "manifest-dir", "", "`DIR` of the ControllerConfig, pools and manifests; selects the second step")
	flags.StringVar(&b.templates, "templates", "", "second step: `DIR` of the release's templates (default "+systemTemplates+" if it exists, else the embedded set)")
	flags.StringVar(&b.version, "payload-version", "", "the release's `VERSION` (default $RELEASE_VERSION, else the input's)")
	flags.StringVar(&b.payload, "release-manifests", "", "`DIR` of the extracted /release-manifests, in place of the image flags")
	flags.StringVar(&b.image, "release-image", "", "the release image's pull spec (`REF`)")
	flags.StringVar(&b.controller, "controller-version", "", "the `COMMIT` of upstream's controller, if not the one in image-references")

	file := func(into *manifests.Location, name, fallback, what string) {
		b.files[into] = flags.String(name, fallback, "`FILE` of "+what)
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
	file(&step.TrustBundle, "additional-trust-bundle-config-file", assets+"user-ca-bundle-config.yaml", "the user's CA ConfigMap; it need not exist")
	file(&step.CloudConfig, "cloud-config-file", "", "the cloud config's ConfigMap")
	file(&step.CloudCA, "cloud-provider-ca-file", "", "the cloud provider's CA")

	image := func(into *string, name, of string) {
		b.images[into] = flags.String(name+"-image", "", "the image (`REF`) of "+of)
	}
	images, system := &step.Payload.Images, &step.Payload.OSImage
	image(&images.MachineConfigOperator, "machine-config-operator", "upstream's operator")
	image(&images.Infra, "infra", "pods' pause containers")
	image(&images.Keepalived, "keepalived", "keepalived")
	image(&images.CoreDNS, "coredns", "CoreDNS")
	image(&images.HAProxy, "haproxy", "HAProxy")
	image(&images.BaremetalRuntimeCfg, "baremetal-runtimecfg", "runtimecfg")
	image(&images.KubeRBACProxy, "kube-rbac-proxy", "kube-rbac-proxy")
	image(&images.DockerRegistry, "docker-registry", "the internal registry")
	image(&system.Base, "baseos", "the OS")
	image(&system.Extensions, "baseos-extensions", "the OS's extensions")
	b.outputFlag(flags)
	b.strictFlag(flags)
	declareUnused(flags)
}

// declareUnused accepts the flags that change none of upstream's files either.
func declareUnused(flags *pflag.FlagSet) {
	const usage = "accepted for upstream's callers, and has no effect"
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
	flags.IntP("v", "v", 0, usage)
	for name := range strings.FieldsSeq("vmodule log-flush-frequency operator-image oauth-proxy-image machine-config-oscontent-image") {
		flags.String(name, "", usage)
	}
	for name := range strings.FieldsSeq("stderrthreshold log-dir log-file log-file-max-size log-backtrace-at") {
		flags.String(name, "", usage)
		flags.Lookup(name).Hidden = true
	}
	for name := range strings.FieldsSeq("logtostderr alsologtostderr add-dir-header skip-headers skip-log-headers one-output") {
		flags.Bool(name, false, usage)
		flags.Lookup(name).Hidden = true
	}
}

// readPayload leaves a refusal among the payload's findings, for the render to report.
func (b *bootstrap) readPayload(into *manifests.Payload) {
	if b.payload != "" {
		payload, _ := manifests.ReadPayload(manifests.Dir(b.payload))
		*into = *payload
	}
	b.override(into)
}

func (b *bootstrap) firstStep() error {
	b.readPayload(&b.step.Payload)
	for into, value := range b.images {
		*into = cmp.Or(*value, *into)
	}
	if images := b.step.Payload.Images; b.payload == "" && *b.files[&b.step.ImageReferences] == "" && (images.MachineConfigOperator == "" || images.Infra == "") {
		return usageError("give --image-references, --release-manifests, or --machine-config-operator-image and --infra-image")
	}
	for into, path := range b.files {
		*into = manifests.Locate(*path)
	}
	in, _ := manifests.ReadFirstStep(b.step) // the render reports its findings
	result, err := render.Prepare(in)
	if err != nil {
		return err
	}
	return b.deliver(result, *b.dest, "first-step", func() ([]render.File, error) { return result.BootstrapFiles, nil })
}

func (b *bootstrap) secondStep() error {
	if err := require(b.flags, "manifest-dir"); err != nil {
		return err
	}
	if !b.flags.Changed("pull-secret") {
		return usageError("--pull-secret is required with --manifest-dir")
	}
	opts, err := loadTemplates(b.templates)
	if err != nil {
		return err
	}
	in, _ := manifests.ReadSecondStep(manifests.Dir(b.manifestDir), manifests.Locate(*b.files[&b.step.PullSecret])) // likewise
	b.readPayload(&in.Payload)
	result, err := render.Render(in, opts)
	if err != nil {
		return err
	}
	return b.deliver(result, *b.dest, "second-step", result.ServerFiles)
}
