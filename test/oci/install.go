package oci

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/coreos/ignition/v2/config/v3_2/types"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// BootstrapIgnition returns a bootstrap.ign that writes the assets, every second one compressed,
// and that installs the given release image.
func BootstrapIgnition(assets fixture.Files, releaseImage string) string {
	script := Entry{
		Name: "/usr/local/bin/release-image.sh",
		Text: "#!/bin/bash\nDIGEST=$(podman inspect " + releaseImage + " --format json)\n",
	}
	config := types.Config{Ignition: types.Ignition{Version: "3.2.0"}}
	for i, e := range append(Tree("/opt/openshift/", assets), script) {
		file := types.File{Node: types.Node{Path: e.Name}}
		data := []byte(e.Text)
		if i%2 == 0 {
			compression := "gzip"
			file.Contents.Compression = &compression
			data = compress(data)
		}
		source := "data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(data)
		file.Contents.Source = &source
		config.Storage.Files = append(config.Storage.Files, file)
	}
	return string(must(json.Marshal(config)))
}

// Disconnected returns the assets with a pull secret, a trusted CA, and a mirror for a source.
func Disconnected(assets fixture.Files, auths string, ca []byte, source, mirror string) fixture.Files {
	return fixture.With(assets,
		"manifests/openshift-config-secret-pull-secret.yaml", fmt.Sprintf(`apiVersion: v1
kind: Secret
metadata: {name: pull-secret, namespace: openshift-config}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: %q}
`, auths),
		"manifests/user-ca-bundle-config.yaml", fmt.Sprintf(`apiVersion: v1
kind: ConfigMap
metadata: {name: user-ca-bundle, namespace: openshift-config}
data: {ca-bundle.crt: %q}
`, ca),
		"manifests/image-digest-mirror-set.yaml", fmt.Sprintf(`apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: mirror}
spec:
  imageDigestMirrors: [{source: %q, mirrors: [%q]}]
`, source, mirror))
}
