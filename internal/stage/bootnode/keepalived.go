package bootnode

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/pod"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func (n *network) keepalivedPod(images *manifests.Images) *pod.Pod {
	p := managementPod(n.namespace, "keepalived")
	conf, run := p.Host("conf", "/etc/keepalived", "/etc/keepalived"), p.Scratch("run", "/var/run/keepalived")

	vrrp := pod.NewContainer("keepalived", images.Keepalived, conf, run)
	vrrp.Command = []string{"/bin/bash", "-c", pod.Literal(keepalivedSupervisor)}
	vrrp.Env = []pod.Env{{Name: "NSS_SDB_USE_CACHE", Value: "no"}}
	vrrp.SecurityContext.Privileged = true
	vrrp.LivenessProbe = pod.Probe{InitialDelaySeconds: 20}
	vrrp.LivenessProbe.Exec.Command = []string{"/bin/bash", "-c", keepalivedAlive}

	monitor := n.runtimecfg(p, "keepalived-monitor", images,
		"dynkeepalived", kubeconfig, "/config/keepalived.conf.tmpl", "/etc/keepalived/keepalived.conf",
		"--check-interval", "5s")
	monitor.VolumeMounts = append(monitor.VolumeMounts, conf, run)
	monitor.Env = []pod.Env{
		{Name: "ENABLE_UNICAST", Value: "yes"},
		{Name: "IS_BOOTSTRAP", Value: "yes"},
		{Name: "POD_NAMESPACE", Value: n.namespace},
	}
	request(&vrrp)
	request(&monitor)
	p.Spec.Containers = []pod.Container{vrrp, monitor}
	return p
}

// keepalivedSupervisor obeys the monitor, which writes "reload" or "stop" to a socket.
const keepalivedSupervisor = `set -u
run=/var/run/keepalived
conf=/etc/keepalived/keepalived.conf

obey() {
  case $1 in
    reload)
      rm -f "$run/stopped"
      pkill -HUP -o -x keepalived ||
        /usr/sbin/keepalived --use-file "$conf" --vrrp --dont-fork --log-console --log-detail &
      ;;
    stop)
      touch "$run/stopped"
      pkill -TERM -o -x keepalived
      ;;
  esac
}

# Once the masters hold the address, a restart must not take it back.
if [ -s "$conf" ] && [ ! -e "$run/stopped" ]; then
  obey reload
fi
socat -u "UNIX-LISTEN:$run/keepalived.sock,fork,unlink-early" STDOUT | while read -r order; do
  echo "order from the monitor: $order"
  obey "$order"
done
`

const keepalivedAlive = "[ ! -s /etc/keepalived/keepalived.conf ] || [ -e /var/run/keepalived/stopped ] || " +
	"pgrep -x keepalived"
