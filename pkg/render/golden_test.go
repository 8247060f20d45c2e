package render_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

var update = flag.Bool("update", false, "rewrite testdata/golden")

// golden compares text with a file under testdata/golden.
func golden(t *testing.T, name, got string) {
	t.Helper()
	file := fixture.Path("testdata", "golden", name)
	if *update {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s (-want +got); if that is meant, run go test ./pkg/render -update:\n%s", name, diff)
	}
}

// archive holds each pool's name, which pins its bytes, and the files under the given prefixes.
func archive(t *testing.T, result *render.Result, prefixes ...string) string {
	t.Helper()
	a, files := &txtar.Archive{Comment: []byte(strings.Join(namesOf(result), "\n") + "\n")}, filesOf(t, result)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			a.Files = append(a.Files, txtar.File{Name: name, Data: files[name].Data})
		}
	}
	return string(txtar.Format(a))
}

// TestGoldenReleases fails for a promised release that has no payload or no golden.
func TestGoldenReleases(t *testing.T) {
	for _, release := range render.Releases() {
		opts := probe()
		if release == "4.16" {
			opts = render.Options{} // the probe templates call a function that it lacks
		}
		prefixes := []string{"mcs/machine-configs/rendered-worker", "mcs/machine-pools/worker", "mcs/controller-config"}
		golden(t, release+"/plain.txtar", archive(t, mustRender(t, plain(release), opts), prefixes...))
	}
}

func TestGoldenBootstrapNode(t *testing.T) {
	for name, prefixes := range map[string][]string{
		"platform-baremetal-dual-stack": {"baremetal/", "bootstrap/machineconfigoperator", "manifests/"},
		"platform-gcp-cluster-dns":      {"gcp/"},
	} {
		result := mustRender(t, read(payloadOf("4.20"), fixture.Assets(name)), probe())
		golden(t, "4.20/"+name+".txtar", archive(t, result, prefixes...))
	}
}

func TestGoldenEmbeddedTemplates(t *testing.T) {
	result := mustRender(t, read(payloadOf("4.20"), fixture.Assets("proxy-and-trust")), render.Options{})
	golden(t, "4.20/embedded.txtar", archive(t, result, "fragments/00-worker"))
}

func etcd(state string) string {
	return fixture.New("operator.openshift.io/v1", "Etcd", "cluster").Set(state, "spec", "managementState").YAML()
}

func TestGoldenEtcdSwitch(t *testing.T) {
	const resource = "0000_12_etcd-operator_01_operator.cr.yaml"
	for name, state := range map[string]string{
		"managed": "Managed", "unmanaged": "Unmanaged", "removed": "Removed", "empty": "", "absent": "-",
	} {
		t.Run(name, func(t *testing.T) {
			payload := fixture.With(payloadOf("4.4"), resource, etcd(state))
			cluster := fixture.Install(fixture.Assets("plain"), "4.4")
			cluster.Add(fixture.Parse([]byte(etcd(state)))...)
			if name == "absent" {
				delete(payload, resource)
				delete(cluster, "Etcd cluster")
			}
			result := mustRender(t, read(payload, fixture.Assets("plain")), render.Options{})
			golden(t, "4.4/etcd-"+name+".txtar", archive(t, result, "static-pods/"))

			_, hasImage := result.ControllerConfig.Spec.Images["clusterEtcdOperatorImageKey"]
			operated := strings.Contains(string(result.Pool("master").StaticPods[0].Data), "wait-for-operator")
			if want := state == "Managed"; hasImage != want || operated != want {
				t.Errorf("the image is set: %t; the pod has the operator's form: %t", hasImage, operated)
			}
			wantSameNames(t, mustRender(t, fromDump(cluster.Dump()), render.Options{}), result)
		})
	}
}

func TestEtcdSwitchIsABooleanAndTheAssetsWin(t *testing.T) {
	form := func(result *render.Result) bool {
		return strings.Contains(string(result.Pool("master").StaticPods[0].Data), "wait-for-operator")
	}
	if form(mustRender(t, plain("4.4", "manifests/etcd.yaml", etcd("Unmanaged")), render.Options{})) {
		t.Error("the payload's Managed won over the assets' Unmanaged")
	}
	in := plain("4.4")
	in.Payload.Images.ClusterEtcdOperator = ""
	if !form(mustRender(t, in, render.Options{})) {
		t.Error("the image's absence, not the boolean, chose the form")
	}
	if pods := mustRender(t, plain("4.20"), render.Options{}).Pool("master").StaticPods; len(pods) != 0 {
		t.Errorf("a release with no etcd image has the pod %s", pods[0].Path)
	}
}
