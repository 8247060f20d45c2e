package osimage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const defaultField = "spec.defaultStream"

// defaultStream finds the stream of the pools that name none.
// Where a guess has no such stream, the warning about the guess says enough.
func (s Sources) defaultStream(available catalog, log *report.Log) (manifests.OSStream, bool) {
	if name := s.requestedDefault(log); name != "" {
		return available.need(name, s.Input.OSImageStream.At(defaultField), log)
	}
	name := s.builtInDefault(available)
	stream, ok := available.find(name)
	if !ok && !available.guessed {
		message := fmt.Sprintf("the payload's images do not make up the default OS stream %q", name)
		const remedy = "give the release's own payload, or name a default in the OSImageStream cluster"
		log.Add(finding.CodeInvalidValue, s.Input.Payload.OSImage.From, message, remedy)
	}
	return stream, ok
}

// requestedDefault returns the default that the OSImageStream names, or "".
func (s Sources) requestedDefault(log *report.Log) string {
	object := s.Input.OSImageStream
	if object == nil {
		return ""
	}
	wanted, recorded := object.Spec.DefaultStream, object.Status.DefaultStream
	if !s.readsSpecOf(object) {
		if wanted != "" && wanted != recorded {
			message := "release " + s.Rules.Name() + " takes no default stream from this version of the kind"
			const remedy = "use the release's own apiVersion, or name a stream in each pool"
			log.Add(finding.CodeIgnored, object.At(defaultField), message, remedy)
		}
		return recorded
	}
	if wanted+recorded == "" && s.Rules.HasStableOSImageStream() {
		log.Add(finding.CodeMissingInput, object.At(defaultField), "there is no default stream", "name one")
	}
	return cmp.Or(wanted, recorded)
}

func (s Sources) readsSpecOf(object *manifests.OSImageStream) bool {
	isStable := strings.HasSuffix(object.APIVersion, "/v1")
	isServed := object.APIVersion == "" || isStable == s.Rules.HasStableOSImageStream()
	return isServed && s.Rules.ChoosesDefaultOSStream()
}

func (s Sources) builtInDefault(available catalog) string {
	names := available.names()
	switch {
	case !s.Rules.ChoosesDefaultOSStream():
		return shortestForRHEL9(names)
	case len(names) == 1:
		return names[0]
	}
	return s.Rules.DefaultOSStream(s.installedVersion())
}

func shortestForRHEL9(names []string) string {
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.Contains(name, "9") || strings.Contains(name, "10")
	})
	if len(names) == 0 {
		return "rhel-9"
	}
	return slices.MinFunc(names, func(a, b string) int { return len(a) - len(b) })
}

// update is an entry of a ClusterVersion's history.
type update struct {
	State          string `json:"state"`
	Version        string `json:"version"`
	CompletionTime string `json:"completionTime"`
}

// installedVersion returns the first version that a cluster reached, or "" at install.
func (s Sources) installedVersion() string {
	if s.Input.Cluster == nil {
		return ""
	}
	status := optional.Value(s.Input.ClusterVersion).Status
	var history []update
	_ = json.Unmarshal(status.Other["history"], &history) // it stays empty if there is none
	isUnfinished := func(u update) bool { return u.State != "Completed" || u.CompletionTime == "" }
	history = slices.DeleteFunc(history, isUnfinished)
	if len(history) == 0 {
		return status.Desired.Version
	}
	// The API server writes times in UTC, so they sort as text.
	first := slices.MinFunc(history, func(a, b update) int { return cmp.Compare(a.CompletionTime, b.CompletionTime) })
	return first.Version
}
