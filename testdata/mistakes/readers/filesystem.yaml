- {name: usr bin, want: read-only-path, says: /usr/local/bin/a, files: {/usr/bin/a: x}}
- {name: through the link lib, want: read-only-path, says: /etc/udev/rules.d/a.rules, files: {/lib/udev/rules.d/a.rules: x}}
- {name: boot, want: read-only-path, says: /boot is read-only, files: {/boot/grub2/user.cfg: x}}
- {name: proc, want: read-only-path, says: /etc/sysctl.d, files: {/proc/sys/vm/swappiness: "1"}}
- {name: new top folder, want: read-only-path, says: has no /data, files: {/data/a: x}}
- {name: only starts like usr local, want: read-only-path, says: /usr/locale/a, files: {/usr/locale/a: x}}
- {name: lost at reboot, want: odd-content, says: /run/a, files: {/run/a: x}}
- name: links into var
  files: {/usr/local/a: x, /opt/a: x, /home/core/a: x, /root/a: x, /srv/a: x, /mnt/a: x, /var/a: x}
- name: own file system
  files: {/data/a: x, /etc/systemd/system/data.mount: "[Mount]\nWhat=/dev/sdb\nWhere=/data\n"}
- name: role with no pool
  want: no-pool read-only-path
  says: /usr/share/a
  more: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: {name: 50-infra, labels: {machineconfiguration.openshift.io/role: infra}}
    spec: {config: {ignition: {version: 3.2.0}, storage: {files: [{path: /usr/share/a, contents: {source: "data:,"}}]}}}
- name: spec 2 keeps its own order
  want: read-only-path
  says: "files[0].path"
  spec: {config: {ignition: {version: 2.2.0}, storage: {files: [
    {filesystem: root, path: /usr/a, contents: {source: "data:,"}},
    {filesystem: root, path: /etc/a, contents: {source: "data:,"}}]}}}

- name: unknown group
  want: unknown-owner
  says: '"weel"'
  spec: {config: {ignition: {version: 3.2.0}, storage: {files: [
    {path: /etc/a, group: {name: weel}, contents: {source: "data:,"}}]}}}
- name: number as a name
  want: unknown-owner
  says: "id: 1000"
  spec: {config: {ignition: {version: 3.2.0}, storage: {files: [
    {path: /etc/a, user: {name: "1000"}, contents: {source: "data:,"}}]}}}
- name: accounts of the image and of sysusers
  files: {/etc/sysusers.d/app.conf: "u app - \"An app\"\n"}
  spec: {config: {ignition: {version: 3.2.0}, storage: {files: [
    {path: /etc/a, user: {name: app}, group: {name: hugetlbfs}, contents: {source: "data:,"}},
    {path: /etc/b, user: {name: chrony}, group: {id: 5000}, contents: {source: "data:,"}}]}}}

- name: no run bit, with prefixes and quotes
  want: not-executable
  says: /usr/local/bin/a
  files:
    /usr/local/bin/a: "#!/bin/sh\n"
    /etc/systemd/system/kubelet.service.d/a.conf: "[Service]\nExecStartPre=-\"/usr/local/bin/a\" x\n"
- name: no run bit, unit in another MachineConfig, by the real path
  want: not-executable
  says: mode 0644
  files: {/opt/a: "#!/bin/sh\n"}
  spec: {config: {ignition: {version: 3.2.0}, systemd: {units: [{name: a.service, contents: "[Service]\nExecStart=/var/opt/a\n"}]}}}
- name: no run bit, through sh -c
  want: not-executable
  says: /usr/local/bin/a
  files: {/usr/local/bin/a: "true\n", /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/sh -c '/usr/local/bin/a x'\n"}
- name: no run bit, by a bare name
  want: not-executable
  says: /usr/local/sbin/a
  files: {/usr/local/sbin/a: "#!/bin/sh\n", /etc/systemd/system/a.service: "[Service]\nExecStart=a\n"}
- name: no interpreter line
  want: not-executable
  says: '"#!"'
  files: {/usr/local/bin/a: "\n#!/bin/sh\n", /etc/systemd/system/a.service: "[Service]\nExecStart=/usr/local/bin/a\n"}
  modes: {/usr/local/bin/a: 0755}
- name: only root can run it
  want: not-executable
  says: runs as core
  files: {/usr/local/bin/a: "#!/bin/sh\n", /etc/systemd/system/a.service: "[Service]\nUser=core\nExecStart=/usr/local/bin/a\n"}
  modes: {/usr/local/bin/a: 0700}
- {name: dispatcher script, want: not-executable, says: NetworkManager, files: {/etc/NetworkManager/dispatcher.d/30-a: "#!/bin/sh\n"}}
- name: dispatcher script that all can write
  want: not-executable
  says: mode 0777
  files: {/etc/NetworkManager/dispatcher.d/30-a: "#!/bin/sh\n"}
  modes: {/etc/NetworkManager/dispatcher.d/30-a: 0777}
- name: scripts that do run
  files:
    /usr/local/bin/read: "true\n"
    /usr/local/bin/late: "#!/bin/sh\n"
    /usr/local/bin/own: "#!/bin/sh\n"
    /etc/systemd/system/a.service: |
      [Service]
      Type=oneshot
      ExecStart=/usr/bin/env bash /usr/local/bin/read
      ExecStart=/bin/bash -c '. /usr/local/bin/read'
      ExecStartPre=/bin/chmod +x /usr/local/bin/late
      ExecStart=/usr/local/bin/late
      ExecStart=/usr/local/bin/own
      # ExecStart=/usr/local/bin/read
  modes: {/usr/local/bin/own: 0700}

- {name: sysctl with no ending, want: unread-file, says: 99-a.conf, files: {/etc/sysctl.d/99-a: "vm.swappiness=1\n"}}
- {name: udev rule as conf, want: unread-file, says: 99-a.rules, files: {/etc/udev/rules.d/99-a.conf: x}}
- {name: yml, want: unread-file, says: a.yaml, files: {/etc/containers/registries.d/a.yml: "docker: {}\n"}}
- {name: toml, want: unread-file, says: a.conf, files: {/etc/containers/registries.conf.d/a.toml: ""}}
- {name: certificate as pem, want: unread-file, says: ca.crt, files: {/etc/containers/certs.d/a.example.com/ca.pem: x}}
- {name: wrong folder, want: unread-file, says: /etc/crio/crio.conf.d, files: {/etc/crio/conf.d/a.conf: ""}}
- {name: too deep, want: unread-file, says: below /etc/modprobe.d, files: {/etc/modprobe.d/own/a.conf: ""}}
- {name: unit with no type, want: unread-file, says: kubelet.service.d, files: {/etc/systemd/system/kubelet.d/a.conf: ""}}
- {name: drop-in of a unit, want: unread-file, says: a.conf, files: {/etc/systemd/system/crio.service.d/a.cfg: ""}}
- {name: sudoers with a dot, want: unread-file, says: a-conf, files: {/etc/sudoers.d/a.conf: ""}}
- {name: kubelet drop-in too early, want: unread-file, says: "4.20", files: {/etc/openshift/kubelet.conf.d/a.conf: ""}}
- name: read in another way, or set aside
  files:
    /etc/systemd/system/crio.service.d/env: "A=b\n"
    /etc/systemd/system/crio.service.d/a.conf: "[Service]\nEnvironmentFile=-/etc/systemd/system/crio.service.d/env\n"
    /etc/systemd/system/service.d/a.conf: "[Service]\nTimeoutStopSec=10\n"
    /etc/systemd/network/10-a.link.d/a.conf: ""
    /etc/sysctl.d/README: x
    /etc/modprobe.d/a.conf.disabled: x

- name: mirror set writes registries.conf later
  want: generated-file
  says: 99-worker-generated-registries
  files: {/etc/containers/registries.conf: "not even TOML"}
  more: &mirrors |
    apiVersion: config.openshift.io/v1
    kind: ImageDigestMirrorSet
    metadata: {name: a}
    spec: {imageDigestMirrors: [{source: a.example.com, mirrors: [b.example.com]}]}
- {name: replaces the mirrors, want: generated-file, says: are lost, as: 99-worker-z, files: {/etc/containers/registries.conf: ""}, more: *mirrors}
- {name: no rival, files: {/etc/containers/registries.conf: "", /etc/containers/storage.conf: ""}}
- {name: before the templates, want: generated-file, says: 01-worker-container-runtime, as: 00-z, files: {/etc/containers/registries.conf: ""}}
- {name: kubelet.conf is always generated, want: generated-file, says: 98-worker-generated-kubelet, files: {/etc/kubernetes/kubelet.conf: "maxPods: 1\n"}}
- name: sizing
  want: generated-file
  says: 99-worker-generated-kubelet
  as: 60-sizing
  files: {/etc/node-sizing-enabled.env: ""}
  kubelet: {systemReserved: {cpu: "1"}}
- name: storage.conf
  want: generated-file
  says: 99-worker-generated-containerruntime
  files: {/etc/containers/storage.conf: ""}
  more: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: ContainerRuntimeConfig
    metadata: {name: a}
    spec:
      machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ""}}
      containerRuntimeConfig: {overlaySize: 8G}
- {name: keyfile among the daemon's config, want: unread-file, says: system-connections, files: {/etc/NetworkManager/conf.d/a.nmconnection: ""}}
- {name: beside crio.conf, want: unread-file, says: crio.conf.d, files: {/etc/crio/99-a.conf: ""}}
- {name: chrony has no drop-ins, want: unread-file, says: confdir, files: {/etc/chrony.d/a.conf: ""}}
- {name: chrony is given them, files: {/etc/chrony.d/a.conf: "", /etc/chrony.conf: "include /etc/chrony.d/*.conf\n"}}
