package templates

import (
	"path"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// RegistryData is the "." of an InternalReleaseImage's templates. Its names are upstream's.
type RegistryData struct {
	RegistryEnabled     bool
	DockerRegistryImage string
	IriTLSCert          string
	IriTLSKey           string
	IriHtpasswd         string
	RootCA              string
}

// HasInternalRegistry reports whether the set, which may be nil, has an InternalReleaseImage's templates.
func (s *Set) HasInternalRegistry() bool {
	return s != nil && len(s.overlays[path.Join(internalRegistryDir, names.Master)]) > 0
}

// ExpandInternalRegistry returns a role's MachineConfig for an InternalReleaseImage.
func (s *Set) ExpandInternalRegistry(role string, data RegistryData, log *report.Log) *merge.Fragment {
	files := s.overlays[path.Join(internalRegistryDir, role)]
	e := expansion{Set: s, log: log, index: map[*file]int{}}
	for i, f := range files {
		e.index[f] = i
		e.outcomes = append(e.outcomes, f.run(data))
	}
	return e.assemble(role, "02-"+role+"-"+internalRegistryDir, files)
}
