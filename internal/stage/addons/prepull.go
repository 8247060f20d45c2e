package addons

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

// ListDir holds each pool's images, one a line. Keeping them out of the unit
// means that no image is ever read as systemd or shell syntax.
const ListDir = "/etc/bootstrap-render/prepull"

const scriptPath = "/usr/local/bin/bootstrap-render-prepull"

//go:embed prepull.sh
var script string

func prepullUnit(pool string) string { return "bootstrap-render-prepull-" + pool + ".service" }

// unitText orders the pulls before the kubelet, but nothing requires them, so
// boot goes on after a failure or the timeout. crio-wipe may delete all images, and so
// may the repair of the storage with which CRI-O starts after an unclean shutdown.
const unitText = `[Unit]
Description=Pull the images of pool %[1]s ahead of need
Wants=network-online.target
After=network-online.target crio-wipe.service crio.service
Before=kubelet.service

[Service]
Type=oneshot
RemainAfterExit=yes
EnvironmentFile=-/etc/mco/proxy.env
ExecStart=/bin/bash %[2]s %[3]s
TimeoutStartSec=600

[Install]
WantedBy=multi-user.target
`

func prepull(pool string, images []string) types.Config {
	list := ignition.TextFile(ListDir+"/"+pool+".images", []byte(strings.Join(images, "\n")+"\n"))
	program := ignition.TextFile(scriptPath, []byte(script))
	program.Mode = optional.Of(0o755)
	unit := types.Unit{
		Name: prepullUnit(pool), Enabled: optional.Of(true),
		Contents: optional.Of(fmt.Sprintf(unitText, pool, scriptPath, list.Path)),
	}
	return types.Config{
		Storage: types.Storage{Files: []types.File{list, program}}, Systemd: types.Systemd{Units: []types.Unit{unit}},
	}
}
