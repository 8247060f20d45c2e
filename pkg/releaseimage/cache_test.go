package releaseimage_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestACachedDigestNeedsNoRequest(t *testing.T) {
	s := newScene(t)
	s.load(s.byTag())
	before := len(s.registry.Asked())
	s.load(s.byDigest())
	if more := s.registry.Asked()[before:]; len(more) > 0 {
		t.Errorf("asked for %v", more)
	}
}

func TestATagIsAskedForEachTimeAndRememberedForAnOutage(t *testing.T) {
	s := newScene(t)
	s.load(s.byTag())
	s.Tags[releaseTag] = s.Release(fixture.With(s.payload, "more", ""), "amd64")
	s.digest = s.Tags[releaseTag]
	if got := s.load(s.byTag()).Payload.Image; got != s.byDigest() {
		t.Errorf("the tag has moved to %s, but gave %s", s.digest, got)
	}
	s.registry.Guard(answering(http.StatusNotFound))
	s.refused(s.byTag(), "404")
	s.registry.Close()
	if got := s.load(s.byTag(), finding.CodeUnconfirmedTag).Payload.Image; got != s.byDigest() {
		t.Errorf("got %s", got)
	}
	s.refused(s.byTag()+"-other", s.registry.Host+" cannot be reached", finding.CodeImageUnavailable)
}

func TestADamagedCacheIsMended(t *testing.T) {
	s := newScene(t)
	s.load(s.byDigest())
	sound := fixture.Load(s.opts.CacheDir)
	for _, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("sha256"), []byte("sha257")) },
		func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("mode: 0644"), []byte("mode: 0645")) },
	} {
		for name, file := range sound {
			s.must(os.WriteFile(filepath.Join(s.opts.CacheDir, name), damage(file.Data), 0o600))
		}
		s.load(s.byDigest())
		for name, file := range fixture.Load(s.opts.CacheDir) {
			if !bytes.Equal(file.Data, sound[name].Data) {
				t.Errorf("%s is still damaged", name)
			}
		}
	}
}

func TestWhatAKilledRunLeftIsRemovedOnceItIsOld(t *testing.T) {
	s := newScene(t)
	s.opts.CacheDir = s.home
	old, young := s.write("v1/.partial-1", "half"), s.write("v1/.partial-2", "half")
	s.must(os.Chtimes(old, time.Time{}, time.Now().Add(-2*time.Hour)))
	s.load(s.byDigest())
	left, err := filepath.Glob(s.home + "/v1/.partial-*")
	if err != nil || len(left) != 1 || left[0] != young {
		t.Errorf("got %v, %v", left, err)
	}
}

func TestRunsShareACacheAtOnce(t *testing.T) {
	s := newScene(t)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			release, err := releaseimage.Load(t.Context(), s.byTag(), s.opts)
			if err != nil || len(release.Payload.Findings) > 0 {
				t.Errorf("got %v, %v", release, err)
			}
		})
	}
	runs.Wait()
	s.registry.Close()
	s.load(s.byDigest())
}

func TestACacheThatCannotBeWrittenStopsNothing(t *testing.T) {
	s := newScene(t)
	s.opts.CacheDir = s.write("file", "no folder")
	s.load(s.byDigest(), finding.CodeNotCached)
}
