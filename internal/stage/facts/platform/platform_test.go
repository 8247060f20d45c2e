package platform_test

import (
	"encoding/json"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func TestWhoHoldsTheAddressesAndManagesTheNodes(t *testing.T) {
	for status, want := range map[string]struct{ managesVIPs, hasCloudProvider bool }{
		`{"type": "None"}`:                       {true, false},
		`{"type": "AWS"}`:                        {true, true},
		`{"type": "BareMetal"}`:                  {false, false},
		`{"type": "BareMetal", "baremetal": {}}`: {true, false},
		`{"type": "BareMetal", "baremetal": {"loadBalancer": {"type": "UserManaged"}}}`:       {false, false},
		`{"type": "VSphere", "vsphere": {}}`:                                                  {false, true},
		`{"type": "VSphere", "vsphere": {"apiServerInternalIPs": ["192.0.2.1"]}}`:             {true, true},
		`{"type": "External", "external": {"cloudControllerManager": {"state": "None"}}}`:     {true, false},
		`{"type": "External", "external": {"cloudControllerManager": {"state": "External"}}}`: {true, true},
	} {
		var s manifests.PlatformStatus
		if err := json.Unmarshal([]byte(status), &s); err != nil {
			t.Fatal(err)
		}
		if platform.ManagesVIPs(&s) != want.managesVIPs || platform.HasCloudProvider(&s) != want.hasCloudProvider {
			t.Errorf("%s: want %+v", status, want)
		}
	}
}
