package manifests

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// recoverPullSecret makes up for the gather script, which removes each Secret, and each file
// with "secret" or "kubeconfig" in its name. It leaves the copies in MachineConfigs.
func recoverPullSecret(d *read.InstallDir, log *report.Log) Blob {
	const (
		stripped = "a log bundle lacks the pull secret, and any manifest with secret or kubeconfig in its file's name; "
		remedy   = "give the install's bootstrap.ign as --assets"
	)
	for _, file := range d.BundledMachineConfigs() {
		if secret := pullSecretIn(Location(file)); secret.Data != nil {
			message := stripped + "the pull secret is taken from " + names.PullSecretPath + " here"
			log.Add(finding.CodeIncompleteInput, secret.From, message, remedy+", to be sure of the names")
			return secret
		}
	}
	at := d.File("manifests").Place()
	log.Add(finding.CodeNameUnknown, at, stripped+"an empty one is used, so the names are not the cluster's", remedy)
	return Blob{[]byte(`{"auths":{}}`), at}
}

// pullSecretIn returns no blob if the file has none. A gather from a failed install often leaves an error there.
func pullSecretIn(file Location) Blob {
	var c Collection
	c.Add(file)
	objects, _ := c.Objects()
	releases := release.Names()
	newest := release.For(releases[len(releases)-1]) // it reads the specs of all the others
	for _, mc := range objects.MachineConfigs {
		config, _ := ignition.Read(mc.Spec.Config, newest)
		if data, ok := ignition.FileData(config, names.PullSecretPath); ok {
			return Blob{data, mc.At("spec.config")}
		}
	}
	return Blob{}
}
