package containers_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func original(path string) ([]byte, error) {
	switch path {
	case names.PolicyPath:
		return []byte(`{"default": [{"type": "insecureAcceptAnything"}]}`), nil
	case names.RegistriesPath:
		return nil, nil
	}
	return nil, os.ErrNotExist
}

// blockRelease blocks the release's repository. The verdict is what policy.json says of it.
func blockRelease(t *testing.T, mirrors ...string) (files []string, verdict string, found finding.List) {
	t.Helper()
	const repository = "quay.io/ocp/release"
	objects := manifests.Objects{Image: &manifests.Image{}, MirrorSets: make([]manifests.MirrorSet, 1)}
	objects.Image.Spec.RegistrySources.BlockedRegistries = []string{repository}
	objects.MirrorSets[0].Spec.ImageDigestMirrors = []manifests.Mirrors{{Source: repository, Mirrors: mirrors}}
	var log report.Log
	image := repository + "@sha256:" + strings.Repeat("0", 64)
	made, err := containers.ReadRegistries(&objects, image, release.For("4.20"), &log).Files(original, &log)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range made {
		files = append(files, file.Path)
		var policy struct {
			Transports map[string]map[string][]struct{ Type string }
		}
		if text, _ := ignition.Decode(file.Contents); json.Unmarshal(text, &policy) == nil {
			verdict = policy.Transports["docker"][repository][0].Type
		}
	}
	return files, verdict, log.Findings()
}

// OpenShift's manual, on blocking a payload registry: it can be blocked only once it is mirrored.
func TestTheReleaseImageStaysWithinReach(t *testing.T) {
	files, verdict, found := blockRelease(t, "mirror.io/release")
	if len(files) != 2 || verdict != "insecureAcceptAnything" || len(found) > 0 {
		t.Errorf("with a mirror, got %v, the verdict %q and %v", files, verdict, found)
	}
	files, _, found = blockRelease(t)
	if !slices.Equal(files, []string{names.RegistriesPath}) || len(found) != 1 || found[0].Code != finding.CodeIgnored {
		t.Errorf("with no mirror, got %v and %v", files, found)
	}
}
