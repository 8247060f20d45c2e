package render_test

import (
	"fmt"
	"log"
	"os"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// One call reads an install, and one renders it.
func ExampleRender() {
	in, err := manifests.Read(os.DirFS("../../examples/install/release-manifests"),
		os.DirFS("../../examples/install/assets"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := render.Render(in, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range result.Pools {
		fmt.Println(pool.Config.Name)
	}
	// Output:
	// rendered-master-dba3930c0da38c795e49b2546037bb87
	// rendered-worker-c7ce6b1da14a680b802e82dbf55744a5
}

// A hosted control plane renders node pools of several releases in one process,
// from objects that it holds in memory. It would pass each release's own
// templates, loaded once, in the options.
func ExampleRender_hostedNodePool() {
	for _, version := range []string{"4.18.50", "4.22.8"} {
		in := &manifests.Input{
			Payload: manifests.Payload{
				Version: version,
				Images: manifests.Images{
					MachineConfigOperator: "example.com/operator:" + version, Infra: "example.com/pod:" + version,
				},
				OSImage: manifests.OSImage{Base: "example.com/os:" + version},
			},
			PullSecret: manifests.Blob{Data: []byte(`{"auths":{}}`)},
			RootCA:     manifests.Blob{Data: []byte("the server's CA")},
		}
		in.Infrastructure = &manifests.Infrastructure{Status: manifests.InfrastructureStatus{
			ControlPlaneTopology: "External",
			APIServerInternalURL: "https://api.hosted.example.com:6443",
			PlatformStatus:       &manifests.PlatformStatus{Type: "KubeVirt"},
		}}
		in.Network = &manifests.Network{Spec: manifests.NetworkSpec{ServiceNetwork: []string{"172.31.0.0/16"}}}
		in.DNS, in.FeatureGate = &manifests.DNS{}, &manifests.FeatureGate{}
		in.DNS.Spec.BaseDomain = "hosted.example.com"
		in.FeatureGate.Status.FeatureGates = []manifests.Gates{{Version: version}}

		// HyperShift serves its workers from a pool named master.
		workers := map[string]string{manifests.RoleLabel: "worker"}
		var pool manifests.MachineConfigPool
		pool.Spec.MachineConfigSelector = &manifests.Selector{MatchLabels: workers}
		pool.Name = "master"
		tuning := manifests.MachineConfig{Spec: manifests.MachineConfigSpec{KernelArguments: []string{"nosmt"}}}
		tuning.Name, tuning.Labels = "50-tuning", workers
		in.Pools, in.MachineConfigs = []manifests.MachineConfigPool{pool}, []manifests.MachineConfig{tuning}

		result, err := render.Render(in, render.Options{})
		if err != nil {
			log.Fatal(err)
		}
		spec := result.Pool("master").Config.Spec
		fmt.Println(spec.OSImageURL, spec.KernelArguments)
	}
	// Output:
	// example.com/os:4.18.50 [nosmt systemd.unified_cgroup_hierarchy=1 cgroup_no_v1="all" psi=0]
	// example.com/os:4.22.8 [nosmt systemd.unified_cgroup_hierarchy=1 cgroup_no_v1="all"]
}
