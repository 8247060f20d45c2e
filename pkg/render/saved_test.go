package render_test

import (
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func asUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// savedForms returns one manifest as people and their tools save it.
func savedForms(clean string) map[string]string {
	object := fixture.Parse([]byte(clean))[0]
	compact, _ := json.Marshal(object)
	tabbed, _ := json.MarshalIndent(object, "", "\t")
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	list := fixture.Object{"apiVersion": "v1", "kind": "List", "items": []fixture.Object{object}}
	return map[string]string{
		"CRLF":                      crlf,
		"byte-order mark":           "\uFEFF" + clean,
		"no final newline":          strings.TrimSuffix(clean, "\n"),
		"PowerShell":                asUTF16("\uFEFF"+crlf, binary.LittleEndian),
		"UTF-16BE":                  asUTF16("\uFEFF"+clean, binary.BigEndian),
		"JSON":                      string(compact),
		"JSON with tabs":            string(tabbed),
		"JSON from PowerShell":      asUTF16("\uFEFF"+string(tabbed), binary.LittleEndian),
		"JSON with escaped slashes": strings.ReplaceAll(string(compact), "/", `\/`),
		"List":                      list.YAML(),
		"empty documents":           "---\n# nothing\n---\n" + clean + "---\n---\n",
		"several documents":         "apiVersion: v1\nkind: Namespace\nmetadata: {name: x}\n---\n" + clean + "...\n",
		"anchors":                   "<<: &header {apiVersion: x, kind: y}\n" + clean,
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	payload, base := payloadOf("4.20"), fixture.Assets("plain")
	inAssets := func(name, text string) *manifests.Input {
		return read(payload, fixture.With(base, "openshift/"+name, text))
	}
	for kind, c := range map[string]struct {
		clean []byte
		input func(name, text string) *manifests.Input
	}{
		"MachineConfig": {fixture.Assets("mc-files-and-units")["openshift/50-motd-machineconfig.yaml"].Data, inAssets},
		"KubeletConfig": {fixture.Assets("kubelet-tuned")["openshift/tuned-kubeletconfig.yaml"].Data, inAssets},
		"osimageurl": {payload[osImageFile].Data, func(name, text string) *manifests.Input {
			return read(fixture.With(without(payload, osImageFile), name, text), base)
		}},
		"add-ons": {fixture.Load(fixture.Path("examples"))["addons.yaml"].Data, func(_, text string) *manifests.Input {
			return withAddons(read(payload, base), text)
		}},
	} {
		want := mustRender(t, c.input("a.yaml", string(c.clean)), probe())
		for form, text := range savedForms(string(c.clean)) {
			t.Run(kind+"/"+form, func(t *testing.T) {
				got := mustRender(t, c.input([]string{"a.yml", "A.YAML", "a.json"}[len(form)%3], text), probe())
				wantSameNames(t, got, want)
				if len(got.Findings) != len(want.Findings) {
					t.Errorf("findings:\n%v", got.Findings)
				}
			})
		}
	}
}

func TestBackupsAndOtherFilesArePassedOver(t *testing.T) {
	fips, want := fixture.MachineConfig("50-fips", "worker", "fips: true"), mustRender(t, plain("4.20"), probe())
	for _, name := range []string{
		"a.yaml~", "a.yaml.bak", "a.yaml.orig", "#a.yaml#", ".a.yaml.swp", "..data/a.yaml", "old/a.yaml",
	} {
		in := plain("4.20", "openshift/"+name, fips, "openshift/README.md", "# Notes\n\tfree: text: here")
		wantSameNames(t, mustRender(t, in, probe()), want)
	}
	if !mustRender(t, plain("4.20", "openshift/no-extension", fips), probe()).Pool("worker").Config.Spec.FIPS {
		t.Error("a manifest with no extension was dropped, though upstream reads it")
	}
}
