package image

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/cache"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// memory is a store that notes what it is asked for.
type memory struct {
	*oci.Store
	asked []string
}

func (m *memory) Manifest(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error {
	return m.Blob(ctx, digest, read)
}

func (m *memory) Blob(_ context.Context, digest v1.Hash, read func(io.Reader) error) error {
	m.asked = append(m.asked, digest.String())
	return read(bytes.NewReader(m.Blobs[digest.String()]))
}

// read returns the files of /a/dir, whose landmarks are one and two.
func (m *memory) read(digest string) (map[string]string, error) {
	hash, err := v1.NewHash(digest)
	if err != nil {
		return nil, err
	}
	opened, err := Open(context.Background(), m, hash, Options{Cache: cache.New("")})
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	folder := Folder{Path: "/a/dir", Landmarks: []string{"one", "tw*"}}
	return texts, opened.ReadFolder(context.Background(), folder, func(files Files) error {
		return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(files, name)
			texts[name] = string(data)
			return err
		})
	})
}

// entries reads "NAME=TEXT", "NAME->SYMLINK" and "NAME=>HARDLINK", with spaces between.
func entries(list string) []oci.Entry {
	var all []oci.Entry
	for item := range strings.FieldsSeq(list) {
		if name, target, ok := strings.Cut(item, "->"); ok {
			all = append(all, oci.Entry{Name: name, Symlink: target})
		} else if name, target, ok := strings.Cut(item, "=>"); ok {
			all = append(all, oci.Entry{Name: name, HardLink: target})
		} else {
			name, text, _ := strings.Cut(item, "=")
			all = append(all, oci.Entry{Name: name, Text: text})
		}
	}
	return all
}

// layersOf compresses layers in each way by turns. They are given from the bottom up, with bars between.
// "BIG" is a layer of the operating system.
func layersOf(list string) [][]byte {
	packers := []func(...oci.Entry) []byte{oci.Gzip, oci.Zstd, oci.Tar}
	var layers [][]byte
	for i, layer := range strings.Split(list, "|") {
		if strings.TrimSpace(layer) == "BIG" {
			layers = append(layers, oci.Tar(oci.Entry{Name: "x", Text: strings.Repeat("x", smallLayer)}))
			continue
		}
		layers = append(layers, packers[i%len(packers)](entries(layer)...))
	}
	return layers
}

func TestLayersMergeAsTheImageSpecSays(t *testing.T) {
	for name, c := range map[string]struct {
		layers, want string
		// unread is how many of the lowest layers are not needed.
		unread int
	}{
		"whole in one layer":  {"BIG | a/dir/one=1 ./a/dir/two=2 /a/dir/empty= | y=1", "one=1 two=2 empty=", 1},
		"a later edit":        {"BIG | a/dir/one=1 a/dir/two=2 | a/dir/one=new", "one=new two=2", 1},
		"a second whole copy": {"a/dir/one=0 a/dir/two=0 a/dir/x=0 | a/dir/one=1 a/dir/two=2", "one=1 two=2 x=0", 0},
		"a file under a copy": {"BIG | a/dir/x=0 | a/dir/one=1 a/dir/two=2", "one=1 two=2 x=0", 1},
		"spread over layers":  {"a/dir/old=0 | a/dir/one=1 | a/dir/two=2", "old=0 one=1 two=2", 0},
		"a sibling's prefix":  {"a/dir/one=1 a/directory/two=2", "one=1", 0},
		"whiteout of a file":  {"a/dir/one=1 a/dir/x=1 | a/dir/.wh.x", "one=1", 0},
		"whiteout of folder":  {"a/dir/one=1 a/dir/sub/x=1 | a/dir/.wh.sub | a/dir/sub/y=2", "one=1 sub/y=2", 0},
		"opaque folder":       {"a/dir/old=0 | a/dir/one=1 a/dir/.wh..wh..opq", "one=1", 1},
		"opaque parent":       {"a/dir/old=0 | a/.wh..wh..opq a/dir/one=1", "one=1", 1},
		"whiteout spares own": {"a/dir/one=0 | a/dir/one=1 a/dir/.wh.one", "one=1", 0},
		"whiteout shows more": {"a/dir/x=0 a/dir/y=0 | a/dir/one=1 a/dir/two=2 a/dir/.wh.x", "one=1 two=2 y=0", 0},
		"file hides a folder": {"a/dir/sub/x=0 | a/dir/sub=1 | a/dir/sub/y=2", "sub/y=2", 0},
		"links within":        {"a/dir/s/x=1 a/dir/b->s/x a/dir/c->/a/dir/b a/dir/t->s", "s/x=1 b=1 c=1 t/x=1", 0},
		"a link outside":      {"usr/share/x=1 | a/dir/one->../../../../usr/share/x", "one=1", 0},
		"a linked parent":     {"real/dir/one=1 | a->real", "one=1", 0},
		"a linked folder":     {"x=1 | b/one=1 a/dir->../b", "one=1", 0},
		"hard link":           {"a/dir/one=1 a/dir/b=>a/dir/one | a/dir/one=new", "one=new b=1", 0},
		"hard link outside":   {"objects/9f=1 a/dir/one=>objects/9f | objects/.wh.9f", "one=1", 0},
	} {
		t.Run(name, func(t *testing.T) {
			store := &memory{Store: oci.NewStore()}
			layers := layersOf(c.layers)
			got, err := store.read(store.Image(v1.ConfigFile{}, layers...))
			want := map[string]string{}
			for _, e := range entries(c.want) {
				want[e.Name] = e.Text
			}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%v\n%s", err, diff)
			}
			for i, layer := range layers {
				if wasRead := slices.Contains(store.asked, oci.Digest(layer)); wasRead != (i >= c.unread) {
					t.Errorf("layer %d was read: %t", i, wasRead)
				}
			}
		})
	}
}

func TestHistoryShowsAnEarlierCopyOfTheFolder(t *testing.T) {
	store := &memory{Store: oci.NewStore()}
	config := v1.ConfigFile{History: []v1.History{
		{CreatedBy: "ADD base /"},
		{CreatedBy: "COPY templates /a/dir", EmptyLayer: true},
		{Comment: "squashed"},
		{CreatedBy: "COPY edited /a/dir"},
	}}
	layers := layersOf("BIG | a/dir/one=0 a/dir/two=0 a/dir/old=0 | a/dir/one=1 a/dir/two=2")
	got, err := store.read(store.Image(config, layers...))
	if diff := cmp.Diff(map[string]string{"one": "1", "two": "2", "old": "0"}, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	if slices.Contains(store.asked, oci.Digest(layers[0])) {
		t.Error("the base layer was read")
	}
}

func TestBadLayersAreRefusedWithTheirCause(t *testing.T) {
	for layers, want := range map[string]string{
		"a/dir/one=1 ../x=1":               `"../x", which climbs out`,
		"a/dir/one=1 b/../../x=1":          "climbs out",
		"a/dir/one=>../../x":               "climbs out",
		"a/dir/one->/etc/passwd":           "points to nothing in the image",
		"a/dir/one->two a/dir/two->one":    "loop",
		strings.Repeat("a/", 3000) + "x=1": "past the limit",
		"a/dir/self->.":                    "loop",
		`a/dir/a\b=1`:                      "backslash",
		"a/dir/one=1 | a/.wh.dir":          ErrNoFolder.Error(),
	} {
		store := &memory{Store: oci.NewStore()}
		_, err := store.read(store.Image(v1.ConfigFile{}, layersOf(layers)...))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", layers, want, err)
		}
	}
}

func TestAFileThatClaimsToBeHugeIsRefusedUnread(t *testing.T) {
	header := oci.Tar(oci.Entry{Name: "a/dir/one", Text: strings.Repeat("x", maxFile+1)})[:512]
	_, err := readLayer(bytes.NewReader(header), scope{"/a/dir"}, new(budget))
	if err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Errorf("got %v", err)
	}
}

func FuzzLayers(f *testing.F) {
	f.Add(oci.Tar(entries("a/dir/one=1 a/dir/s/x->../one")...), oci.Tar(entries("a/dir/.wh.one a/dir/h=>b")...))
	f.Fuzz(func(t *testing.T, lower, upper []byte) {
		store := &memory{Store: oci.NewStore()}
		_, err := store.read(store.Image(v1.ConfigFile{}, lower, upper))
		if err != nil && !errors.Is(err, ErrNoFolder) && !errors.As(err, new(*Error)) {
			t.Errorf("no cause and remedy: %v", err)
		}
	})
}
