package render

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// judgeMissingCertificates returns the input with a note in place of the reader's warning that the
// certificates are not made yet, if other certificates give the same names. Few releases' templates print one.
func judgeMissingCertificates(in *manifests.Input, namesOf func(*manifests.Input) []string) *manifests.Input {
	standIn := in.KubeCA.From
	i := slices.IndexFunc(in.Findings, func(f finding.Finding) bool {
		return f.Code == finding.CodeNameUnknown && f.Place == standIn
	})
	if i < 0 {
		return in
	}
	other := *in
	for _, ca := range []*manifests.Blob{&other.KubeCA, &other.RootCA} {
		if ca.From == standIn {
			ca.Data = []byte("Another certificate.\n")
		}
	}
	if rendered := namesOf(in); len(rendered) == 0 || !slices.Equal(rendered, namesOf(&other)) {
		return in
	}
	judged := *in
	judged.Findings = slices.Clone(in.Findings)
	judged.Findings[i] = report.New(finding.CodeNoCertificates, standIn,
		"the installer has not made its certificates yet: the names are right, but no node can boot from this render",
		"to boot nodes, run openshift-install create ignition-configs (it removes the manifests, and its "+
			"certificates last one day) and give its bootstrap.ign as --assets")
	return &judged
}
