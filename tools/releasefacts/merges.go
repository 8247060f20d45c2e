package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

// operatorPaths hold the code of machine-config-operator that can reach a name. Its templates are an input of ours.
func operatorPaths() []string {
	const vendored = "vendor/github.com/"
	return []string{
		"cmd/machine-config-operator/bootstrap.go", "cmd/machine-config-controller/bootstrap.go",
		"pkg/controller/bootstrap", "pkg/controller/common", "pkg/controller/container-runtime-config",
		"pkg/controller/internalreleaseimage", "pkg/controller/kubelet-config", "pkg/controller/render",
		"pkg/controller/template", "pkg/operator/bootstrap*.go", "pkg/operator/render.go", "pkg/operator/sync.go",
		"pkg/operator/osimagestream*.go", "pkg/osimagestream", "pkg/apihelpers", "pkg/helpers", "lib/resourcemerge",
		"manifests/*machineconfigpool.yaml", "manifests/machineconfigcontroller/controllerconfig.yaml",
		"vendor/k8s.io/kubelet/config", "vendor/sigs.k8s.io/yaml", vendored + "coreos/ignition",
		vendored + "coreos/ign-converter", vendored + "BurntSushi/toml", vendored + "openshift/runtime-utils",
		vendored + "openshift/library-go/pkg/crypto", vendored + "openshift/api/config/v1/types_tlssecurityprofile.go",
		vendored + "openshift/api/machineconfiguration/v1/types.go",
		"vendor/*/pkg/sysregistriesv2/*", "vendor/*/signature/policy_*.go", "vendor/*/storage/pkg/config/*",
	}
}

// tuningPaths are the same for cluster-node-tuning-operator.
func tuningPaths() []string {
	return []string{
		"pkg/performanceprofile/cmd/render", "pkg/performanceprofile/controller/performanceprofile/components",
		"pkg/performanceprofile/utils", "pkg/apis/performanceprofile", "pkg/tuned/cmd/render", "pkg/operator/mc.go",
		"pkg/operator/profilecalculator.go", "assets/performanceprofile", "vendor/k8s.io/kubelet/config",
		"vendor/github.com/coreos/ignition", "vendor/github.com/coreos/go-systemd", "vendor/k8s.io/utils/cpuset",
	}
}

// printMerges lists each first-parent commit that the history lacks and that touches one of the paths.
// It refuses a copy that lacks commits of the history: a stale one would seem to have nothing new.
func (r repository) printMerges(history string, paths []string, out io.Writer) error {
	known := string(r.git("rev-list", "--branches"))
	for line := range strings.Lines(history) {
		if commit := strings.Fields(line)[3]; !strings.Contains(known, commit) {
			return fmt.Errorf("%s lacks the commit %s, which was read; fetch all its branches, "+
				"and give -tuning only for cluster-node-tuning-operator", r.dir, commit)
		}
	}
	ranges := [][2]string{{"main", beforeOldest + "..main"}}
	for _, promised := range release.Promised() {
		ranges = append(ranges, [2]string{promised.Branch, "main..release-" + promised.Branch})
	}
	unread, listed := 0, 0
	for _, branch := range slices.Compact(ranges) {
		log := r.git("log", "--first-parent", "--reverse", "--format=%H %cs %s", branch[1])
		for line := range strings.Lines(string(log)) {
			hash, title, _ := strings.Cut(strings.TrimSpace(line), " ")
			if strings.Contains(history, " "+hash[:commitDigits]) {
				continue
			}
			unread++
			changed := r.git(slices.Concat([]string{"diff-tree", "-r", "--name-only", hash + "^", hash, "--"},
				paths, []string{":!*_test.go", ":!*/testdata/*"})...)
			if files := strings.Fields(string(changed)); len(files) > 0 {
				listed++
				const mostFiles = 6
				_, err := fmt.Fprintf(out, "%s %s %s\n\t%s\n",
					branch[0], hash[:commitDigits], title, report.InWords(files, mostFiles))
				check(err)
			}
		}
	}
	_, err := fmt.Fprintf(out, "%d of %d merges since the last reading can reach a name\n", listed, unread)
	return err
}
