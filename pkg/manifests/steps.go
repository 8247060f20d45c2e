package manifests

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// FirstStep names the files of "machine-config-operator bootstrap". The names of
// the objects in them do not matter.
type FirstStep struct {
	// Payload is what is known of the release already.
	Payload Payload
	// ImageReferences and OSImageConfig are optional, and override Payload in this order.
	ImageReferences, OSImageConfig Location

	Infrastructure, Network, Proxy, DNS, PullSecret, RootCA Location
	// InstallConfig need only be readable, if it is given.
	InstallConfig Location
	// KubeCA and CloudCA are optional.
	KubeCA, CloudCA Location
	// CloudConfig is needed if the Infrastructure names one.
	CloudConfig Location
	// TrustBundle may name a file that does not exist.
	TrustBundle Location
}

// ReadFirstStep reads the input of the first bootstrap step. A ConfigMap that the
// Proxy's trustedCA names is looked for beside the Proxy's file.
func ReadFirstStep(files FirstStep) (*Input, error) {
	var log report.Log
	in, c := &Input{Payload: files.Payload}, newSet(read.Install)
	if files.ImageReferences.FS != nil {
		in.Payload.takeReferences(c, read.Location(files.ImageReferences), &log)
	}
	if files.OSImageConfig.FS != nil {
		version := in.Payload.takeOSImage(only[configMap](files.OSImageConfig, names.KindConfigMap, &log), &log)
		in.Payload.Version = cmp.Or(in.Payload.Version, version)
	}
	in.Infrastructure = only[Infrastructure](files.Infrastructure, "Infrastructure", &log)
	in.Network = only[Network](files.Network, "Network", &log)
	in.Proxy = only[Proxy](files.Proxy, "Proxy", &log)
	in.DNS = only[DNS](files.DNS, "DNS", &log)
	in.PullSecret = only[secret](files.PullSecret, names.KindSecret, &log).dockerConfig(&log)
	if files.InstallConfig.FS != nil {
		c.Text(read.Location(files.InstallConfig))
	}
	in.readCloudConfig(files.CloudConfig, &log)
	if files.RootCA.FS != nil {
		in.RootCA = Blob(c.Text(read.Location(files.RootCA)))
	}
	p := &in.Payload
	rules := release.Of(release.Build{Version: p.Version, Commit: p.ControllerVersion, Date: p.Created})
	in.KubeCA = optionalCA(c, read.Location(files.KubeCA), rules, &log)
	in.CloudCA = optionalCA(c, read.Location(files.CloudCA), rules, &log)
	if read.Location(files.TrustBundle).Exists() {
		in.TrustBundles = only[configMap](files.TrustBundle, names.KindConfigMap, &log).trustBundle(&log)
	}
	if in.Proxy != nil && in.Proxy.Spec.TrustedCA.Name != "" {
		beside := newSet(read.Payload) // its other files are the second step's to judge
		beside.AddFlat(read.Location{FS: files.Proxy.FS, Name: path.Dir(files.Proxy.Name)})
		in.addTrust(proxyBundle(beside, in.Proxy, &log))
	}
	return in.finish(c, &log)
}

// readCloudConfig reads the cloud config that the Infrastructure names, or else the one that an operator made of it.
func (in *Input) readCloudConfig(file Location, log *report.Log) {
	if in.Infrastructure == nil || file.FS == nil {
		return
	}
	isNamed := in.Infrastructure.Spec.CloudConfig.Name != ""
	if !isNamed && !read.HoldsCloudConfig(read.Location(file)) {
		return
	}
	if m := only[configMap](file, names.KindConfigMap, log); m != nil &&
		(isNamed || m.Namespace == names.ManagedNamespace) {
		in.setCloudConfig(m)
	}
}

// optionalCA reads the file of a flag that need not be given.
func optionalCA(c *read.Set, file read.Location, rules release.Rules, log *report.Log) Blob {
	switch {
	case file.FS == nil:
		return Blob{}
	case !file.Exists() && rules.AllowsAbsentCAFiles():
		log.Add(finding.CodeIncompleteInput, file.Place(), "this file is missing, so its certificates are left out",
			"correct the path, or leave out the flag")
		return Blob{}
	}
	return Blob(c.Text(file))
}

// addTrust appends the bundles that the input does not hold yet.
func (in *Input) addTrust(bundles []Blob) {
	for _, bundle := range bundles {
		if !slices.ContainsFunc(in.TrustBundles, func(b Blob) bool { return b.From == bundle.From }) {
			in.TrustBundles = append(in.TrustBundles, bundle)
		}
	}
}

// only decodes the object of the given kind that a file must hold.
func only[T any, P pointer[T]](file Location, kind string, log *report.Log) *T {
	if d := onlyDocument(read.Location(file), kind, log); d != nil {
		return decode[T, P](d, log)
	}
	return nil
}

func onlyDocument(file read.Location, kind string, log *report.Log) *read.Document {
	if file.FS == nil {
		log.Add(finding.CodeMissingInput, file.Place(), "no file is named for the "+kind, "name one")
		return nil
	}
	c := newSet(read.Install)
	c.AnyName = true
	c.AddFile(file)
	log.Append(c.Findings...)
	for _, d := range c.Documents {
		if d.Kind == kind && d.Group() != names.OperatorGroup {
			return &d
		}
	}
	if !slices.ContainsFunc(c.Findings, report.Refuses) {
		at := file.Place()
		at.Field = "kind"
		log.Add(finding.CodeMissingInput, at, "the file holds no "+kind, "check which file the flag names")
	}
	return nil
}

// ReadSecondStep reads the input of "machine-config-controller bootstrap": one
// folder, with the first step's ControllerConfig and pools among the installer's
// manifests, and the pull secret's manifest. The caller sets Payload.Version; if
// not, it is the FeatureGate's.
func ReadSecondStep(manifestDir fs.FS, pullSecret Location) (*Input, error) {
	var log report.Log
	root := read.Location{FS: manifestDir, Name: "."}
	in, c := &Input{}, newSet(read.Install)
	c.AddFlat(root)
	in.Objects = decodeAll(c, &log)
	for _, d := range c.Documents {
		if d.Kind == names.KindControllerConfig {
			set(&in.ControllerConfig, &d, &log)
		}
		if d.IsImageReferences() {
			in.Payload.Tags, in.Payload.ControllerVersion = tagsOf(d.Root), commitOf(d.Root, names.OperatorTag)
			in.Payload.TuningVersion = commitOf(d.Root, names.TuningTag)
		}
	}
	if in.ControllerConfig == nil && !log.Refused() {
		log.Add(finding.CodeMissingInput, root.Place(), "no manifest holds a ControllerConfig",
			"copy in bootstrap/manifests/ from the first step's output")
	}
	in.PullSecret = only[secret](pullSecret, names.KindSecret, &log).dockerConfig(&log)
	in.TrustBundles = trustBundles(c, in.Proxy, &log)
	if gate := in.FeatureGate; gate != nil && len(gate.Status.FeatureGates) > 0 {
		in.Payload.Version = gate.Status.FeatureGates[0].Version
	}
	return in.finish(c, &log)
}
