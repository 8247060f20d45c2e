package merge_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	v35 "github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

func maybe[T any](r *rand.Rand, values ...T) *T {
	if i := r.IntN(len(values) + 1); i < len(values) {
		return &values[i]
	}
	return nil
}

// randomConfig draws from few names, so that configs often meet.
func randomConfig(r *rand.Rand) (c ignition.Config) {
	for _, i := range r.Perm(5)[:r.IntN(5)] {
		name := strconv.Itoa(i)
		node := types.Node{Path: "/" + name, Overwrite: maybe(r, true, false)}
		switch r.IntN(4) {
		case 0:
			c.Storage.Directories = append(c.Storage.Directories, types.Directory{Node: node})
		case 1:
			c.Storage.Links = append(c.Storage.Links,
				types.Link{Node: node, LinkEmbedded1: types.LinkEmbedded1{Target: maybe(r, "/x", "/y")}})
		default:
			contents := types.Resource{Source: maybe(r, "data:,a", "data:,b"), Compression: maybe(r, "", "gzip")}
			c.Storage.Files = append(c.Storage.Files,
				types.File{
					Node: node, FileEmbedded1: types.FileEmbedded1{Mode: maybe(r, 0o600, 0o644), Contents: contents},
				})
		}
		dropin := types.Dropin{Name: strconv.Itoa(r.IntN(2)) + ".conf", Contents: maybe(r, "a", "b")}
		c.Systemd.Units = append(c.Systemd.Units,
			types.Unit{Name: name + ".service", Enabled: maybe(r, true, false), Dropins: []types.Dropin{dropin}})
	}
	c.Passwd.Users = []types.PasswdUser{{
		Name: "core", SSHAuthorizedKeys: []types.SSHAuthorizedKey{types.SSHAuthorizedKey(strconv.Itoa(r.IntN(3)))},
	}}
	return c
}

func TestStackMergesAsIgnitionDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var (
			stack merge.Stack
			want  ignition.Config
		)
		for range 1 + r.IntN(5) {
			config := randomConfig(r)
			want = v35.Merge(want, config)
			stack.Push(&config)
		}
		if diff := gocmp.Diff(string(doc.Encode(want).JSON()), string(doc.Encode(stack.Config()).JSON())); diff != "" {
			t.Fatal(diff)
		}
	}
}

// BenchmarkStack shows what the index earns: small configs over a base of 150 files, as large as a release's.
func BenchmarkStack(b *testing.B) {
	withFiles := func(first, count int) (config ignition.Config) {
		for i := range count {
			config.Storage.Files = append(config.Storage.Files, ignition.TextFile("/etc/"+strconv.Itoa(first+i), nil))
		}
		return config
	}
	for _, n := range []int{10, 100} {
		configs := []ignition.Config{withFiles(0, 150)}
		for i := range n {
			configs = append(configs, withFiles(145+i, 1))
		}
		b.Run("indexed/"+strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				var stack merge.Stack
				for i := range configs {
					stack.Push(&configs[i])
				}
				stack.Config()
			}
		})
		b.Run("library/"+strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				var merged ignition.Config
				for _, config := range configs {
					merged = v35.Merge(merged, config)
				}
			}
		})
	}
}
