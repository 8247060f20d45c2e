package server_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func request(spec string) server.Request {
	kubeconfig := manifests.Blob{Data: []byte(fixture.Text("testdata", "server", "kubeconfig"))}
	return server.Request{Pool: "master", Kubeconfig: kubeconfig, Spec: spec}
}

// opened returns testdata/server/mcs, with pairs of old and new text swapped in it.
func opened(t *testing.T, oldAndNew ...string) *render.Result {
	t.Helper()
	files := fixture.Load(fixture.Path("testdata", "server", "mcs"))
	for _, file := range files {
		file.Data = []byte(strings.NewReplacer(oldAndNew...).Replace(string(file.Data)))
	}
	result, err := inspect.Open(manifests.Location{FS: files, Name: "."})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func decoded[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// Each file of testdata/server/answers is named for a commit of upstream, and has what
// that commit's server sent for each spec, or null where it refused.
func TestAnswersAsTheRealServer(t *testing.T) {
	recorded := fixture.Load(fixture.Path("testdata", "server", "answers"))
	if len(recorded) == 0 {
		t.Fatal("nothing is recorded")
	}
	for name, file := range recorded {
		result := opened(t, "COMMIT", strings.TrimSuffix(name, ".json"))
		for spec, want := range decoded[map[string]any](t, file.Data) {
			var got any
			answer, err := server.Ignition(result, request(spec))
			if err == nil {
				got = decoded[any](t, answer.Config)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s, spec %s: %v\n%s", name, spec, err, diff)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	result := opened(t, "shouldExist", "shouldNotExist")
	notAKubeconfig := manifests.Blob{Data: []byte("token: MARK")}
	for want, bad := range map[string]server.Request{
		`did you mean "master"?`:      {Pool: "mastr", Kubeconfig: request("").Kubeconfig},
		"not a kubeconfig":            {Pool: "master", Kubeconfig: notAKubeconfig},
		`does not send spec "banana"`: request("banana"),
		`does not send spec "3.2.x"`:  request("3.2.x"),
		"cannot send this in spec":    request("3.2.0"),
	} {
		_, err := server.Ignition(result, bad)
		var refusal finding.List
		if !errors.As(err, &refusal) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "MARK") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestMissingBundlesAreNamed(t *testing.T) {
	result := opened(t)
	result.ControllerConfig = nil
	answer, err := server.Ignition(result, request(""))
	if err != nil || len(answer.Findings) != 1 || answer.Findings[0].Code != finding.CodeIncompleteInput {
		t.Errorf("%v, %v", answer, err)
	}
}

func TestAClustersServerEncapsulatesInTheNodesSpec(t *testing.T) {
	result := opened(t, "  annotations:", "  creationTimestamp: \"2026-01-01T00:00:00Z\"\n  annotations:")
	answer, err := server.Ignition(result, request("3.2.0"))
	want := url.QueryEscape(`"config":{"ignition":{"version":"3.2.0"}}`)
	if err != nil || !bytes.Contains(answer.Config, []byte(want)) {
		t.Errorf("%v, %v", answer, err)
	}
}
