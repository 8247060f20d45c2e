package registry

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestPullSpecs(t *testing.T) {
	digest := "sha256:" + strings.Repeat("a", 64)
	for text, want := range map[string]string{
		"r.example/ocp/release:4.20.8-x86_64": "r.example/ocp/release:4.20.8-x86_64",
		"localhost/a_b:1":                     "localhost/a_b:1",
		"[::1]:5000/a@" + digest:              "[::1]:5000/a@" + digest,
		"r:5000/a:1@" + digest:                "r:5000/a@" + digest,

		"4.20.8": "", "ocp/release:1": "", "r.example/a": "", "r.example:5000/a": "", "r.example/A:1": "",
		"r.example/a@sha256:abc": "", "r.example/../a:1": "", "me:pw@r.example/a:1": "", "https://r.example/a:1": "",
	} {
		ref, ok := ParseReference(text)
		if ok != (want != "") || (ok && ref.String() != want) {
			t.Errorf("%s: got %v, %t", text, ref, ok)
		}
	}
}

func FuzzParseReference(f *testing.F) {
	f.Add("r.example:1/a/b:1@sha256:" + strings.Repeat("a", 64))
	f.Fuzz(func(t *testing.T, text string) {
		ref, ok := ParseReference(text)
		if again, _ := ParseReference(ref.String()); ok && again.String() != ref.String() {
			t.Errorf("%q became %v, then %v", text, ref, again)
		}
	})
}

func TestTheLongestSourceChoosesTheMirrors(t *testing.T) {
	client := NewClient(Options{Mirrors: []Mirror{
		{Source: "*.example", Locations: []string{"m/wild"}},
		{Source: "r.example/ocp", Locations: []string{"m/one", "m/two"}},
		{Source: "r.example/ocp", Locations: []string{"m/two", "m/three"}},
		{Source: "r.example/ocp", Locations: []string{"m/tags"}, ForTags: true},
		{Source: "r.example/ocp/own", Locations: []string{"m/own"}, Blocked: true},
	}})
	digest := "@sha256:" + strings.Repeat("a", 64)
	for text, want := range map[string]string{
		"r.example/ocp/a" + digest:   "m/one/a m/two/a m/three/a r.example/ocp/a",
		"r.example/ocp/a:1":          "m/tags/a r.example/ocp/a",
		"r.example/ocp/own" + digest: "m/own",
		"r.example/ocp-2/a" + digest: "m/wild/ocp-2/a r.example/ocp-2/a",
		"r.test/ocp/a" + digest:      "r.test/ocp/a",
	} {
		ref, _ := ParseReference(text)
		if got := client.Repository(ref).order; !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestAnAuthFileGivesItsMostSpecificLogin(t *testing.T) {
	file, err := parseAuthFile([]byte("\ufeff"+`{"auths": {
		"r.example": {"auth": "aG9zdDphOmI="}, "r.example/ocp": {"username": "namespace", "password": "p"},
		"https://old.example/v1/": {"auth": "dXJsOnA="}, "empty.example": {}}}`), "file")
	if err != nil {
		t.Fatal(err)
	}
	for repository, want := range map[string]string{
		"r.example/ocp/a": "namespace p", "r.example/ocp-2/a": "host a:b", "old.example/a": "url p",
		"r.example:5000/a": "", "empty.example/a": "",
	} {
		found, err := file.find(repository)
		got := ""
		for _, c := range found {
			got += c.user + " " + c.password
		}
		if err != nil || got != want {
			t.Errorf("%s: got %q, %v", repository, got, err)
		}
	}
}

func TestBackoffDoublesUnlessTheRegistryNamesAWait(t *testing.T) {
	after := func(value string) http.Header { return http.Header{"Retry-After": {value}} }
	got := []time.Duration{backoff(1, nil), backoff(3, nil), backoff(1, after("7")), backoff(1, after("9999"))}
	if !slices.Equal(got, []time.Duration{250 * time.Millisecond, time.Second, 7 * time.Second, 30 * time.Second}) {
		t.Errorf("got %v", got)
	}
}
