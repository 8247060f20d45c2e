- {name: with slashes, want: protected-sysctl, says: kernel.panic to 30, files: {/etc/sysctl.d/60-a.conf: "-kernel/panic=30"}}
- {name: the old file, want: protected-sysctl, says: vm.panic_on_oom, files: {/etc/sysctl.conf: "vm.panic_on_oom = 1\r\n"}}
- name: by a command
  want: protected-sysctl
  says: kernel.keys.root_maxkeys
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=/sbin/sysctl -w kernel.keys.root_maxkeys=200\n"}
- {name: before the kubelet's own file, want: odd-content, says: no effect, files: {/etc/sysctl.d/10-a.conf: "kernel.panic=30\n"}}
- {name: put right later, files: {/etc/sysctl.d/60-a.conf: "kernel.panic=30\n", /etc/sysctl.d/70-a.conf: "kernel.panic=0xa\n"}}
- {name: comments and neighbours, files: {/etc/sysctl.d/60-a.conf: "# kernel.panic=30\n;kernel.panic=30\nkernel.panic_on_warn=1\n"}}
- {name: protection off, files: {/etc/sysctl.d/60-a.conf: "kernel.panic=30\n"}, kubelet: {protectKernelDefaults: false}}
- name: by a shell
  want: protected-sysctl
  says: vm.overcommit_memory to 2
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=/bin/sh -c 'echo 2 >/proc/sys/vm/overcommit_memory'\n"}
- {name: by tmpfiles, want: protected-sysctl, says: kernel.panic to 0, files: {/etc/tmpfiles.d/a.conf: "w /proc/sys/kernel/panic - - - - 0\n"}}
- {name: by a kernel argument, want: odd-content, says: no effect, spec: {kernelArguments: [sysctl.vm.overcommit_memory=2]}}
