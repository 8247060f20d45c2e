package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// document is containers-policy.json(5), in the order that it is written.
type document struct {
	Default    []requirement       `json:"default"`
	Transports map[string]scopeMap `json:"transports"`
}

// scopeMap has the requirements of each scope.
type scopeMap map[string][]requirement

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

	// keepEmpty has the empty fields written too.
	keepEmpty bool
}

func (p pki) MarshalJSON() ([]byte, error) {
	type sparse pki
	type full struct {
		RootsPath         string `json:"caRootsPath"`
		RootsData         []byte `json:"caRootsData"`
		IntermediatesPath string `json:"caIntermediatesPath"`
		IntermediatesData []byte `json:"caIntermediatesData"`
		SubjectEmail      string `json:"subjectEmail"`
		SubjectHostname   string `json:"subjectHostname"`
		keepEmpty         bool
	}
	if p.keepEmpty {
		return json.Marshal(full(p))
	}
	return json.Marshal(sparse(p))
}

type identity struct {
	Type         string `json:"type"`
	Reference    string `json:"dockerReference,omitempty"`
	Repository   string `json:"dockerRepository,omitempty"`
	Prefix       string `json:"prefix,omitempty"`
	SignedPrefix string `json:"signedPrefix,omitempty"`
}

const (
	defaultIdentity = "matchRepoDigestOrExact"
	sigstoreSigned  = "sigstoreSigned"

	dockerTransport = "docker"
	atomicTransport = "atomic"
)

func parse(text []byte) (document, error) {
	var d document
	if json.Unmarshal(text, &d) != nil || len(d.Default) == 0 {
		return document{}, errors.New("the templates' " + names.PolicyPath + " is not a valid policy")
	}
	fillIdentities(d.Default)
	for _, scopes := range d.Transports {
		for _, requirements := range scopes {
			fillIdentities(requirements)
		}
	}
	return d, nil
}

// fillIdentities spells out the identity that a signature must carry by default.
func fillIdentities(requirements []requirement) {
	for i, r := range requirements {
		if r.Type == "signedBy" || r.Type == sigstoreSigned {
			requirements[i].SignedIdentity = cmp.Or(r.SignedIdentity, &identity{Type: defaultIdentity})
		}
	}
}

// with returns the document with more requirements, in both transports for registries.
func (d document) with(more scopeMap) document {
	docker, atomic := scopeMap{}, scopeMap{}
	maps.Copy(docker, d.Transports[dockerTransport])
	maps.Copy(atomic, d.Transports[atomicTransport])
	for scope, requirements := range more {
		docker[scope] = slices.Concat(docker[scope], requirements)
		// The atomic transport cannot name a scope of more than three parts.
		if strings.Count(scope, "/") < 3 {
			atomic[scope] = slices.Concat(atomic[scope], requirements)
		}
	}
	transports := map[string]scopeMap{}
	maps.Copy(transports, d.Transports)
	transports[dockerTransport], transports[atomicTransport] = docker, atomic
	return document{Default: d.Default, Transports: transports}
}

// text writes the document, on one line if there is no indent.
func (d document) text(indent string) ([]byte, error) {
	if indent == "" {
		return json.Marshal(d)
	}
	return json.MarshalIndent(d, "", indent)
}
