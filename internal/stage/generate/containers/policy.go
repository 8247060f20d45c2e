package containers

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// policy is containers-policy.json(5), in the order that it is written.
type policy struct {
	Default    []requirement       `json:"default"`
	Transports map[string]scopeMap `json:"transports"`
}

type scopeMap = map[string][]requirement

type requirement struct {
	Type           string    `json:"type"`
	KeyType        string    `json:"keyType,omitempty"`
	KeyPath        string    `json:"keyPath,omitempty"`
	KeyPaths       []string  `json:"keyPaths,omitempty"`
	KeyData        []byte    `json:"keyData,omitempty"`
	KeyDatas       [][]byte  `json:"keyDatas,omitempty"`
	Fulcio         *fulcio   `json:"fulcio,omitempty"`
	RekorKeyPath   string    `json:"rekorPublicKeyPath,omitempty"`
	RekorKeyPaths  []string  `json:"rekorPublicKeyPaths,omitempty"`
	RekorKeyData   []byte    `json:"rekorPublicKeyData,omitempty"`
	RekorKeyDatas  [][]byte  `json:"rekorPublicKeyDatas,omitempty"`
	PKI            *pki      `json:"pki,omitempty"`
	SignedIdentity *identity `json:"signedIdentity,omitempty"`
	BaseLayer      *identity `json:"baseLayerIdentity,omitempty"`
}

type fulcio struct {
	CAPath       string `json:"caPath,omitempty"`
	CAData       []byte `json:"caData,omitempty"`
	OIDCIssuer   string `json:"oidcIssuer,omitempty"`
	SubjectEmail string `json:"subjectEmail,omitempty"`
}

type pki struct {
	RootsPath         string `json:"caRootsPath,omitempty"`
	RootsData         []byte `json:"caRootsData,omitempty"`
	IntermediatesPath string `json:"caIntermediatesPath,omitempty"`
	IntermediatesData []byte `json:"caIntermediatesData,omitempty"`
	SubjectEmail      string `json:"subjectEmail,omitempty"`
	SubjectHostname   string `json:"subjectHostname,omitempty"`
}

type identity struct {
	Type         string `json:"type"`
	Reference    string `json:"dockerReference,omitempty"`
	Repository   string `json:"dockerRepository,omitempty"`
	Prefix       string `json:"prefix,omitempty"`
	SignedPrefix string `json:"signedPrefix,omitempty"`
}

const defaultIdentity = "matchRepoDigestOrExact"

func parsePolicy(text []byte) (*policy, error) {
	p := &policy{}
	if json.Unmarshal(text, p) != nil || len(p.Default) == 0 {
		return nil, errors.New("the templates' " + names.PolicyPath + " is not a valid policy")
	}
	if p.Transports == nil {
		p.Transports = map[string]scopeMap{}
	}
	lists := [][]requirement{p.Default}
	for _, scopes := range p.Transports {
		lists = slices.AppendSeq(lists, maps.Values(scopes))
	}
	for _, list := range lists {
		for i := range list {
			if list[i].Type == "signedBy" || list[i].Type == "sigstoreSigned" {
				list[i].SignedIdentity = cmp.Or(list[i].SignedIdentity, &identity{Type: defaultIdentity})
			}
		}
	}
	return p, nil
}

// require adds to both transports. The atomic one cannot name a scope of more than three parts.
func (p *policy) require(scopes scopeMap) {
	for _, transport := range []string{"docker", "atomic"} {
		if p.Transports[transport] == nil {
			p.Transports[transport] = scopeMap{}
		}
		for scope, list := range scopes {
			if transport == "docker" || strings.Count(scope, "/") < 3 {
				p.Transports[transport][scope] = append(p.Transports[transport][scope], list...)
			}
		}
	}
}

// clusterPolicy rewrites the templates' policy, unless only namespaces have anything to add.
func (r *Registries) clusterPolicy(original []byte) ([]byte, error) {
	if r.rejected == nil && r.allowed == nil && len(r.policies.cluster) == 0 {
		return original, nil
	}
	p, err := parsePolicy(original)
	if err != nil {
		return nil, err
	}
	accept, reject := []requirement{{Type: "insecureAcceptAnything"}}, []requirement{{Type: "reject"}}
	scopes := scopeMap{}
	for _, scope := range r.allowed {
		p.Default, scopes[scope] = reject, accept
	}
	for _, scope := range r.rejected {
		p.Default, scopes[scope] = accept, reject
	}
	maps.Copy(scopes, r.policies.cluster)
	delete(p.Transports, "docker")
	delete(p.Transports, "atomic")
	p.require(scopes)
	return json.MarshalIndent(p, "", "  ")
}

func (r *Registries) policyFiles(originals Originals, conf *registriesConf) ([]types.File, error) {
	text, err := originals(names.PolicyPath)
	if err == nil {
		text, err = r.clusterPolicy(text)
	}
	if err != nil {
		return nil, err
	}
	files := []types.File{ignition.TextFile(names.PolicyPath, text)}
	if len(r.policies.scopes) > 0 {
		file, err := r.sigstoreFile(conf)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	indent := " "
	if r.rules.IndentsNamespacePoliciesByTwo() {
		indent = "  "
	}
	for _, namespace := range slices.Sorted(maps.Keys(r.policies.namespaces)) {
		p, err := parsePolicy(text)
		if err != nil {
			return nil, err
		}
		p.require(r.policies.namespaces[namespace])
		own, err := json.MarshalIndent(p, "", indent)
		if err != nil {
			return nil, err
		}
		files = append(files, ignition.TextFile("/etc/crio/policies/"+namespace+".json", own))
	}
	return files, nil
}
