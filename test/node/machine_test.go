//go:build e2e

package node

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// makeDisk lays guest/ and the programs over the guest's packages. Nothing of a render is on the disk.
func (l lab) makeDisk() {
	l.run("cp", "-a", *guestDir+"/root", "root")
	l.run("cp", "-R", "--remove-destination", fixture.Path("test", "node", "guest")+"/.", "root")
	// A program reads these within its first TLS handshake, which on a busy host then times out.
	l.run("find", "root/etc/ssl/certs", "-mindepth", "1", "-delete")
	l.run("mkdir", "root/opt/cni")
	l.run("ln", "-s", "/usr/lib/cni", "root/opt/cni/bin")
	kubelet, err := exec.LookPath("kubelet")
	l.must(err)
	programs := map[string]string{"kubelet": kubelet, "bootstrap-render": *program}
	if *crio != "" {
		programs["crio"], programs["pinns"] = *crio, filepath.Join(filepath.Dir(*crio), "pinns")
	}
	for name, file := range programs {
		l.run("install", file, "root/usr/local/bin/"+name)
	}
	l.run("mkfs.ext4", "-q", "-d", "root", "disk", "6G")
}

// makeInitramfs packs what mounts the disk. The kernel has a driver built in only for NVMe, and with QEMU's NVMe
// a boot now and then hangs.
func (l lab) makeInitramfs() {
	const script = `mkdir -p initramfs/{dev,root}
		install "$1" initramfs/init
		cp root/bin/busybox initramfs
		cp root/lib/modules/*/kernel/drivers/{virtio/virtio{,_ring,_pci*},block/virtio_blk}.ko initramfs
		cd initramfs
		find . | ./busybox cpio -o -H newc >../initramfs.cpio`
	l.run("bash", "-ec", script, "bash", fixture.Path("test", "node", "mount-disk"))
}

const kernelArguments = "console=ttyS0 quiet" +
	" systemd.firstboot=no systemd.getty_auto=no" + // nobody is at the console
	" no_timer_check nowatchdog" + // a busy host is no fault of the hardware
	" mitigations=off cryptomgr.notests init_on_alloc=0 systemd.mask=ldconfig.service" // these save time

// monitor is where QEMU takes commands.
const monitor = "127.0.0.1:4444"

// powerOn emulates the CPU, so that the test needs no KVM.
func (l lab) powerOn() {
	network := "user,model=virtio-net-pci,ipv6=off"
	for _, port := range []int{2222, 2379, 10250} { // run-for-test.service, the etcd member and the kubelet
		network += fmt.Sprintf(",hostfwd=tcp:%[1]s:%[2]d-%[1]s:%[2]d", nodeIP, port)
	}
	l.serve("qemu", "qemu-system-x86_64", "-nodefaults", "-display", "none", "-serial", "stdio",
		"-monitor", "tcp:"+monitor+",server=on,wait=off",
		"-accel", "tcg", "-cpu", "qemu64,+rdrand", "-m", "3G", "-nic", network,
		"-drive", "file=disk,format=raw,if=virtio,cache=unsafe", "-initrd", "initramfs.cpio",
		"-fw_cfg", "name=opt/com.coreos/config,file=pointer.ign",
		"-kernel", "root/boot/vmlinuz", "-append", kernelArguments+l.renderedKernelArguments())
}

// cutPower resets the machine, with no word to its OS.
func (l lab) cutPower() {
	l.Helper()
	connection, err := net.Dial("tcp", monitor)
	l.must(err)
	l.Cleanup(func() { _ = connection.Close() }) // QEMU drops a command that it has not read by the close
	_, err = io.WriteString(connection, "system_reset\n")
	l.must(err)
}

// tryOnNode runs a bash script as root on the node, and returns both of its streams.
func tryOnNode(script string) (string, error) {
	connection, err := net.Dial("tcp", nodeIP+":2222")
	if err != nil {
		return "", err
	}
	defer func() { _ = connection.Close() }()
	// Whichever of these fails, the answer then lacks its last line.
	_ = connection.SetDeadline(time.Now().Add(*patience))
	_, _ = io.WriteString(connection, script)
	_ = connection.(*net.TCPConn).CloseWrite()
	answer, err := io.ReadAll(connection)
	said, isWell := strings.CutSuffix(string(answer), "\nexit status 0")
	if !isWell {
		return said, errors.Join(fmt.Errorf("on the node, %s:\n%s", script, answer), err)
	}
	return strings.TrimSpace(said), nil
}

func (l lab) onNode(script string) string {
	l.Helper()
	said, err := tryOnNode(script)
	l.must(err)
	return said
}

func (l lab) putOnNode(path, text string) {
	l.Helper()
	// The kubelet passes over a file whose name starts with a dot.
	partial := filepath.Dir(path) + "/.partial"
	const script = "mkdir -p %s; cat >%s <<'END'\n%sEND\nmv %[2]s %[4]s"
	l.onNode(fmt.Sprintf(script, filepath.Dir(path), partial, text, path))
}

// awaitBoot returns the ID of the node's nth boot, once systemd has started all that it is going to.
// It watches the console, since a connection that a reboot cuts would never end.
func (l lab) awaitBoot(nth int) (id string) {
	l.Helper()
	listening := regexp.MustCompile(`listening in boot ([0-9a-f-]{36})`)
	l.await(func() error {
		boots := listening.FindAllStringSubmatch(l.read("qemu.log"), -1)
		if len(boots) < nth {
			return fmt.Errorf("boot %d has not got as far as systemd's units; see what qemu last said, below", nth)
		}
		id = boots[nth-1][1]
		_, err := tryOnNode("state=$(systemctl is-system-running --wait) || [ $state = degraded ]")
		return err
	})
	return id
}

func (l lab) logJournal() {
	said, err := tryOnNode("systemctl --failed; journalctl --no-hostname --lines=40 | cut -c 1-300")
	if err != nil {
		l.Logf("the node's journal could not be read: %v", err)
		return
	}
	l.Logf("the node's failed units, and the end of its journal:\n%s", said)
}
