package policy

import (
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
)

const namespaceDir = "/etc/crio/policies/"

// Files returns policy.json and the files that go with it, or none if there is nothing to say.
// conf is the rewritten registries.conf, and originals gives a file as the pool's templates wrote it.
func (p *Policies) Files(conf *registries.Conf, originals func(path string) ([]byte, error)) ([]types.File, error) {
	if !p.changesCluster() && len(p.namespaces) == 0 {
		return nil, nil
	}
	text, err := originals(names.PolicyPath)
	if err != nil {
		return nil, err
	}
	cluster, err := parse(text)
	if err != nil {
		return nil, err
	}
	if p.changesCluster() {
		cluster = p.applyTo(cluster)
		text, err = cluster.text(p.clusterIndent())
		if err != nil {
			return nil, err
		}
	}
	lookups, err := p.sigstoreFiles(conf)
	if err != nil {
		return nil, err
	}
	namespaces, err := p.namespaceFiles(cluster)
	if err != nil {
		return nil, err
	}
	return slices.Concat([]types.File{ignition.TextFile(names.PolicyPath, text)}, lookups, namespaces), nil
}

func (p *Policies) changesCluster() bool {
	return len(p.access.Allowed)+len(p.access.Rejected)+len(p.cluster) > 0
}

// applyTo replaces all that the templates' policy says of registries.
func (p *Policies) applyTo(original document) document {
	accept := []requirement{{Type: "insecureAcceptAnything"}}
	reject := []requirement{{Type: "reject"}}
	d := document{Default: original.Default, Transports: maps.Clone(original.Transports)}
	delete(d.Transports, dockerTransport)
	delete(d.Transports, atomicTransport)
	scopes := scopeMap{}
	for _, scope := range p.access.Allowed {
		d.Default = reject
		scopes[scope] = accept
	}
	for _, scope := range p.access.Rejected {
		d.Default = accept
		scopes[scope] = reject
	}
	maps.Copy(scopes, p.cluster)
	return d.with(scopes)
}

func (p *Policies) namespaceFiles(cluster document) ([]types.File, error) {
	var files []types.File
	for _, namespace := range slices.Sorted(maps.Keys(p.namespaces)) {
		text, err := cluster.with(p.namespaces[namespace]).text(p.namespaceIndent())
		if err != nil {
			return nil, err
		}
		files = append(files, ignition.TextFile(namespaceDir+namespace+".json", text))
	}
	return files, nil
}

func (p *Policies) clusterIndent() string {
	if p.rules.IndentsPolicy() {
		return "  "
	}
	return ""
}

func (p *Policies) namespaceIndent() string {
	if p.rules.IndentsNamespacePoliciesByTwo() {
		return "  "
	}
	return " "
}
