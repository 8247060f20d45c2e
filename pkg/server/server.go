// Package server gives the Ignition config that upstream's machine-config server sends to a new node.
//
// Call [Ignition] with a render, or with what package inspect opens. It is a pure function. A [Handler] gives the
// same answers over HTTP.
package server

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/builds"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Request is what a node asks for, and what the server holds for it.
type Request struct {
	// Pool is the pool's name.
	Pool string
	// Kubeconfig is the one with which the node asks to join.
	Kubeconfig manifests.Blob
	// Spec is the Ignition spec to answer in, such as "3.2.0". Empty means the release's own.
	Spec string
	// RegistryCAs are added under /etc/docker/certs.d, in this order.
	RegistryCAs []RegistryCA
}

// RegistryCA is the CA bundle by which a node trusts a registry from its first boot.
type RegistryCA struct {
	// Host is the registry's host, with its port if it has one.
	Host string
	// Bundle is the certificates, in PEM.
	Bundle []byte
}

// Answer is what the node is sent.
type Answer struct {
	// Config is the Ignition config, as JSON. It holds the pull secret and the kubeconfig.
	Config []byte
	// Findings holds warnings and notes.
	Findings finding.List
}

// Ignition returns a pool's rendered config with the files that the server adds. A config that a cluster has
// stored is served as the cluster's server does, and any other as the bootstrap node's.
//
// The error is a [finding.List], and the answer is then nil.
func Ignition(result *render.Result, request Request) (*Answer, error) {
	var log report.Log
	result = cmp.Or(result, &render.Result{})
	pool := findPool(result, request.Pool, &log)
	checkKubeconfig(request.Kubeconfig, &log)
	if log.Refused() {
		return nil, log.Err()
	}
	rendered := pool.Config
	rules := release.Of(builds.Of(result))
	spec := chooseSpec(request.Spec, rules, &log)
	if log.Refused() {
		return nil, log.Err()
	}
	if result.ControllerConfig == nil {
		log.Add(finding.CodeIncompleteInput, rendered.At(""),
			"there is no ControllerConfig, so the CA bundles that the server takes from it are left out",
			"give an output folder of render, or a dump that has the ControllerConfig")
	}
	n := newNode{rendered: rendered, kubeconfig: request.Kubeconfig.Data, spec: spec, rules: rules}
	n.registryCAs = request.RegistryCAs
	config, err := n.ignition(optional.Value(result.ControllerConfig).Spec)
	if err != nil {
		log.Add(finding.CodeInvalidIgnition, rendered.At("spec.config"),
			fmt.Sprintf("the server cannot send this in spec %s: %v", spec, err), "ask for a later spec")
		return nil, log.Err()
	}
	return &Answer{Config: config, Findings: log.ForRender()}, nil
}

func findPool(result *render.Result, name string, log *report.Log) *render.Pool {
	const renderFirst = "give the --dest-dir of bootstrap-render render, or a dump with its rendered MachineConfigs"
	isRendered := func(p render.Pool) bool {
		return names.IsRendered(p.Config.Name, p.Config.Labels[manifests.RoleLabel])
	}
	if len(result.Pools) > 0 && !slices.ContainsFunc(result.Pools, isRendered) {
		log.Add(finding.CodeMissingInput, finding.Place{File: result.Pools[0].Config.At("").File},
			"there is no rendered config here; manifests and bootstrap.ign must be rendered first", renderFirst)
		return nil
	}
	pool := result.Pool(name)
	if pool == nil {
		var known []string
		for _, other := range result.Pools {
			known = append(known, other.Name)
		}
		log.Add(finding.CodeMissingInput, finding.Place{}, fmt.Sprintf("there is no pool %q", name),
			suggest.Remedy(name, known))
		return nil
	}
	if !isRendered(*pool) {
		log.Add(finding.CodeMissingInput, pool.Config.At(""), "the pool "+name+" has no rendered config here",
			renderFirst)
	}
	return pool
}

// checkKubeconfig refuses what the server does. It quotes nothing, since the file holds a token.
func checkKubeconfig(kubeconfig manifests.Blob, log *report.Log) {
	root, err := doc.ParseOne(kubeconfig.Data)
	if err == nil && len(root.Each("clusters")) > 0 {
		return
	}
	at := kubeconfig.From
	at.Field = "clusters"
	log.Add(finding.CodeInvalidValue, at, "this is not a kubeconfig that names a cluster",
		"give the one that new nodes join with, such as the installer's auth/kubeconfig-kubelet")
}

// servedSpecs lists the specs that a release's server sends, the earliest first.
func servedSpecs(rules release.Rules) []string {
	return slices.DeleteFunc([]string{defaultSpec, "3.1.0", "3.2.0", "3.3.0", "3.4.0", "3.5.0"},
		func(spec string) bool { return spec > rules.IgnitionSpec() })
}

// specOfMinor answers as the server does: any later spec 2 gets 2.2, and a later spec 3 may get the release's own.
// It returns "" where the server refuses.
func specOfMinor(major, minor int, rules release.Rules) string {
	switch spec := fmt.Sprintf("%d.%d.0", major, minor); {
	case slices.Contains(servedSpecs(rules), spec):
		return spec
	case major == 2 && minor > 2:
		return defaultSpec
	case major == 3 && minor > 0 && !rules.RefusesLaterSpecs():
		return rules.IgnitionSpec()
	}
	return ""
}

func chooseSpec(asked string, rules release.Rules, log *report.Log) string {
	major, minor := parseSpec(cmp.Or(asked, rules.IgnitionSpec()))
	spec := specOfMinor(major, minor, rules)
	switch {
	case spec == "":
		log.Add(finding.CodeInvalidValue, finding.Place{},
			fmt.Sprintf("the server of release %s does not send spec %q", rules.Name(), asked),
			"ask for one of "+strings.Join(servedSpecs(rules), ", "))
	case spec != fmt.Sprintf("%d.%d.0", major, minor):
		log.Add(finding.CodeAssumed, finding.Place{},
			fmt.Sprintf("asked for spec %q, the server of release %s answers in %s", asked, rules.Name(), spec),
			"Ignition reads the earlier spec too")
	}
	return spec
}

// parseSpec returns zeros for what is no version.
func parseSpec(text string) (major, minor int) {
	groups := regexp.MustCompile(`^(\d{1,3})\.(\d{1,3})(\.\d+(-experimental)?)?$`).FindStringSubmatch(text)
	if groups == nil {
		return 0, 0
	}
	major, _ = strconv.Atoi(groups[1]) // both are a few digits
	minor, _ = strconv.Atoi(groups[2])
	return major, minor
}
