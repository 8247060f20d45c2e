package manifests_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// meaning is all that follows from an input, without the paths that its packaging gives it.
func meaning(c *manifests.Collection, withFiles bool) []string {
	objects := objectsOf(c)
	counts := c.Counts()
	said := []string{fmt.Sprint(counts.Objects, counts.Unrelated, len(objects.Nodes), len(objects.OldRendered))}
	for _, mc := range objects.MachineConfigs {
		said = append(said, fmt.Sprint(mc.Name, mc.At("spec").Line, string(mc.Spec.Config)))
	}
	for _, f := range check.Objects(objects, check.Options{}) {
		if !withFiles || path.Ext(f.File) == "" {
			f.File = ""
		}
		said = append(said, fmt.Sprint(path.Base(f.File), f.Line, f.Severity, f.Code, f.Object, f.Field))
	}
	if result, err := render.Assemble(objects); err == nil {
		for _, pool := range result.Pools {
			said = append(said, pool.Config.Name)
		}
	}
	return said
}

func added(name string) *manifests.Collection {
	var c manifests.Collection
	c.Add(manifests.Locate(name))
	return &c
}

// padded lengthens a line, or adds comments at the end, and so moves no line.
func padded(text []byte, size int, random *rand.Rand) []byte {
	line, rest, hasRest := bytes.Cut(text, []byte("\n"))
	if hasRest && random.IntN(2) == 0 && !bytes.ContainsAny(line, "\r\x00") {
		return slices.Concat(line, bytes.Repeat([]byte(" "), size), []byte("\n"), rest)
	}
	comment := "#" + strings.Repeat("x", 1+random.IntN(4000)) + "\n"
	if bytes.HasPrefix(text, []byte("{")) {
		comment = strings.Repeat(" ", 4000) + "\n"
	}
	return slices.Concat(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"),
		bytes.Repeat([]byte(comment), 1+size/len(comment)))
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = compressor.Write(data) // a buffer takes all
	_ = compressor.Close()
	return out.Bytes()
}

func packagingInputs() fixture.Files {
	var dump bytes.Buffer
	history{count: 20, size: 600}.write(&dump)
	const list = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Node\n  metadata: {name: %s}\nkind: List\n"
	inputs := fixture.With(nil,
		"dump.yaml", dump.String(), "appended.yaml", fmt.Sprintf(list+list, "a", "b"),
		"anchor.yaml", "apiVersion: v1\nkind: List\nrole: &role worker\nitems:\n-"+
			indented(fixture.MachineConfig("a", "*role", "fips: false"), 2)[1:],
		"unrelated.yaml", "apiVersion: v1\nkind: Pod\nspec:\n  a: b\n   c: d\n",
		"helm.yaml", config("a")+"---\n{{- if .Values.b }}\n"+config("b")+"{{- end }}\n",
		"a.bu", "variant: openshift\nversion: 4.20.0\nmetadata: {name: a, labels: {"+manifests.RoleLabel+": worker}}\n",
	)
	maps.Copy(inputs, fixture.Load(fixture.Path("testdata/mistakes/inputs")))
	return inputs
}

func TestNeitherSizeNorPackagingChangesAFilesMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 1))
	inputs, mistakes := packagingInputs(), fixture.Load(fixture.Path("testdata/mistakes/inputs"))
	if len(inputs) < 50 {
		t.Fatalf("only %d inputs were found", len(inputs))
	}
	for i, name := range slices.Sorted(maps.Keys(inputs)) {
		// These pass the reader's first window, its second, and the part of a pipe that it holds in memory.
		size := []int{17 << 10, 70 << 10, 17 << 10}[random.IntN(3)]
		if i%10 == 0 || mistakes[name] == nil {
			size = 1100 << 10
		}
		text := padded(inputs[name].Data, size, random)
		files := fixture.With(nil, name, string(text))
		want := meaning(added(fixture.Save(fixture.With(nil, name, string(inputs[name].Data)), t.TempDir())), false)
		for packaging, path := range map[string]string{
			"folder": fixture.Save(files, t.TempDir()),
			"gzip":   fixture.Save(fixture.With(nil, name+".gz", string(gzipped(text))), t.TempDir()),
			"tar":    saved(t, fixture.Pack(files, "tar")),
			"zip":    saved(t, fixture.Pack(files, "zip")),
			"pipe":   piped(t, fixture.Pack(files, "tar")),
		} {
			if difference := cmp.Diff(want, meaning(added(path), false)); difference != "" {
				t.Errorf("%s with %d bytes more, as a %s:\n%s", name, size, packaging, difference)
			}
		}
	}
}

func TestAFolderMeansWhatItsArchiveDoes(t *testing.T) {
	linked := fixture.Save(fixture.With(nil,
		"base/a.yaml", config("a"), "..data/b", config("b"), "z/c.yaml", config("c"), "bad.yaml", "\tx"), t.TempDir())
	link(t, linked, "common", "base", "second", "base", "b.yaml", "..data/b", "b2.yaml", "b.yaml", "z/up", "..",
		"gone.yaml", "nowhere", "base/z", "../z")
	for _, dir := range []string{
		linked, fixture.Path("examples/must-gather"), fixture.Path("examples/log-bundle"),
		fixture.Path("examples/tree"),
		fixture.Path("testdata/released"), fixture.Path("testdata/mistakes/inputs"),
	} {
		for _, flag := range []string{"-czf", "-cjf"} {
			archive := filepath.Join(t.TempDir(), "archive")
			if out, err := exec.Command("tar", flag, archive, "-C", dir, ".").CombinedOutput(); err != nil {
				t.Logf("tar %s: %v: %s", flag, err, out) // bzip2 need not be installed
				continue
			}
			want, got := meaning(added(dir), true), meaning(added(archive), true)
			if difference := cmp.Diff(want, got); difference != "" || len(want) < 2 {
				t.Errorf("%s, tar %s:\n%s", dir, flag, difference)
			}
		}
	}
}

func FuzzAddStream(f *testing.F) {
	for _, file := range packagingInputs() {
		f.Add(file.Data)
	}
	f.Add(fixture.Pack(fixture.With(nil, "a.yaml", config("a")), "tar"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var plain, packed manifests.Collection
		plain.AddStream("in", bytes.NewReader(data))
		packed.AddStream("in", bytes.NewReader(gzipped(data)))
		isText := !bytes.ContainsAny(data, "\x00\x1f\xfd\xb5") && !bytes.HasPrefix(data, []byte("BZh"))
		if isText && !slices.Equal(meaning(&plain, true), meaning(&packed, true)) {
			t.Errorf("%q means another thing once it is compressed", data)
		}
	})
}
