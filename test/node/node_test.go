//go:build e2e

package node

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
)

const prepullUnit = "bootstrap-render-prepull-master.service"

// node is the running machine, as one step of the test sees it.
type node struct {
	lab
	bootID *string
}

func TestANodeBootsAndJoins(t *testing.T) {
	l := newLab(t)
	l.writeCertificates()
	l.startDNS()
	l.startMirror()
	l.serveConfig()
	l.makeDisk()
	l.makeInitramfs()
	l.powerOn()
	l.startCluster()
	defer l.linger()
	l.Log("The node is booting, which takes a minute or two on an idle machine. Its console is", l.path("qemu.log"))
	bootID := l.awaitBoot(1)

	for _, step := range []struct {
		name  string
		check func(node)
	}{
		{"the units start", node.unitsStart},
		{"images are pulled before the kubelet starts", node.imagesArePulled},
		{"the node joins and is ready", node.joins},
		{"the configs are in force", node.configsAreInForce},
		{"nodes labels it", node.isLabelled},
		{"the system containers run", node.systemContainersRun},
		{"etcd waits for its operator, then runs", node.operatedEtcdRuns},
		{"all is back after a power cut", node.comesBack},
		{"diagnose names an edited file", node.editIsDiagnosed},
		{"etcd runs alone when it is unmanaged", node.standaloneEtcdRuns},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.check(node{lab{t, l.dir, l.ended}, &bootID}) }) {
			l.logJournal()
			return
		}
	}
}

// linger keeps the node and the servers for a person to look at.
func (l lab) linger() {
	if !*keep {
		return
	}
	// The other terminal has neither program on its PATH.
	client, err := exec.LookPath("kubectl")
	l.must(err)
	fmt.Printf("The node is up until Ctrl-C. As root, in another terminal:\n"+
		"  nsenter --net=/proc/%[1]d/ns/net %[2]s --kubeconfig %[3]s get nodes,pods -A\n"+
		"  echo journalctl -n 20 | nsenter --net=/proc/%[1]d/ns/net %[4]s/root/bin/busybox nc %[5]s 2222\n",
		os.Getpid(), client, l.path("kubeconfig"), *guestDir, nodeIP)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	<-interrupt
}

func (n node) unitsStart() {
	const script = `for unit in crio.service ` + prepullUnit + ` kubelet.service; do
		if ! systemctl is-active --quiet $unit; then
			echo "$unit did not start. Its journal ends:"
			journalctl --boot --unit=$unit --lines=15 --output=cat | cut -c 1-400
		fi
	done`
	if failures := n.onNode(script); failures != "" {
		n.Fatal(failures)
	}
}

// The images' own registry has no address, and the mirror wants a password, so they came as the configs say.
func (n node) imagesArePulled() {
	const source = "quay.example.com/demo/"
	images := n.onNode("podman images --format '{{.Repository}}:{{.Tag}}' | grep -v etcd | sort")
	n.equal("podman's images", images, source+"agent:1.4\n"+source+"pause:3.10\n"+source+"tools:1")

	var runtimeUp, start, end, kubeletStart int
	times := n.onNode(`at() { systemctl show --value -p "$1TimestampMonotonic" "$2"; }
		at ActiveEnter crio; at InactiveExit ` + prepullUnit + `; at ActiveEnter ` + prepullUnit + `
		at InactiveExit kubelet`)
	_, err := fmt.Sscan(times, &runtimeUp, &start, &end, &kubeletStart)
	n.must(err)
	if runtimeUp > start || end > kubeletStart {
		n.Errorf("the runtime was up at %d µs, the pulls ran from %d to %d, and the kubelet started at %d",
			runtimeUp, start, end, kubeletStart)
	}
}

func (n node) isReady() {
	n.Helper()
	const fields = `{.status.nodeInfo.bootID} {.status.conditions[?(@.type=="Ready")].status}`
	n.awaitOutput(*n.bootID+" True", nodeFields(fields)...)
}

func (n node) joins() {
	n.approveServingCertificate()
	n.isReady()
	n.Log(n.run(nodeFields("{.status.nodeInfo['osImage', 'containerRuntimeVersion', 'kubeletVersion']}")...))
	const roleAndTaint = `{.metadata.labels.node\.kubernetes\.io/role} ` +
		`{.spec.taints[?(@.key=="node-role.kubernetes.io/control-plane")].effect}`
	n.equal("its role and taint", n.run(nodeFields(roleAndTaint)...), "master NoSchedule")
}

func (n node) hasLabels() {
	n.Helper()
	fields := n.run(nodeFields(`{.metadata.labels.region} {.spec.unschedulable}`)...)
	n.equal("its region, and whether it is unschedulable", fields, "infra true")
	selected := n.run(kubectl("get", "nodes", "--selector=node-role.kubernetes.io/control-plane", "--output=name")...)
	n.equal("the control plane", selected, "node/"+nodeName+"\n")
}

func (n node) isLabelled() {
	n.equal("its settings before", n.run(nodeFields(`{.metadata.labels.region}{.spec.unschedulable}`)...), "")
	n.Log(n.run(*program, "nodes", "--addons=out/bootstrap/addons.yaml", "--kubeconfig=kubeconfig"))
	n.hasLabels()
}

func (n node) systemContainersRun() {
	const log = `argument --loglevel=2
argument --banner=it's "$(COMMAND)" & 100%%
COMMAND=%s PRICE=$$5 $(COMMAND)
region=infra
touch: /config/new: Read-only file system
%s
`
	for _, component := range []string{"api", "controllers"} {
		pod := "agent-" + component + "-" + nodeName
		n.awaitOutput(fmt.Sprintf(log, component, *n.bootID), kubectl("logs", "--namespace=kube-system", pod)...)
		n.await(func() error {
			_, err := tryOnNode("grep " + *n.bootID + " /var/tmp/" + component)
			return err
		})
	}
	n.awaitOutput("agent-api-master-0 agent-controllers-master-0 Running Running", kubectl("get", "pods",
		"--namespace=kube-system", "--output=jsonpath={.items[*].metadata.name} {.items[*].status.phase}")...)
}

func (n node) comesBack() {
	n.onNode("sync")
	n.cutPower()
	*n.bootID = n.awaitBoot(2)
	n.unitsStart()
	n.imagesArePulled()
	n.isReady()
	n.hasLabels()
	n.systemContainersRun()
	n.configsAreInForce()
	n.awaitOutput("kept\n", etcdctl("get", "--print-value-only", "key")...)
}

func (n node) editIsDiagnosed() {
	differences := func() string {
		var report diagnose.Report
		said := n.onNode("bootstrap-render diagnose --node-root / -o json 2>/dev/null || [ $? = 1 ]")
		n.must(json.Unmarshal([]byte(said), &report))
		var names []string
		for _, trouble := range report.Troubles {
			names = append(names, string(trouble.Kind))
			for _, difference := range trouble.Differences {
				names = append(names, difference.Name)
			}
		}
		return strings.Join(names, " ")
	}
	n.equal("before the edit", differences(), "")
	n.onNode("echo '# edited' >>/etc/containers/registries.conf")
	n.equal("after the edit", differences(), "drift /etc/containers/registries.conf")
}
