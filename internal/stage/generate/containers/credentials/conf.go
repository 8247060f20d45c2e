package credentials

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

const crioProvider = "crio-credential-provider"

// providerConf is the kubelet's CredentialProviderConfig. Other keys are lost.
type providerConf struct {
	APIVersion string     `json:"apiVersion"`
	Kind       string     `json:"kind"`
	Providers  []provider `json:"providers"`
}

type provider struct {
	Name          string     `json:"name"`
	APIVersion    string     `json:"apiVersion"`
	MatchImages   []string   `json:"matchImages"`
	CacheDuration string     `json:"defaultCacheDuration,omitempty"`
	Args          []string   `json:"args,omitempty"`
	Env           []variable `json:"env,omitempty"`
	Token         *token     `json:"tokenAttributes,omitempty"`
}

// variable is written back with capitals, as upstream writes it.
type variable struct {
	Name  string `json:"Name"`
	Value string `json:"Value"`
}

type token struct {
	Audience            string   `json:"serviceAccountTokenAudience"`
	CacheType           string   `json:"cacheType"`
	NeedsServiceAccount *bool    `json:"requireServiceAccount"`
	RequiredAnnotations []string `json:"requiredServiceAccountAnnotationKeys,omitempty"`
	OptionalAnnotations []string `json:"optionalServiceAccountAnnotationKeys,omitempty"`
}

// read lays the templates' file over the conf.
func (c *providerConf) read(path string, originals func(path string) ([]byte, error)) error {
	text, err := originals(path)
	if err != nil {
		return err
	}
	root, err := doc.ParseOne(text)
	if err != nil || json.Unmarshal(root.JSON(), c) != nil || !c.respellDurations() {
		return fmt.Errorf("the templates' %s is not a valid CredentialProviderConfig", path)
	}
	return nil
}

// respellDurations writes "12h" as "12h0m0s", and reports whether each is a duration.
func (c *providerConf) respellDurations() bool {
	for i, p := range c.Providers {
		if p.CacheDuration == "" {
			continue
		}
		duration, err := time.ParseDuration(p.CacheDuration)
		if err != nil {
			return false
		}
		c.Providers[i].CacheDuration = duration.String()
	}
	return true
}

// providerOf names a provider, other than CRI-O's, whose images overlap a pattern's, or is "".
func (c *providerConf) providerOf(pattern string) string {
	overlaps := func(other string) bool {
		return imagename.ScopesOf(pattern).Holds(other) || imagename.ScopesOf(other).Holds(pattern)
	}
	for _, p := range c.Providers {
		if p.Name != crioProvider && slices.ContainsFunc(p.MatchImages, overlaps) {
			return p.Name
		}
	}
	return ""
}

// serve gives CRI-O's provider these images, and adds it if it is not there.
func (c *providerConf) serve(images []string) {
	if i := slices.IndexFunc(c.Providers, func(p provider) bool { return p.Name == crioProvider }); i >= 0 {
		c.Providers[i].MatchImages = images
		return
	}
	c.Providers = append(c.Providers, provider{
		Name:          crioProvider,
		APIVersion:    "credentialprovider.kubelet.k8s.io/v1",
		MatchImages:   images,
		CacheDuration: time.Second.String(),
		Token: &token{
			Audience:            "https://kubernetes.default.svc",
			CacheType:           "Token",
			NeedsServiceAccount: optional.Of(false),
		},
	})
}
