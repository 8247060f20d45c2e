package archive_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func load(data []byte) (fs.FS, error) {
	stream, err := archive.Open(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return stream.Load(func(entry archive.Entry) bool { return !strings.HasSuffix(entry.Name, ".log") })
}

func sample() fixture.Files {
	return fixture.With(nil, "top/a.yaml", strings.Repeat("a: 1\n", 500), "top/b.log", "noise")
}

func TestEachFormatIsToldByItsContent(t *testing.T) {
	for _, format := range fixture.ArchiveFormats() {
		files, err := load(fixture.Pack(sample(), format))
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		data, _ := fs.ReadFile(files, "top/a.yaml")
		_, err = fs.Stat(files, "top/b.log")
		if !bytes.Equal(data, sample()["top/a.yaml"].Data) || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %d bytes, and the log gives %v", format, len(data), err)
		}
	}
}

func TestAnArchiveThatIsCutShortIsRefused(t *testing.T) {
	for _, format := range fixture.ArchiveFormats() {
		data := fixture.Pack(sample(), format)
		size := len(data) - 4
		if format == "tar" {
			size = 1000
		}
		if _, err := load(data[:size]); !errors.Is(err, archive.ErrDamaged) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestTextIsNoArchive(t *testing.T) {
	text := strings.Repeat("#", 256) + "mustard: 1\n"
	stream, _ := archive.Open(strings.NewReader(text))
	isArchive := stream.IsArchive()
	if content, _ := io.ReadAll(stream); isArchive || string(content) != text {
		t.Errorf("it is an archive: %t, with %q", isArchive, content)
	}
}

// tarOf returns an archive of headers with no content.
func tarOf(headers ...tar.Header) []byte {
	var out bytes.Buffer
	for _, header := range headers {
		_ = tar.NewWriter(&out).WriteHeader(&header)
	}
	return out.Bytes()
}

func TestLinksReadAsTheirTargets(t *testing.T) {
	files, err := load(tarOf(
		tar.Header{Name: "chain", Typeflag: tar.TypeSymlink, Linkname: "folder/file"},
		tar.Header{Name: "./real/file"},
		tar.Header{Name: "folder", Typeflag: tar.TypeSymlink, Linkname: "real"},
		tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "./real/file"},
		tar.Header{Name: "out", Typeflag: tar.TypeSymlink, Linkname: "/etc/hosts"},
		tar.Header{Name: "loop", Typeflag: tar.TypeSymlink, Linkname: "loop"},
	))
	if err != nil {
		t.Fatal(err)
	}
	isFile := map[string]bool{"chain": true, "folder/file": true, "hard": true, "out": false, "loop": false}
	for name, want := range isFile {
		if info, err := fs.Stat(files, name); err != nil || info.Mode().IsRegular() != want {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, header := range map[string]tar.Header{
		"climbs out": {Name: "a/../../b"},
		"512 MiB":    {Name: "a", Size: 513 << 20},
		"64 GiB":     {Name: "a.log", Size: 65 << 30},
	} {
		if _, err := load(tarOf(header)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzWalk(f *testing.F) {
	for _, format := range []string{"tar", "tar.gz", "zip"} {
		f.Add(fixture.Pack(sample(), format))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		stream, err := archive.Open(bytes.NewReader(data))
		if err != nil {
			return
		}
		_ = stream.Walk(func(entry archive.Entry) error {
			if !fs.ValidPath(strings.ToValidUTF8(entry.Name, "?")) {
				t.Errorf("the entry %q leaves the archive", entry.Name)
			}
			return nil
		})
	})
}
