package internalregistry_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/internalregistry"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const secretValue = "p<w"

var gates = map[string]bool{"NoRegistryClusterInstall": true}

func image() *manifests.InternalReleaseImage {
	return &manifests.InternalReleaseImage{Secrets: manifests.InternalRegistrySecrets{
		Certificate: []byte("certificate"), Key: []byte("key"), Htpasswd: []byte("hash"), Password: []byte(secretValue),
	}}
}

func controllerConfig() *manifests.ControllerConfig {
	var config manifests.ControllerConfig
	config.Spec.Images = map[string]string{"dockerRegistryImage": "registry"}
	config.Spec.RootCAData = []byte("ca")
	config.Spec.DNS = &manifests.DNS{}
	config.Spec.DNS.Spec.BaseDomain = "example.com"
	return &config
}

func setWith(t *testing.T, namesAndTexts ...string) *templates.Set {
	t.Helper()
	set, err := templates.Load(fixture.With(fixture.Load(fixture.ProbeTemplates()), namesAndTexts...))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func completeSet(t *testing.T) *templates.Set {
	t.Helper()
	const file = "path: /probe\ncontents:\n  inline: "
	const all = "{{.RegistryEnabled}} {{.DockerRegistryImage}} {{.IriTLSCert}} {{.IriTLSKey}} {{.IriHtpasswd}}"
	return setWith(t,
		"internalreleaseimage/master/files/probe.yaml", file+all,
		"internalreleaseimage/worker/files/probe.yaml", file+"{{.RootCA}}")
}

func TestEachRoleGetsItsTemplates(t *testing.T) {
	var log report.Log
	registry := internalregistry.Read(image(), gates, release.For("5.0"))
	got := map[string]string{}
	for _, f := range registry.MachineConfigs(completeSet(t), controllerConfig(), &log) {
		text, _ := ignition.FileData(f.Config, "/probe")
		got[f.Name] = string(text)
	}
	want := map[string]string{
		"02-master-internalreleaseimage": "true registry certificate key hash",
		"02-worker-internalreleaseimage": "ca",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v with %v", got, log.Findings())
	}
}

func TestWhatIsMissingIsRefused(t *testing.T) {
	noPassword, noSecrets := image(), &manifests.InternalReleaseImage{}
	noPassword.Secrets.Password = nil
	for missing, c := range map[string]struct {
		image *manifests.InternalReleaseImage
		set   *templates.Set
		code  string
	}{
		"internalreleaseimage/templates":       {image(), setWith(t), finding.CodeUnsupported},
		"internal-release-image-tls":           {noSecrets, completeSet(t), finding.CodeMissingInput},
		"internal-release-image-registry-auth": {noPassword, completeSet(t), finding.CodeMissingInput},
	} {
		var log report.Log
		registry := internalregistry.Read(c.image, gates, release.For("5.0"))
		made := registry.MachineConfigs(c.set, controllerConfig(), &log)
		found := log.Findings()
		isNamed := len(found) == 1 && found[0].Code == c.code && strings.Contains(found[0].String(), missing)
		if len(made) > 0 || !isNamed {
			t.Errorf("without %s: got %d MachineConfigs and %v", missing, len(made), found)
		}
	}
}

func TestThePasswordJoinsThePullSecret(t *testing.T) {
	const (
		auth     = `{"auth":"b3BlbnNoaWZ0OnA8dw=="}` // openshift:p<w
		internal = `"api-int.example.com:22625":` + auth
		local    = `"localhost:22625":` + auth
		own      = `{"auths":{"z.io":{"email":"e","auth":"a"}}}`
		merged   = `{"auths":{` + internal + "," + local + `,"z.io":{"auth":"a","email":"e"}}}`
		complete = `{"auths":{` + local + "," + internal + `}}`
	)
	for _, c := range []struct{ release, given, want string }{
		{"5.0", own, merged},
		{"5.0", complete, complete},
		{"4.21", own, own},
	} {
		var log report.Log
		registry := internalregistry.Read(image(), gates, release.For(c.release))
		if got := registry.PullSecret(c.given, controllerConfig(), &log); got != c.want {
			t.Errorf("%s: got %s, want %s", c.release, got, c.want)
		}
	}
}
