//go:build e2e

package node

import (
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func example(name string) string { return fixture.Path("examples", "kubernetes", name) }

// assets returns the example's, with this run's CA in place of the example's, whose key nobody has.
func (l lab) assets() fixture.Files {
	assets := fixture.Load(example("assets"))
	theirs, ours := string(assets["tls/root-ca.crt"].Data), l.read("ca.crt")
	indented := func(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") }
	swap := strings.NewReplacer(theirs, ours, indented(theirs), indented(ours))
	for _, file := range assets {
		file.Data = []byte(swap.Replace(string(file.Data)))
	}
	if *manifest == "" {
		return assets
	}
	// A pool takes one KubeletConfig and one ContainerRuntimeConfig at install, so the example's give way.
	var kept []string
	for _, object := range fixture.Parse(assets["manifests/node.yaml"].Data) {
		if kind := object.Str("kind"); kind == "MachineConfig" || !l.addsKind(kind) {
			kept = append(kept, object.YAML())
		}
	}
	return fixture.With(assets,
		"manifests/node.yaml", strings.Join(kept, "---\n"), "manifests/added.yaml", l.added())
}

// added returns the text of -manifest.
func (l lab) added() string {
	if *manifest == "" {
		return ""
	}
	text, err := os.ReadFile(*manifest)
	l.must(err)
	return string(text)
}

// addsKind goes by the text, and leaves it to the render to say what is wrong with the file.
func (l lab) addsKind(kind string) bool {
	return regexp.MustCompile(`kind"?: *["']?` + kind + `\b`).MatchString(l.added())
}

func (l lab) render(assets fixture.Files, out string) {
	l.Helper()
	said, err := l.command(*program, "render", "--release-manifests", example("release-manifests"),
		"--assets", fixture.Save(assets, l.TempDir()), "--addons", example("addons.yaml"),
		"--templates=embedded", "--dest-dir", out).CombinedOutput()
	l.Logf("the render says:\n%s", said)
	l.must(err)
}

// shown returns a file of the masters in a render.
func (l lab) shown(out, path string) string {
	l.Helper()
	return l.run(*program, "show", out, "--pool=master", "--show-secrets", path)
}

// serveConfig serves a render, and writes pointer.ign, which is all that the node starts with.
func (l lab) serveConfig() {
	l.render(l.assets(), "out")
	l.serve("serve", *program, "serve", "out", "--node-kubeconfig", fixture.Path("examples", "node-kubeconfig"),
		"--cert=server.crt", "--key=server.key")
	const pointer = `{"ignition": {"version": "3.2.0",
		"config": {"merge": [{"source": "https://api-int.%s:22623/config/master"}]},
		"security": {"tls": {"certificateAuthorities": [{"source": "data:;base64,%s"}]}}}}`
	l.write("pointer.ign", fmt.Sprintf(pointer, domain, base64.StdEncoding.EncodeToString([]byte(l.read("ca.crt")))))
}

// renderedKernelArguments returns those that upstream's daemon would add on a node's first boot, each after a space.
func (l lab) renderedKernelArguments() (arguments string) {
	for name, file := range fixture.Load(l.path("out/mcs/machine-configs")) {
		if strings.HasPrefix(name, "rendered-master-") {
			for _, argument := range fixture.Parse(file.Data)[0].List("spec", "kernelArguments") {
				arguments += fmt.Sprint(" ", argument)
			}
		}
	}
	return arguments
}
