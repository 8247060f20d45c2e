package credentials_test

import (
	"os"
	"strings"
	"testing"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/credentials"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	providersDir = "/etc/kubernetes/credential-providers/"
	dropinPath   = "/etc/systemd/system/kubelet.service.d/40-kubelet-crio-image-credential-provider.conf"
)

func original(string) ([]byte, error) { return os.ReadFile("testdata/original.yaml") }

// generate returns the files as a config, and the findings' codes.
func generate(t *testing.T, pool credentials.Pool, images ...string) (*ignition.Config, string) {
	t.Helper()
	var config manifests.CRIOCredentialProviderConfig
	config.Spec.MatchImages = images
	var log report.Log
	files, err := credentials.Files(&config, pool, &log)
	if err != nil {
		t.Fatal(err)
	}
	var codes []string
	for _, f := range log.Findings() {
		codes = append(codes, f.Code)
	}
	return &ignition.Config{Storage: types.Storage{Files: files}}, strings.Join(codes, " ")
}

// wantRecorded compares a file with what upstream's controller wrote at d20efd9b9.
func wantRecorded(t *testing.T, config *ignition.Config, path, recorded string) {
	t.Helper()
	want, err := os.ReadFile("testdata/" + recorded)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := ignition.FileData(config, path); string(got) != string(want) {
		t.Errorf("%s is:\n%s\nwant:\n%s", path, got, want)
	}
}

func TestACloudKeepsItsOwnProvider(t *testing.T) {
	aws := credentials.Pool{PlatformType: "AWS", Originals: original}
	images := []string{"z.example.com", "eu.cloud.example.com", "*.a.example.com:5000/x", "one.example.org"}
	config, codes := generate(t, aws, images...)
	wantRecorded(t, config, providersDir+"ecr-credential-provider.yaml", "aws.yaml")
	if len(config.Storage.Files) != 1 || codes != finding.CodeIgnored+" "+finding.CodeIgnored {
		t.Errorf("got %d files, and the findings %q", len(config.Storage.Files), codes)
	}
	if config, _ := generate(t, aws, "one.example.org"); len(config.Storage.Files) > 0 {
		t.Error("a file is written though every pattern is another provider's")
	}
}

func TestOtherPlatformsGetADropin(t *testing.T) {
	config, codes := generate(t, credentials.Pool{PlatformType: "None"}, "z.example.com")
	wantRecorded(t, config, providersDir+"generic-credential-provider.yaml", "none.yaml")
	dropin, _ := ignition.FileData(config, dropinPath)
	if !strings.Contains(string(dropin), providersDir+"generic") || codes != finding.CodeIncompleteInput {
		t.Errorf("got the findings %q, and the drop-in:\n%s", codes, dropin)
	}

	kept := ignition.TextFile(dropinPath, []byte("kept"))
	current := &ignition.Config{Storage: types.Storage{Files: []types.File{kept}}}
	config, codes = generate(t, credentials.Pool{PlatformType: "None", Current: current}, "z.example.com")
	if dropin, _ := ignition.FileData(config, dropinPath); string(dropin) != "kept" || codes != "" {
		t.Errorf("got the findings %q, and the drop-in:\n%s", codes, dropin)
	}
}

func TestAppliesOnlyInTheServedVersionWithItsGate(t *testing.T) {
	for _, c := range []struct {
		release, version string
		gate, want       bool
	}{
		{"4.21", "v1alpha1", true, false},
		{"4.22", "v1alpha1", true, true},
		{"4.22", "v1alpha1", false, false},
		{"4.22", "v1", true, false},
		{"5.0", "v1", true, true},
	} {
		var config manifests.CRIOCredentialProviderConfig
		config.APIVersion = "config.openshift.io/" + c.version
		gates := map[string]bool{"CRIOCredentialProviderConfig": c.gate}
		var log report.Log
		got := credentials.Applies(&config, gates, release.For(c.release), &log)
		if silent := len(log.Findings()) == 0; got != c.want || silent != c.want {
			t.Errorf("%+v: got %t with %v", c, got, log.Findings())
		}
	}
}
