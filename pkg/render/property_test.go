package render_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// randomAssets lays several cases over one another.
func randomAssets(random *rand.Rand) fixture.Files {
	assets := fixture.Assets("plain")
	for _, choices := range [][]string{
		{"platform-baremetal", "platform-azure", "topology-arbiter"},
		{"mc-merge-traps", "mc-override-order", "mc-spec-2.2", "mc-kernel"},
		{"mirrors-mixed", "mirrors-cycle-insecure", "image-policy-several"},
		{"kubelet-tuned", "tls-old-kubelet-custom"},
		{"pool-custom-three", "runtime-partial"},
		{"trust-other-configmap", "gates-tech-preview"},
	} {
		choice := choices[random.IntN(len(choices))]
		maps.Copy(assets, fixture.Load(fixture.Path("testdata", "conformance", "cases", choice)))
	}
	return assets
}

// renamed gives each manifest a random name, which also reorders them, and a random one of the folders.
func renamed(random *rand.Rand, files fixture.Files, folders ...string) fixture.Files {
	out := fixture.Files{}
	for i, name := range slices.Sorted(maps.Keys(files)) {
		target := name
		if slices.Contains(folders, path.Dir(name)) && strings.Contains(path.Ext(name), "ml") {
			target = path.Join(folders[random.IntN(len(folders))], fmt.Sprintf("%x-%d.yaml", random.Uint32(), i))
		}
		out[target] = files[name]
	}
	return out
}

// bytesOf leaves out the origins, whose purpose is to name the input files.
func bytesOf(t *testing.T, in *manifests.Input) fixture.Files {
	t.Helper()
	files := filesOf(t, mustRender(t, in, probe()))
	delete(files, ".bootstrap-render/origins.json")
	return files
}

func forSeeds(t *testing.T, test func(t *testing.T, random *rand.Rand, payload, assets fixture.Files)) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			releases := render.Releases()[1:] // the probe templates call a function that the oldest lacks
			test(t, random, payloadOf(releases[seed%uint64(len(releases))]), randomAssets(random))
		})
	}
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func TestOrderAndNamesOfFilesChangeNoByte(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand, payload, assets fixture.Files) {
		in := read(renamed(random, payload, "."), renamed(random, assets, "manifests", "openshift"))
		shuffle(random, in.MachineConfigs)
		shuffle(random, in.Pools)
		shuffle(random, in.MirrorSets)
		shuffle(random, in.ClusterImagePolicies)
		if diff := gocmp.Diff(bytesOf(t, read(payload, assets)), bytesOf(t, in)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestRendersAgreeAndLeaveTheInputAlone(t *testing.T) {
	forSeeds(t, func(t *testing.T, _ *rand.Rand, payload, assets fixture.Files) {
		in, untouched := read(payload, assets), read(payload, assets)
		in.Addons, untouched.Addons = exampleAddons(t), exampleAddons(t)
		results, errs := make([]*render.Result, 3), make([]error, 3)
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() { results[i], errs[i] = render.Render(in, probe()) })
		}
		group.Wait()
		for i, result := range results {
			if errs[i] != nil {
				t.Fatal(errs[i])
			}
			diff := gocmp.Diff(filesOf(t, results[0]), filesOf(t, result))
			diff += gocmp.Diff(results[0].Findings, result.Findings)
			if diff != "" {
				t.Error(diff)
			}
		}
		if !reflect.DeepEqual(in, untouched) {
			t.Error("rendering changed the input")
		}
	})
}
