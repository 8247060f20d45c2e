package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
)

const sigstorePath = "/etc/containers/registries.d/sigstore-registries.yaml"

// lookupConf is containers-registries.d(5).
type lookupConf struct {
	Docker map[string]lookup `json:"docker"`
}

type lookup struct {
	Attachments bool `json:"use-sigstore-attachments"`
}

// sigstoreFiles has signatures looked for beside the images, in each signed scope and on its mirrors.
func (p *Policies) sigstoreFiles(conf *registries.Conf) ([]types.File, error) {
	if len(p.signed) == 0 {
		return nil, nil
	}
	scopes := slices.Collect(maps.Keys(p.signed))
	if len(conf.Registries) > 0 && p.rules.FindsSignaturesOnMirrors() {
		endpoints, err := p.signedEndpoints(conf.Index())
		if err != nil {
			return nil, err
		}
		scopes = append(scopes, endpoints...)
	}
	lookups := lookupConf{Docker: map[string]lookup{}}
	for _, scope := range scopes {
		lookups.Docker[scope] = lookup{Attachments: true}
	}
	text, err := doc.Marshal(lookups)
	if err != nil {
		return nil, err
	}
	return []types.File{ignition.TextFile(sigstorePath, text)}, nil
}

// signedEndpoints returns where the signed scopes, and the entries inside them, are pulled from.
func (p *Policies) signedEndpoints(index registries.Index) ([]string, error) {
	scopes := maps.Clone(p.signed)
	for scope := range index {
		if p.signed.Holds(scope) {
			scopes[scope] = true
		}
	}
	var endpoints []string
	for _, scope := range slices.Sorted(maps.Keys(scopes)) {
		for _, endpoint := range index.Endpoints(scope) {
			if !isRepository(endpoint, scope) {
				const message = "the mirrors of the signed scope %s give %s, which is not a full repository name"
				return nil, fmt.Errorf(message, scope, endpoint)
			}
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints, nil
}

// isRepository reports whether upstream can pull from an endpoint. For a whole registry, it tries a repository there.
func isRepository(endpoint, scope string) bool {
	if !strings.Contains(scope, "/") {
		endpoint += "/any"
	}
	return imagename.IsCanonical(endpoint)
}
