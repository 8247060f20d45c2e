package archive_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// load reads an archive as every reader of folders does.
func load(t *testing.T, data []byte) (fs.FS, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "archive")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	files := read.Dir(name)
	_, err := fs.Stat(files, ".")
	return files, err
}

func sample() fixture.Files {
	return fixture.With(nil, "top/a.yaml", strings.Repeat("a: 1\n", 500), "top/b.log", "noise")
}

func TestEachFormatIsToldByItsContent(t *testing.T) {
	for _, format := range fixture.ArchiveFormats() {
		files, err := load(t, fixture.Pack(sample(), format))
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		data, _ := fs.ReadFile(files, "a.yaml")
		_, err = fs.Stat(files, "b.log")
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
		if _, err := load(t, data[:size]); !errors.Is(err, archive.ErrDamaged) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestATarArchiveThatIsCutBetweenEntriesIsRefused(t *testing.T) {
	data := tarOf(tar.Header{Name: "a"}, tar.Header{Name: "b"})
	if _, err := load(t, data[:512]); !errors.Is(err, archive.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	locked := fixture.Pack(sample(), "zip")
	locked[bytes.LastIndex(locked, []byte("PK\x01\x02"))+8] |= 1
	for want, data := range map[string][]byte{
		"ISO image": append(make([]byte, 0x8001), "CD001\x01"...), "7-Zip": []byte("7z\xbc\xaf\x27\x1c"),
		"password": locked,
	} {
		if _, err := load(t, data); !errors.Is(err, archive.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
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
	return append(out.Bytes(), make([]byte, 1024)...)
}

func TestLinksReadAsTheirTargets(t *testing.T) {
	files, err := load(t, tarOf(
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
		if _, err := load(t, tarOf(header)); err == nil || !strings.Contains(err.Error(), want) {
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
