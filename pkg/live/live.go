// Package live reads a running cluster's objects, and changes nothing there.
//
// It runs oc or kubectl, whichever is on the PATH.
package live

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/kubectl"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// requests lists the arguments of each "get". Of the secrets, only the pull secret is read.
func requests() [][]string {
	var all [][]string
	for _, group := range []struct{ name, resources string }{
		{"machineconfiguration.openshift.io", "machineconfigs machineconfigpools kubeletconfigs containerruntimeconfigs controllerconfigs machineosconfigs osimagestreams internalreleaseimages"},
		{"config.openshift.io", "infrastructures networks proxies dnses featuregates nodes apiservers images clusterversions " +
			"imagedigestmirrorsets imagetagmirrorsets clusterimagepolicies imagepolicies"},
		{"operator.openshift.io", "etcds imagecontentsourcepolicies machineconfigurations"},
	} {
		for resource := range strings.FieldsSeq(group.resources) {
			all = append(all, []string{resource + "." + group.name, "--all-namespaces"})
		}
	}
	for namespace, names := range map[string]string{
		"openshift-machine-config-operator": "machine-config-operator-images machine-config-osimageurl machine-config-server-ca",
		"openshift-config-managed":          "kube-cloud-config kube-apiserver-client-ca",
		"kube-system":                       "root-ca bootstrap",
		"openshift-config":                  "", // the Proxy and the Infrastructure choose among these
	} {
		all = append(all, append([]string{"configmaps", "--namespace=" + namespace}, strings.Fields(names)...))
	}
	return append(all, []string{"secrets", "--namespace=openshift-config", "pull-secret"})
}

// Read fetches what the cluster's controllers render from. It fails if the
// cluster cannot be reached. Whatever else cannot be read is named in a warning
// among the collection's findings; a kind that the cluster lacks is no fault.
func Read(ctx context.Context, kubeconfig string) (*manifests.Collection, error) {
	client, err := kubectl.New(kubeconfig, time.Minute)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if _, err := client.Run(ctx, "get", "--raw=/api"); err != nil {
		return nil, fmt.Errorf("cannot reach the cluster of %s: %w", kubeconfig, err)
	}
	all := requests()
	answers, errs := make([][]byte, len(all)), make([]error, len(all))
	const atOnce = 4
	parallel.Limited(atOnce, len(all), func(i int) {
		answers[i], errs[i] = client.Run(ctx, append([]string{"get", "--output=json", "--ignore-not-found"}, all[i]...)...)
	})
	c := &manifests.Collection{}
	for i, request := range all {
		name := "cluster:" + request[0]
		if namespace, ok := strings.CutPrefix(request[1], "--namespace="); ok {
			name = "cluster:" + namespace + "/" + request[0]
		}
		switch {
		case errs[i] == nil:
			c.AddStream(name, bytes.NewReader(answers[i]))
		case !strings.Contains(errs[i].Error(), "doesn't have a resource type"):
			c.Findings = append(c.Findings, report.New(finding.CodeIncompleteInput, finding.Place{File: name}, "could not be read, and is taken to be absent: "+errs[i].Error(),
				"use a kubeconfig that may read it"))
		}
	}
	return c, nil
}
